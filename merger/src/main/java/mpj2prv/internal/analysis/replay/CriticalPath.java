package mpj2prv.internal.analysis.replay;

import java.util.stream.Stream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Largest;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Stretches;
import mpj2prv.internal.analysis.activity.TimeByCode;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.PagedLongs;
import mpj2prv.internal.runtime.store.Series;

/** The chain of work that decides the run's length. It runs back from the thread that ends last, and jumps at each wait to the
 * thread that was waited for. For example, if task 2 ends last at 100 and waited until 60 for task 1, then the path is on task 1
 * until 60, and on task 2 from there. */
public final class CriticalPath {
    private final Activity activity;

    /**
     * Two numbers for each wait: its end time, and the waiting thread (upper 32 bits) with the awaited thread (lower
     * 32). The awaited thread's own waits are always stored earlier, so one backward scan finds the path.
     */
    private final PagedLongs waits;

    /** By thread: the begin and length of each stretch of the path. */
    private final Series[] stretches;

    // Each task's time on the path, and its longest stretch there. Only rank 0 has them.
    public final long[] timeByTask;
    public final Largest[] longestByTask;

    private final long[] stretch = new long[2];

    /**
     * On rank 0 the replay fills the path. The other ranks make an empty one, which {@link #timeByCode} fills with
     * their threads' stretches.
     */
    public CriticalPath(Activity activity) {
        this.activity = activity;
        waits = new PagedLongs(activity.context.store(), 1 << 16);
        stretches = new Series[activity.scope.header.threads()];
        timeByTask = new long[activity.scope.header.tasks()];
        longestByTask = Stream.generate(Largest::new).limit(timeByTask.length).toArray(Largest[]::new);
    }

    void add(int waiter, long until, int cause) {
        waits.add(until);
        waits.add((long) waiter << Integer.SIZE | cause);
    }

    /** Follows the path back from that place. */
    void trace(ReplayOutline.Place end, ReplayListener listener, ReplayOutline outline) {
        int thread = end.thread();
        long time = end.time();
        for (long at = waits.size() - 2; at >= 0; at -= 2) {
            long threads = waits.get(at + 1);
            if (threads >>> Integer.SIZE == thread && waits.get(at) <= time) {
                addStretch(thread, waits.get(at), time, listener);
                outline.notePath(thread, waits.get(at), time);
                thread = (int) threads;
                time = waits.get(at);
            }
        }
        addStretch(thread, 0, time, listener);
        outline.notePath(thread, 0, time);
        waits.release();
    }

    private void addStretch(int thread, long begin, long end, ReplayListener listener) {
        Scope scope = activity.scope;
        stretch[0] = Math.max(begin, scope.from);
        stretch[1] = scope.overlap(begin, end);
        if (stretch[1] > 0) {
            timeByTask[scope.header.taskOf(thread)] += stretch[1];
            stretchesOf(thread).add(stretch);
            listener.onPath(thread, stretch[0], stretch[0] + stretch[1]);
            longestByTask[scope.header.taskOf(thread)].offer(stretch[1], thread, stretch[0], stretch[0] + stretch[1]);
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
                stretches[log.thread].drain(Recorder.tableBytes(context), sorted -> {
                    Stretches path = new Stretches(sorted);
                    byCode.add(log, activity.vocabulary, activity.scope, step -> path.overlap(step.begin, step.end));
                });
            }
        });
        byCode.gather(context.ranks());
        return byCode;
    }
}
