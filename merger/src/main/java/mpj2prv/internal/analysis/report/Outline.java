package mpj2prv.internal.analysis.report;

import java.util.Arrays;
import java.util.Optional;
import mpj2prv.internal.analysis.activity.ActivityOutline;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.analysis.replay.ReplayOutline;

/** What an analysis of the whole time keeps for later ranges. Only rank 0 has that of the replay. */
record Outline(
        Scope scope,
        Vocabulary vocabulary,
        ActivityOutline activity,
        Optional<ReplayOutline> replay,
        Iterations iterations) {
    /** The replay has not looked at the waits before its scope. */
    boolean serves(Scope other) {
        return other.from >= scope.from && Arrays.equals(other.tasks(), scope.tasks());
    }
}
