package mpj2prv.internal.analysis.activity;

import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.MergedTrace;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.TaskShare;

/** What this rank's threads did, once the trace has been read. */
public final class Activity {
    private static final int BLOCK_BYTES_TASK_BY_TASK = 1 << 13;

    public final Scope scope;
    public final Vocabulary vocabulary;
    public final RankContext context;
    public final TaskShare share;

    /** Each is made and changed by the one fold that has the thread. */
    final Recorder.Followed[] threads;

    final boolean taskByTask;
    final int mostBuffered;
    private final int blockBytes;
    private List<Recorder> folds;
    private long endTime;

    private Activity(MergedTrace trace, Scope scope, Vocabulary vocabulary, RankContext context) {
        this.scope = scope;
        this.vocabulary = vocabulary;
        this.context = context;
        share = trace.share();
        threads = new Recorder.Followed[scope.header.threads()];
        taskByTask = trace.comesTaskByTask();
        int shared = Series.blockBytes(context.budget(), (long) ThreadLog.SERIES * threads.length / share.ranks());
        blockBytes = taskByTask && threads.length < 16L * share.tasks()
                ? Math.max(shared, BLOCK_BYTES_TASK_BY_TASK)
                : shared;
        mostBuffered = context.budget().bytesPerWorker() / 2 / ThreadLog.SERIES / blockBytes + 1;
    }

    /** All ranks call this together. */
    public static Activity read(MergedTrace trace, Scope scope, Vocabulary vocabulary, RankContext context) {
        Activity activity = new Activity(trace, scope, vocabulary, context);
        List<Recorder> folds =
                trace.dealByTask(new Needs(type -> vocabulary.useOf(type) != null, true), () -> new Recorder(activity));
        long end = context.ranks()
                .max(folds.stream().mapToLong(fold -> fold.latest).reduce(scope.header.endTime(), Math::max));
        folds.forEach(fold -> fold.finish(end));
        activity.folds = folds;
        activity.endTime = end;
        return activity;
    }

    Series newSeries(int width) {
        return new Series(context.store(), BlockStore.Lifetime.UNTIL_REPAIRED, width, blockBytes);
    }

    public List<Recorder> folds() {
        return folds;
    }

    /** Of the whole trace. */
    public long endTime() {
        return endTime;
    }

    /** Empty for a thread of another rank, or one without records. */
    public Optional<ThreadLog> logOf(int thread) {
        return Optional.ofNullable(threads[thread]).map(Recorder.Followed::log);
    }

    /** The first thread of the rank's tasks; for the rank after the last, the number of threads. */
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
