package mpj2prv.internal.analysis.activity;

import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.calls.CallFold;
import mpj2prv.internal.trace.segments.Facts;
import mpj2prv.internal.trace.segments.Trace;

/** What this rank's threads did, once the trace has been read. */
public final class Activity {

    public final Scope scope;
    public final Vocabulary vocabulary;
    public final RankContext context;
    public final TaskShare share;
    public final Facts facts;
    public final ActivityOutline outline;

    /** All calls that begin within this time are logged whole, with all their messages. It covers the scope. */
    public final Span window;

    /** By thread. A log is made and changed only by the fold that has its thread. */
    final ThreadLog[] logs;

    private final int blockBytes;
    private List<Recorder> folds;

    private Activity(Trace trace, Scope scope, Vocabulary vocabulary, Span window, boolean isOutlined) {
        this.scope = scope;
        this.vocabulary = vocabulary;
        this.window = window;
        context = trace.context();
        outline = new ActivityOutline(trace, isOutlined);
        share = trace.share();
        logs = new ThreadLog[scope.header.threads()];
        facts = trace.facts();

        blockBytes = Series.blockBytes(context.budget(), ThreadLog.SERIES * trace.threadsAtOnce());
    }

    /** Reads all the time of the scope's tasks. Only if it {@code isOutlined} does the outline serve later ranges.  All ranks call this together. */
    public static Activity read(Trace trace, Scope scope, Vocabulary vocabulary, boolean isOutlined) {
        Activity activity = new Activity(trace, scope, vocabulary, Span.ALL, isOutlined);
        activity.record(trace, Needs.only(vocabulary.neededTypes()));

        return activity;
    }

    /** Reads only around a window, with the outline of an earlier reading of the same tasks. All ranks call this together. */
    public static Activity read(Trace trace, Scope scope, Vocabulary vocabulary, ActivityOutline whole, Span window) {
        Activity activity = new Activity(trace, scope, vocabulary, window, false);
        activity.record(trace, whole.narrow(Needs.only(vocabulary.neededTypes()), window));
        activity.folds.forEach(fold -> fold.logs.forEach(whole::complete));
        return activity;
    }

    private void record(Trace trace, Needs needs) {
        folds = CallFold.run(
                        trace,
                        needs.ofTasks(scope::hasTask).withArrivals(),
                        vocabulary::newUses,
                        () -> new Recorder(this))
                .sinks();
    }

    Series newSeries(int width) {
        return new Series(context.store(), BlockStore.Lifetime.ONE_STAGE, width, blockBytes);
    }

    public List<Recorder> folds() {
        return folds;
    }

    /** Empty for a thread of another rank, or one without records. */
    public Optional<ThreadLog> logOf(int thread) {
        return Optional.ofNullable(logs[thread]);
    }

    /** The first thread of the rank's tasks. Given the number of ranks, it returns the number of threads. */
    public int firstThreadOf(int rank) {
        return scope.header.firstThreadOf(share.first(rank));
    }

    /** Has the workers visit this rank's threads, all those of a task on one worker. */
    public void forEachThread(ObjIntConsumer<ThreadLog> visitor) {
        int first = share.first(context.ranks().rank());
        context.workers().forEach(share.end(context.ranks().rank()) - first, (worker, index) -> {
            int firstThread = scope.header.firstThreadOf(first + index);
            for (int thread = 0; thread < scope.header.threadsOf(first + index); thread++) {
                logOf(firstThread + thread).ifPresent(log -> visitor.accept(log, worker));
            }
        });
    }

    public void release() {
        folds.forEach(fold -> fold.logs.forEach(ThreadLog::release));
    }
}
