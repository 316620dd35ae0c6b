package mpj2prv.internal.runtime.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.os.SlurmTask;

/**
 * The variables by which one kind of launcher tells a process its place.
 *
 * @param size of the job, or an empty text if the launcher does not tell it
 * @param localSize of the job's part on this node, or an empty text
 * @param job what tells the job from others, alike on all ranks
 */
record Launcher(String rank, String size, String localSize, List<String> job) {
    static final Launcher CHILDREN = new Launcher("MPJ2PRV_CHILD_RANK", "MPJ2PRV_CHILD_SIZE", "", List.of());
    static final Launcher MPJRUN = new Launcher("MPJ2PRV_SSH_RANK", "MPJ2PRV_SSH_SIZE", "", List.of("MPJ2PRV_SSH_JOB"));
    static final Launcher SRUN =
            new Launcher("SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "", List.of("SLURM_JOB_ID", "SLURM_STEP_ID"));

    /** Those that tell more come first, since most launchers also set the variables of PMI or PMIx. */
    static final List<Launcher> OTHERS = List.of(
            new Launcher(
                    "OMPI_COMM_WORLD_RANK",
                    "OMPI_COMM_WORLD_SIZE",
                    "",
                    List.of("PMIX_NAMESPACE", "OMPI_MCA_ess_base_jobid")),
            new Launcher(
                    "JSM_NAMESPACE_RANK", "JSM_NAMESPACE_SIZE", "JSM_NAMESPACE_LOCAL_SIZE", List.of("PMIX_NAMESPACE")),
            new Launcher("MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", "", List.of("MPIRUN_ID")),
            new Launcher("FLUX_TASK_RANK", "FLUX_JOB_SIZE", "", List.of("FLUX_JOB_ID")),
            new Launcher(
                    "PMI_RANK",
                    "PMI_SIZE",
                    "MPI_LOCALNRANKS",
                    List.of("PMI_JOBID", "PALS_APID", "SLURM_JOB_ID", "SLURM_STEP_ID")),
            new Launcher("PALS_RANKID", "PMI_SIZE", "PALS_LOCAL_SIZE", List.of("PALS_APID")),
            new Launcher("ALPS_APP_PE", "", "", List.of("ALPS_APP_ID")),
            new Launcher("PMI_ID", "PMI_SIZE", "MPI_LOCALNRANKS", List.of("SLURM_JOB_ID", "PBS_JOBID")),
            new Launcher("PMIX_RANK", "", "", List.of("PMIX_NAMESPACE")));

    /** The innermost launcher that started this process, if any did. */
    static Optional<Launcher> find(Terminal terminal) {
        for (Launcher own : List.of(CHILDREN, MPJRUN)) {
            if (terminal.variable(own.rank).isPresent()) {
                return Optional.of(own);
            }
        }
        SlurmTask task = new SlurmTask(terminal);
        Optional<Launcher> sizeless = Optional.empty();
        for (Launcher launcher : OTHERS) {
            if (terminal.variable(launcher.rank).isPresent() && !task.beganWith(launcher.variables())) {
                if (terminal.variable(launcher.size).isPresent()) {
                    return Optional.of(launcher);
                }
                sizeless = sizeless.isEmpty() ? Optional.of(launcher) : sizeless;
            }
        }
        // An srun with PMIx sets its rank too, and then SLURM's own variables add the size.
        Optional<String> slurmRank = task.isOfStep() ? terminal.variable(SRUN.rank) : Optional.empty();
        boolean bySrun = slurmRank.isPresent()
                && (sizeless.isEmpty()
                        || (sizeless.get().rank.equals("PMIX_RANK")
                                && slurmRank.equals(terminal.variable("PMIX_RANK"))));
        return bySrun ? Optional.of(SRUN) : sizeless;
    }

    private List<String> variables() {
        List<String> all = new ArrayList<>(job);
        all.addAll(List.of(rank, size, localSize));
        return all;
    }
}
