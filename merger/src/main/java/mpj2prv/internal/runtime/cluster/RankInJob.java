package mpj2prv.internal.runtime.cluster;

import java.util.Optional;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.options.Values;

/**
 * This process's place in a job that a launcher or rank 0 started.
 *
 * @param job tells this job from others that run at the same time
 */
record RankInJob(int rank, int size, String job) {
    /** The number of ranks, for launchers that do not tell it. */
    private static final String SIZE_VARIABLE = "MPJ2PRV_RANKS";

    private static final String ADVICE = "; start one rank per node";

    /** Empty where this process is the only one that was started. */
    static Optional<RankInJob> find(Terminal terminal) {
        Optional<Launcher> found = Launcher.find(terminal);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Launcher launcher = found.get();
        String sizeVariable = terminal.variable(launcher.size()).isPresent() ? launcher.size() : SIZE_VARIABLE;
        if (terminal.variable(sizeVariable).isEmpty()) {
            refuseUnlessFirst(launcher, terminal);
            return Optional.empty();
        }
        int size = Values.ofVariable(terminal, sizeVariable, 1, Resources.MAX_RANKS, ADVICE);
        int rank = Values.ofVariable(terminal, launcher.rank(), 0, size - 1, ADVICE);
        StringBuilder job = new StringBuilder();
        for (String name : launcher.job()) {
            job.append(terminal.variable(name).orElse("")).append('/');
        }
        return size == 1 ? Optional.empty() : Optional.of(new RankInJob(rank, size, job.toString()));
    }

    /** Rank 0 may be the only one, and then must work. The others know that they are not, and must not merge again. */
    private static void refuseUnlessFirst(Launcher launcher, Terminal terminal) {
        String rank = terminal.variable(launcher.rank()).orElseThrow();
        String cause = "the launcher sets " + launcher.rank() + "=" + rank + ", but not the number of ranks";
        String remedy = "set " + SIZE_VARIABLE + " to it, or give -np 1 to let each process merge by itself";
        if (!rank.equals("0")
                || !terminal.variable(launcher.localSize()).orElse("1").equals("1")) {
            throw new Failure(cause + "; " + remedy);
        }
        terminal.say("warning: " + cause + ", so this process merges alone; if there are more, " + remedy);
    }
}
