package mpj2prv.internal.edit;

import java.util.Map;
import mpj2prv.internal.plan.Job;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.translate.Translation;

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

    /** All ranks call this together. */
    public static ClockRepair of(Translation translation) {
        Arrows arrows = new Arrows(translation);
        ClockRepair repair = arrows.backward == 0 ? NONE : find(translation.job(), translation.plan(), arrows);
        arrows.release();
        return repair;
    }

    private static ClockRepair find(Job job, Plan plan, Arrows arrows) {
        NodeDrifts nodes = new NodeDrifts(job, plan, arrows);
        Drift[] drifts = nodes.byTask();
        ForwardShifts shifts = new ForwardShifts(job, plan, arrows, drifts);
        double largest = 0;
        for (Drift drift : drifts) {
            largest = Math.max(largest, Math.max(Math.abs(drift.at(0)), Math.abs(drift.at(arrows.endTime))));
        }
        Clocks clocks = task -> {
            Jumps jumps = shifts.of(task);
            Drift drift = drifts[task.index()];
            return time -> jumps.move(drift.remove(time));
        };
        return new ClockRepair(clocks, arrows.backward, nodes.byHost(), Math.round(largest), shifts.largest());
    }
}
