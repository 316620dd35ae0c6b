package mpj2prv.internal.merge.edit;

import java.util.Map;
import mpj2prv.internal.merge.translate.Translation;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.MergedTrace;

/**
 * {@code -repair-clocks}: removes each node's drift, then shifts forwards what still arrives too early.
 *
 * @param backward the messages that ran backwards before
 * @param largestCorrection the most that removing the drift moves any time
 * @param largestShift the most that any time is moved after that
 */
public record ClockRepair(
        Clocks clocks, long backward, Map<String, Drift> drifts, long largestCorrection, long largestShift) {
    public static final ClockRepair NONE = new ClockRepair(Clocks.UNCHANGED, 0, Map.of(), 0, 0);

    /** Its clocks serve each rank's own tasks. All ranks call this together. */
    public static ClockRepair of(Translation translation) {
        return of(translation.job().context(), Arrows.of(translation), false);
    }

    /** Its clocks serve all tasks on every rank, since a trace's messages have both their ends. */
    public static ClockRepair of(MergedTrace trace, RankContext context) {
        return of(context, Arrows.of(trace, context), true);
    }

    private static ClockRepair of(RankContext context, Arrows arrows, boolean forAllTasks) {
        ClockRepair repair = arrows.backward == 0 ? NONE : find(context, arrows, forAllTasks);
        arrows.release();
        return repair;
    }

    private static ClockRepair find(RankContext context, Arrows arrows, boolean forAllTasks) {
        NodeDrifts nodes = new NodeDrifts(context, arrows);
        Drift[] drifts = nodes.byTask();
        ForwardShifts shifts = new ForwardShifts(context, arrows, drifts, forAllTasks);
        double largest = 0;
        for (Drift drift : drifts) {
            largest = Math.max(largest, Math.max(Math.abs(drift.at(0)), Math.abs(drift.at(arrows.endTime))));
        }
        Clocks clocks = task -> {
            Jumps jumps = shifts.of(task);
            Drift drift = drifts[task];
            return time -> jumps.move(drift.remove(time));
        };
        return new ClockRepair(clocks, arrows.backward, nodes.byHost(), Math.round(largest), shifts.largest());
    }
}
