package mpj2prv.internal.analysis.replay;

import java.util.OptionalLong;
import mpj2prv.internal.analysis.account.Loss;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Scope;

/**
 * The clocks that each thread keeps on an ideal machine. There is one for each span (the scope, the focus and the iterations) and each
 * level. At the first level the network takes no time. At the next, I/O and flushes take none either, and at the last, nor do calls of a GPU.
 * A level that would change next to nothing is left out.
 */
public final class IdealClocks {
    public static final int SCOPE = 0;
    public static final int FOCUS = 1;
    public static final int ITERATIONS = 2;
    private static final int SPANS = 3;

    private static final double LEAST_SHARE = 0.001;

    /** How long one span would take at each level. A level that is left out has no time. */
    public record Times(long network, OptionalLong io, OptionalLong offload) {}

    final int count;
    private final Scope scope;
    private final Scope focus;
    private final Scope iterations;
    /** The time that lies within all spans. Without iterations, their clocks are never read, and may run as they like. */
    private final Scope inner;

    private final boolean hasIo;
    private final boolean hasOffload;

    /** All ranks call this together. */
    public IdealClocks(Activity activity, Scope iterations) {
        this.iterations = iterations;
        scope = activity.scope;
        focus = activity.workforce().focus;
        inner = focus.within(iterations);
        double least = LEAST_SHARE * (double) (focus.to - focus.from);
        hasIo = !activity.followsDimemas && activity.anyThread(times -> (double) times.inIo > least);
        hasOffload = !activity.followsDimemas && activity.anyThread(times -> (double) times.inGpuCalls > least);
        count = SPANS * (1 + (hasIo ? 1 : 0) + (hasOffload ? 1 : 0));
    }

    /** Whether there is more to take away than the network. */
    public boolean hasFurtherLevels() {
        return count > SPANS;
    }

    /** Whether {@link #advance} would add all of this stretch to every clock, as it does for nearly all. */
    boolean advancesAll(Loss loss, long begin, long end) {
        return runningDuring(loss) == count && inner.holds(begin, end);
    }

    /** Advances the clocks by a stretch of time that is spent on that loss. Useful time has none. */
    void advance(long[] clocks, Loss loss, long begin, long end) {
        int until = runningDuring(loss);
        long inScope = scope.overlap(begin, end);
        long inFocus = focus.overlap(begin, end);
        long inIterations = iterations.overlap(begin, end);
        for (int at = 0; at < until; at += SPANS) {
            clocks[at + SCOPE] += inScope;
            clocks[at + FOCUS] += inFocus;
            clocks[at + ITERATIONS] += inIterations;
        }
    }

    /** Advances one thread's clocks likewise. */
    void advance(IdealTime ideal, Loss loss, long begin, long end) {
        if (advancesAll(loss, begin, end)) {
            ideal.advance(end - begin);
        } else {
            long[] times = new long[count];
            advance(times, loss, begin, end);
            ideal.advance(times);
        }
    }

    /** How many of the clocks, from the first, run on during the loss. */
    private int runningDuring(Loss loss) {
        return loss == Loss.TRANSFER
                ? 0
                : hasIo && (loss == Loss.IO || loss == Loss.FLUSH)
                        ? SPANS
                        : hasOffload && loss == Loss.OFFLOAD ? count - SPANS : count;
    }

    Times timesOf(long[] clocks, int span) {
        return new Times(
                clocks[span],
                hasIo ? OptionalLong.of(clocks[SPANS + span]) : OptionalLong.empty(),
                hasOffload ? OptionalLong.of(clocks[count - SPANS + span]) : OptionalLong.empty());
    }
}
