package mpj2prv.internal.analysis.replay;

import java.util.stream.Stream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.StretchLog;
import mpj2prv.internal.analysis.activity.TimeByCode;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;

/**
 * The chain of work that decides the run's length. It runs back from the thread that ends last, and jumps at each wait to the
 * thread that was waited for. For example, if task 2 ends last at 100 and waited until 60 for task 1, then the path is on
 * task 1 until 60, and on task 2 from there.
 */
public final class CriticalPath {
    /** Each task's time on the path. Only rank 0 has it. */
    public final TimeByCode.Part[] byTask;

    private final Activity activity;

    /** By thread: the begin and length of each stretch of the path. */
    private final Series[] stretches;

    private final long[] stretch = new long[2];

    CriticalPath(Activity activity) {
        this.activity = activity;
        stretches = new Series[activity.scope.header.threads()];
        byTask = Stream.generate(TimeByCode.Part::new)
                .limit(activity.scope.header.tasks())
                .toArray(TimeByCode.Part[]::new);
    }

    void add(int thread, long begin, long end, ReplayListener listener) {
        Scope scope = activity.scope;
        Scope focus = activity.workforce().focus;
        stretch[0] = Math.max(begin, scope.from);
        stretch[1] = scope.overlap(begin, end);
        if (stretch[1] > 0) {
            TimeByCode.Part part = byTask[scope.header.taskOf(thread)];
            part.time += stretch[1];
            part.inFocus += focus.overlap(begin, end);
            part.longest.offer(focus.overlap(begin, end), thread, Math.max(begin, focus.from), Math.min(end, focus.to));
            stretchesOf(thread).add(stretch);
            listener.onPath(thread, stretch[0], stretch[0] + stretch[1]);
        }
    }

    private Series stretchesOf(int thread) {
        if (stretches[thread] == null) {
            RankContext context = activity.context;
            stretches[thread] = new Series(
                    context.store(),
                    BlockStore.Lifetime.BRIEF,
                    stretch.length,
                    Series.blockBytes(context.budget(), stretches.length));
        }
        return stretches[thread];
    }

    /** Has the ranks look up what their threads did on the path. All call this together, and rank 0 gets the sums. */
    public TimeByCode timeByCode() {
        RankContext context = activity.context;
        ChainExchange.collect(context.ranks(), thread -> stretchesOf(thread).blocks(), activity::firstThreadOf);
        TimeByCode byCode = new TimeByCode();
        activity.forEachThread((log, worker) -> {
            if (stretches[log.thread] != null && stretches[log.thread].blocks().bytes() > 0) {
                StretchLog onPath = new StretchLog(activity.newPairs());
                stretches[log.thread].drain(
                        Recorder.tableBytes(context),
                        sorted -> sorted.forEach(piece -> onPath.add(piece[0], piece[0] + piece[1])));
                byCode.add(log, activity, activity.scope, activity.workforce().focus, onPath.read());
                onPath.blocks().release();
            }
        });
        byCode.gather(context.ranks());
        return byCode;
    }
}
