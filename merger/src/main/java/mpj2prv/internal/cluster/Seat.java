package mpj2prv.internal.cluster;

import java.util.List;
import java.util.Optional;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Terminal;
import mpj2prv.internal.options.Resources;
import mpj2prv.internal.options.Values;

/**
 * This process's place in a job that srun, mpirun or rank 0 started.
 *
 * @param job tells this job from others that run at the same time
 */
record Seat(int rank, int size, String job) {
    static final String CHILD_RANK = "MPJ2PRV_CHILD_RANK";
    static final String CHILD_SIZE = "MPJ2PRV_CHILD_SIZE";

    private record Launcher(String rank, String size, List<String> job) {}

    /** The innermost comes first: mpirun starts its daemons with srun, and their variables show through. */
    private static final List<Launcher> LAUNCHERS = List.of(
            new Launcher(CHILD_RANK, CHILD_SIZE, List.of()),
            new Launcher(
                    "OMPI_COMM_WORLD_RANK",
                    "OMPI_COMM_WORLD_SIZE",
                    List.of("PMIX_NAMESPACE", "OMPI_MCA_ess_base_jobid")),
            new Launcher("PMI_RANK", "PMI_SIZE", List.of("PMI_JOBID", "SLURM_JOB_ID", "SLURM_STEP_ID")),
            // A batch script itself has SLURM_PROCID and SLURM_NTASKS, but is no step.
            new Launcher("SLURM_PROCID", "SLURM_STEP_NUM_TASKS", List.of("SLURM_JOB_ID", "SLURM_STEP_ID")));

    /** Empty where this process is the only one that was started. */
    static Optional<Seat> find(Terminal terminal) {
        for (Launcher launcher : LAUNCHERS) {
            if (terminal.variable(launcher.rank).isPresent()
                    && terminal.variable(launcher.size).isPresent()) {
                // Of the tasks of "srun --pty bash", only the shell's is there to call this.
                boolean shell = launcher.rank.equals("SLURM_PROCID")
                        && terminal.variable("SLURM_PTY_PORT").isPresent();
                int size = number(terminal, launcher.size, 1, Resources.MAX_RANKS);
                StringBuilder job = new StringBuilder();
                launcher.job.forEach(
                        name -> job.append(terminal.variable(name).orElse("")).append('/'));
                return size == 1 || shell
                        ? Optional.empty()
                        : Optional.of(new Seat(number(terminal, launcher.rank, 0, size - 1), size, job.toString()));
            }
        }
        return Optional.empty();
    }

    private static int number(Terminal terminal, String name, int least, int most) {
        String text = terminal.variable(name).orElseThrow();
        try {
            return Values.integer(text, least, most);
        } catch (IllegalArgumentException e) {
            throw new Failure(name + "=" + text + ": " + e.getMessage() + "; start one rank per node");
        }
    }
}
