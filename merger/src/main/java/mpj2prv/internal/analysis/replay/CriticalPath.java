package mpj2prv.internal.analysis.replay;

import java.util.stream.Stream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.StretchLog;
import mpj2prv.internal.analysis.activity.TimeByCode;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.PairWriter;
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

    /** By thread, and null for one that is not on the path. */
    private final StretchLog[] stretches;

    CriticalPath(Activity activity) {
        this.activity = activity;
        stretches = new StretchLog[activity.scope.header.threads()];
        byTask = Stream.generate(TimeByCode.Part::new)
                .limit(activity.scope.header.tasks())
                .toArray(TimeByCode.Part[]::new);
    }

    /** The pieces must come in order of time. */
    void add(int thread, long begin, long end, ReplayListener listener) {
        Scope scope = activity.scope;
        Scope focus = activity.workforce().focus;
        long from = Math.max(begin, scope.from);
        long to = Math.min(end, scope.to);
        if (to > from) {
            TimeByCode.Part part = byTask[scope.header.taskOf(thread)];
            part.time += to - from;
            part.inFocus += focus.overlap(begin, end);
            part.longest.offer(focus.overlap(begin, end), thread, Math.max(begin, focus.from), Math.min(end, focus.to));
            stretchesOf(thread).add(from, to);
            listener.onPath(thread, from, to);
        }
    }

    private StretchLog stretchesOf(int thread) {
        if (stretches[thread] == null) {
            RankContext context = activity.context;
            stretches[thread] = new StretchLog(new PairWriter(
                    context.store().newChain(BlockStore.Lifetime.BRIEF),
                    Series.blockBytes(context.budget(), stretches.length)));
        }
        return stretches[thread];
    }

    /** Has the ranks look up what their threads did on the path. All call this together, and rank 0 gets the sums. */
    public TimeByCode timeByCode() {
        RankContext context = activity.context;
        ChainExchange.collect(context.ranks(), thread -> stretchesOf(thread).blocks(), activity::firstThreadOf);
        TimeByCode byCode = new TimeByCode();
        activity.forEachThread((log, worker) -> {
            StretchLog onPath = stretches[log.thread];
            if (onPath != null && onPath.blocks().bytes() > 0) {
                byCode.add(log, activity, activity.scope, activity.workforce().focus, onPath.read());
                onPath.blocks().release();
            }
        });
        byCode.gather(context.ranks());
        return byCode;
    }
}
