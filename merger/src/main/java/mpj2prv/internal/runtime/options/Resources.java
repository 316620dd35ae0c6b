package mpj2prv.internal.runtime.options;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.os.Machine;
import mpj2prv.internal.runtime.os.SlurmTask;
import mpj2prv.internal.runtime.threads.Budget;

/** The ranks, threads and memory of a job. What is not asked for follows what the machine or allocation grants. */
public final class Resources {
    public static final String MULTICORE = "multicore";
    public static final String NIODEV = "niodev";
    /** Each rank holds two sockets for every other, which must fit the usual limit of 4,096 open files. */
    public static final int MAX_RANKS = 1_500;

    private static final long MEGABYTE = 1L << 20;
    private static final long LEAST_MEGABYTES = 16;
    private static final long USUAL_MEGABYTES = 768;
    private static final long MEGABYTES_PER_THREAD = 64;

    /** 0 where not given. */
    public int ranks;

    public String device = MULTICORE;
    private int threads;
    private long megabytes;

    public List<Option> rankOptions() {
        return List.of(
                Option.valued(
                        "-np",
                        "N",
                        "run N MPJ ranks on this machine; under srun or mpirun they come from there",
                        text -> ranks = Values.integer(text, 1, MAX_RANKS)),
                Option.valued(
                        "-dev", "DEVICE", "multicore (ranks share a JVM; the default) or niodev (a JVM each)", text -> {
                            if (!text.equals(MULTICORE) && !text.equals(NIODEV)) {
                                throw new IllegalArgumentException("expected multicore or niodev; hybdev needs mpjrun");
                            }
                            device = text;
                        }));
    }

    public List<Option> options() {
        return List.of(
                Option.valued(
                        "-threads",
                        "T",
                        "threads per rank (default: the rank's share of the cores)",
                        text -> threads = Values.integer(text, 1, 4096)),
                Option.valued(
                        "-maxmem",
                        "MB",
                        "memory for trace data per rank, at least 16; the rest spills to disk",
                        text -> megabytes = Values.integer(text, 0, Integer.MAX_VALUE)));
    }

    /**
     * One rank's threads and memory.
     *
     * @param ranksOnHost ranks that share this machine
     * @param ranksInJvm ranks that share this heap
     */
    public Budget budget(Terminal terminal, int ranksOnHost, int ranksInJvm) {
        int usable = Math.max(1, Runtime.getRuntime().availableProcessors() / ranksInJvm);
        int pool = threads > 0 ? threads : (int) Math.min(grantedCores(terminal, ranksOnHost, ranksInJvm), usable);
        long wanted = megabytes > 0
                ? megabytes
                : Math.min(
                        Math.max(USUAL_MEGABYTES / ranksOnHost, MEGABYTES_PER_THREAD * pool),
                        grantedMegabytes(terminal, ranksOnHost, pool) / 2);
        long heapShare = Runtime.getRuntime().maxMemory() / MEGABYTE * 2 / 3 / ranksInJvm;
        return Budget.of(Math.max(LEAST_MEGABYTES, Math.min(wanted, heapShare)) * MEGABYTE, pool);
    }

    /** One rank's share of what the job was given on this node. */
    private static long grantedCores(Terminal terminal, int ranksOnHost, int ranksInJvm) {
        long perTask = slurmNumber(terminal, "SLURM_CPUS_PER_TASK");
        long onNode = slurmNumber(terminal, "SLURM_CPUS_ON_NODE");
        // Only the tasks of a step are held to their own CPUs. A batch script or a shell has all of the job's.
        if (perTask > 0 && (onNode == 0 || new SlurmTask(terminal).isOfStep())) {
            return Math.max(1, perTask / ranksInJvm);
        }
        long shared = onNode > 0 ? onNode : Machine.cores(Runtime.getRuntime().availableProcessors());
        return Math.max(1, shared / ranksOnHost);
    }

    /** Why a rank has fewer threads than the job has cores for it, if it has and the user did not ask for that. */
    public Optional<String> whyFewerThreads(Terminal terminal, int ranksOnHost, int ranksInJvm, Budget budget) {
        long granted = grantedCores(terminal, ranksOnHost, ranksInJvm);
        int usable = Runtime.getRuntime().availableProcessors() / ranksInJvm;
        boolean launched = false;
        for (String name : List.of("SLURM_JOB_ID", "OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "PALS_RANKID")) {
            launched |= terminal.variable(name).isPresent();
        }
        if (threads > 0 || !launched || budget.threads() >= granted) {
            return Optional.empty();
        }
        return Optional.of(
                "rank 0 uses " + budget.threads() + " of the " + granted + " cores that it could have, because "
                        + (usable > budget.threads()
                                ? "its memory is too small for more threads; raise -maxmem"
                                : "it is bound to so few; use mpirun's --bind-to none, or srun's --cpus-per-task"));
    }

    private static long grantedMegabytes(Terminal terminal, int ranksOnHost, int pool) {
        long perNode = slurmNumber(terminal, "SLURM_MEM_PER_NODE");
        long perCpu = slurmNumber(terminal, "SLURM_MEM_PER_CPU");
        return perNode > 0 ? perNode / ranksOnHost : perCpu > 0 ? perCpu * pool : Long.MAX_VALUE;
    }

    private static long slurmNumber(Terminal terminal, String name) {
        String text = terminal.variable(name).orElse("0");
        try {
            return Math.max(0, Long.parseLong(text));
        } catch (NumberFormatException e) {
            throw new Failure(name + "=" + text + ": expected a number; unset it, or give -threads and -maxmem");
        }
    }

    /** Spills belong on the node's own disk, which is what these variables name on clusters. */
    public static Path spillFolder(Terminal terminal) {
        for (String name : List.of("MPI2PRV_TMP_DIR", "TMPDIR", "SLURM_TMPDIR")) {
            if (terminal.variable(name).isPresent()) {
                return Path.of(terminal.variable(name).get());
            }
        }
        return Path.of(System.getProperty("java.io.tmpdir"));
    }
}
