package mpj2prv.internal.trace.clocks;

import java.io.Serializable;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import mpj2prv.internal.trace.segments.Trace;

/** How far each task's clock is ahead of a common one, so that times of different tasks can be compared. */
public final class Clocks implements Serializable {
    public static final Clocks AGREEING = new Clocks(new Drift[0]);

    private final Drift[] byTask;

    public Clocks(Drift[] byTask) {
        this.byTask = byTask;
    }

    /** The clocks count as agreeing unless a message arrives before it is sent. All ranks call this together. */
    public static Clocks ofMessages(Trace trace) {
        Arrows arrows = new Arrows(trace);
        return arrows.countBackward() == 0 ? AGREEING : new Clocks(new NodeDrifts(trace.context(), arrows).byTask());
    }

    public boolean agree() {
        return byTask.length == 0;
    }

    /** What must be taken off the task's clock at that time. */
    public long offset(int task, long time) {
        return agree() ? 0 : (long) byTask[task].at(time);
    }

    /** What the clock of task {@code to} shows when that of task {@code from} shows the time. */
    public long convert(long time, int from, int to) {
        return agree() ? time : time - offset(from, time) + offset(to, time);
    }

    /** The largest difference between two clocks, from the start until that time. */
    public long largestDifference(long end) {
        return LongStream.of(0, end)
                .map(time -> {
                    LongSummaryStatistics offsets = IntStream.range(0, byTask.length)
                            .mapToLong(task -> offset(task, time))
                            .summaryStatistics();
                    return agree() ? 0 : offsets.getMax() - offsets.getMin();
                })
                .max()
                .orElseThrow();
    }
}
