package mpj2prv.internal.analysis.replay;

import java.util.List;
import java.util.Optional;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Lead;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Stretches;
import mpj2prv.internal.analysis.activity.TimeByCode;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.PagedLongs;
import mpj2prv.internal.runtime.store.Series;

/** The chain of work that decides the run's length. It runs back from the last thread, and jumps at each wait to its cause. */
public final class CriticalPath {
    private final Activity activity;

    /**
     * Two numbers for each wait: its end, and the thread that waited above the one that it waited for. A cause's own
     * waits always come before, so one reading from the end finds the path.
     */
    private final PagedLongs waits;

    /** By thread: the begin and length of each stretch of the path. */
    private final Series[] stretches;

    private final long[] byTask;
    private final Lead.Work[] longestByTask;
    private final long[] stretch = new long[2];

    /** On rank 0 the replay makes it. The other ranks make an empty one, to get their threads' part. */
    public CriticalPath(Activity activity) {
        this.activity = activity;
        waits = new PagedLongs(activity.context.store(), 1 << 16);
        stretches = new Series[activity.scope.header.threads()];
        byTask = new long[activity.scope.header.tasks()];
        longestByTask = new Lead.Work[byTask.length];
    }

    void add(int waiter, long until, int cause) {
        waits.add(until);
        waits.add((long) waiter << Integer.SIZE | cause);
    }

    void trace(List<Player> players, Witness witness) {
        Optional<Player> last =
                players.stream().filter(player -> player.usesMpi).reduce((a, b) -> b.end > a.end ? b : a);
        if (last.isPresent()) {
            int thread = last.get().thread;
            long time = last.get().end;
            for (long at = waits.size() - 2; at >= 0; at -= 2) {
                long threads = waits.get(at + 1);
                if (threads >>> Integer.SIZE == thread && waits.get(at) <= time) {
                    addStretch(thread, waits.get(at), time, witness);
                    thread = (int) threads;
                    time = waits.get(at);
                }
            }
            addStretch(thread, 0, time, witness);
        }
        waits.release();
    }

    private void addStretch(int thread, long begin, long end, Witness witness) {
        Scope scope = activity.scope;
        stretch[0] = Math.max(begin, scope.from);
        stretch[1] = scope.overlap(begin, end);
        if (stretch[1] > 0) {
            byTask[scope.header.taskOf(thread)] += stretch[1];
            stretchesOf(thread).add(stretch);
            witness.onPath(thread, stretch[0], stretch[0] + stretch[1]);
            Lead.Work longest = longestByTask[scope.header.taskOf(thread)];
            if (longest == null || stretch[1] > longest.to() - longest.from()) {
                longestByTask[scope.header.taskOf(thread)] = new Lead.Work(thread, stretch[0], stretch[0] + stretch[1]);
            }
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

    /** On rank 0. */
    public long[] timeByTask() {
        return byTask;
    }

    /** Null for a task that the path passes by. */
    public Lead.Work longestOn(int task) {
        return longestByTask[task];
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
                    byCode.add(log, activity.vocabulary, activity.scope.to, step -> path.overlap(step.begin, step.end));
                });
            }
        });
        byCode.gather(context.ranks());
        return byCode;
    }
}
