package mpj2prv.internal.runtime.os;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import org.apache.commons.lang3.StringUtils;

/**
 * The process that SLURM itself started, and of which this one is a descendant or the very same. Variables alone do not
 * tell a job step from a shell or a batch script, since each inherits those of whatever it was started from.
 */
public final class SlurmTask {
    private static final String PID = "SLURM_TASK_PID";

    private final Terminal terminal;
    /** Empty outside SLURM, and in a container that hides it. */
    private final Optional<Proc> process;

    public SlurmTask(Terminal terminal) {
        this.terminal = terminal;
        process = terminal.variable(PID).filter(StringUtils::isNumeric).flatMap(Proc::of);
    }

    /** Whether srun started this command, once for each task of a step. */
    public boolean isOfStep() {
        return terminal.variable("SLURM_STEP_NUM_TASKS").isPresent() && !isBatchScript() && !isInteractiveShell();
    }

    /** One that was submitted from a step has that step's variables. */
    private boolean isBatchScript() {
        return process.isPresent()
                && (process.get().commandLine().contains("/slurm_script")
                        || process.get()
                                .parent()
                                .map(Proc::commandLine)
                                .orElse("")
                                .contains(".batch]"));
    }

    /** The shell of {@code srun --pty bash}. The tasks of an srun typed there inherit its variable, but no terminal. */
    private boolean isInteractiveShell() {
        if (terminal.variable("SLURM_PTY_PORT").isEmpty()) {
            return false;
        }
        Proc self = Proc.self();
        return terminal.variable(PID).isEmpty()
                || (process.orElse(self).hasTerminal()
                        && !terminal.variable(PID).get().equals(self.pid()));
    }

    /** Whether SLURM's task began with these variables as they are now, so that no launcher within it has set them. */
    public boolean beganWith(List<String> names) {
        Map<String, String> first = process.map(Proc::environment).orElse(Map.of());
        for (String name : names) {
            if (!Objects.equals(first.get(name), terminal.environment().get(name))) {
                return false;
            }
        }
        return true;
    }
}
