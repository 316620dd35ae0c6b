package mpj2prv.internal.edit.clocks;

import java.util.Map;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Renumbering;
import mpj2prv.internal.trace.clocks.Arrows;
import mpj2prv.internal.trace.clocks.Drift;
import mpj2prv.internal.trace.clocks.NodeDrifts;
import mpj2prv.internal.trace.segments.Editor;
import mpj2prv.internal.trace.segments.Trace;
import mpj2prv.internal.trace.segments.TraceBuilder;

/**
 * {@code -repair-clocks}: removes each node's drift, then shifts forwards what still arrives too early.
 *
 * @param backward the messages that ran backwards before
 * @param largestCorrection the most that removing the drift moves any time
 * @param largestShift the most that any time is moved after that
 */
public record ClockRepair(long backward, Map<String, Drift> drifts, long largestCorrection, long largestShift) {
    public static final ClockRepair NONE = new ClockRepair(0, Map.of(), 0, 0);

    /** A trace with repaired clocks, and what was done to them. */
    public record Result(Trace trace, ClockRepair repair) {}

    /**
     * Returns the source itself if no message runs backwards, and otherwise uses it up. All ranks call this together.
     */
    public static Result apply(Trace source) {
        RankContext context = source.context();
        Arrows arrows = new Arrows(source);
        long backward = arrows.countBackward();
        if (backward == 0) {
            return new Result(source, NONE);
        }
        NodeDrifts nodes = new NodeDrifts(context, arrows);
        Drift[] drifts = nodes.byTask();
        ForwardShifts shifts = new ForwardShifts(context, arrows, drifts);
        Definitions definitions = source.definitions();
        long end = definitions.header().endTime();
        double largest = 0;
        for (Drift drift : drifts) {
            largest = Math.max(largest, Math.max(Math.abs(drift.at(0)), Math.abs(drift.at(end))));
        }

        TraceBuilder copy = TraceBuilder.forCopy(source, Renumbering.none(definitions), 1);
        Editor.run(
                source,
                Needs.ALL_RECORDS,
                () -> new TimeShifter(copy, definitions.header(), task -> {
                    Jumps jumps = shifts.of(task);
                    return time -> jumps.move(drifts[task].remove(time));
                }));
        return new Result(
                copy.finish(definitions.endingAt(0)),
                new ClockRepair(backward, nodes.byHost(), Math.round(largest), shifts.largest()));
    }
}
