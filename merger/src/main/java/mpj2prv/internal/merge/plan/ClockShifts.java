package mpj2prv.internal.merge.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.merge.options.MergeOptions;

/** Gives each task the constant that aligns its clock with the others and puts the run's start at 0. */
final class ClockShifts {
    private static final long NONE = ClockPoints.NONE;

    private ClockShifts() {}

    static void apply(List<Application> applications, List<Task> tasks, ClockPoints[] points, MergeOptions options) {
        long[] meetings = new long[tasks.size()];
        long latestOfAll = 0;
        for (Application application : applications) {
            latestOfAll = Math.max(latestOfAll, findMeetings(application, tasks, points, options, meetings));
        }
        long origin = Long.MAX_VALUE;
        for (Application application : applications) {
            List<Task> own = tasks.subList(application.firstTask, application.firstTask + application.tasks);
            long latest = options.alignApplications ? latestOfAll : NONE;
            for (Task task : own) {
                latest = Math.max(latest, meetings[task.index]);
            }
            for (Task task : own) {
                boolean moves = options.clocks != MergeOptions.Clocks.UNCHANGED && meetings[task.index] != NONE;
                task.shift = moves ? latest - meetings[task.index] : 0;
                task.start = points[task.index].start();
                origin = task.start == NONE ? origin : Math.min(origin, task.start + task.shift);
            }
        }
        for (Task task : tasks) {
            task.shift -= origin == Long.MAX_VALUE ? 0 : origin;
        }
    }

    /** Fills in the reading that stands for each task, and returns the latest. */
    private static long findMeetings(
            Application application, List<Task> tasks, ClockPoints[] points, MergeOptions options, long[] meetings) {
        List<Task> own = tasks.subList(application.firstTask, application.firstTask + application.tasks);
        Map<String, Long> byHost = new HashMap<>();
        for (Task task : own) {
            if (points[task.index].meeting() != NONE) {
                byHost.merge(task.host(), points[task.index].meeting(), Math::max);
            }
        }
        long latest = NONE;
        for (Task task : own) {
            long meeting = points[task.index].meeting();
            if (meeting == NONE || options.clocks == MergeOptions.Clocks.BY_NODE) {
                // Where a whole host died before the meeting, its start is the best guess.
                meeting = byHost.getOrDefault(task.host(), byHost.isEmpty() ? NONE : points[task.index].start());
            }
            meetings[task.index] =
                    meeting == NONE ? NONE : meeting - application.spawn().offset();
            latest = Math.max(latest, meetings[task.index]);
        }
        return latest;
    }
}
