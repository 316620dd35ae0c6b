package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.PairWriter;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.threads.Workers;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.calls.CallFold;
import mpj2prv.internal.trace.clocks.Clocks;
import mpj2prv.internal.trace.segments.Facts;
import mpj2prv.internal.trace.segments.Trace;

/** What this rank's threads did, once the trace has been read. */
public final class Activity {
    /**
     * What is wanted of a reading.
     *
     * @param isRangeAsked whether the user chose the scope's times, which are then the focus too
     * @param followsDimemas whether to count as Dimemas and BasicAnalysis do, for whom polling is work
     * @param countsSizes whether to fill the {@link Traffic} and the histogram of the bursts
     */
    public record Request(
            Scope scope, Vocabulary vocabulary, boolean isRangeAsked, boolean followsDimemas, boolean countsSizes) {}

    public final Scope scope;
    public final Vocabulary vocabulary;
    public final boolean followsDimemas;
    public final RankContext context;
    public final TaskShare share;
    public final Facts facts;
    public final ActivityOutline outline;

    /** All calls that begin within this time are logged whole, with all their messages. It covers the scope. */
    public final Span window;

    /** As the messages show them. */
    public final Clocks clocks;

    public final LongSet worlds;
    final boolean countsSizes;

    /** By thread. A log is made and changed only by the fold that has its thread. */
    final ThreadLog[] logs;

    /** By task, and null for one that opens no file. */
    final OpenFiles[] files;

    private final int blockBytes;
    private List<Recorder> folds;
    private Workforce workforce;
    private Meetings meetings;

    private Activity(
            Trace trace, Request request, Clocks clocks, Span window, ActivityOutline outline, OpenFiles[] files) {
        scope = request.scope;
        vocabulary = request.vocabulary;
        followsDimemas = request.followsDimemas;
        countsSizes = request.countsSizes;
        this.clocks = clocks;
        this.window = window;
        this.outline = outline;
        this.files = files;
        context = trace.context();
        share = trace.share();
        worlds = Meetings.worldsOf(scope.header);
        logs = new ThreadLog[scope.header.threads()];
        facts = trace.facts();
        blockBytes = Series.blockBytes(context.budget(), ThreadLog.SERIES * trace.threadsAtOnce());
    }

    /** Reads all the time of the scope's tasks. Only if it {@code isOutlined} does the outline serve later ranges. All ranks call this together. */
    public static Activity read(Trace trace, Request request, Clocks clocks, boolean isOutlined) {
        ActivityOutline outline = new ActivityOutline(trace, isOutlined);
        Activity activity = new Activity(trace, request, clocks, Span.ALL, outline, outline.files);
        activity.record(trace, Needs.only(request.vocabulary.neededTypes()));
        activity.workforce = new Workforce(activity, request.isRangeAsked);
        activity.meetings = new Meetings(activity);
        outline.clocksOfMessages = clocks;
        outline.clocksOfReplay = clocks.agree() ? activity.meetings.clocks() : clocks;
        outline.hasMeetings = activity.meetings.count > 0;
        return activity;
    }

    /** Reads only around a window, with the outline of an earlier reading of the same tasks. All ranks call this together. */
    public static Activity read(Trace trace, Request request, ActivityOutline whole, Span window) {
        ActivityOutline outline = new ActivityOutline(trace, false);
        Activity activity = new Activity(trace, request, whole.clocksOfMessages, window, outline, whole.files);
        activity.record(trace, whole.narrow(Needs.only(request.vocabulary.neededTypes()), window));
        activity.folds.forEach(fold -> fold.logs.forEach(whole::complete));
        activity.workforce = new Workforce(activity, request.isRangeAsked);
        outline.clocksOfReplay = whole.clocksOfReplay;
        outline.hasMeetings = whole.hasMeetings;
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

    public PairWriter newPairs() {
        return new PairWriter(context.store().newChain(BlockStore.Lifetime.ONE_STAGE), blockBytes);
    }

    public List<Recorder> folds() {
        return folds;
    }

    public Workforce workforce() {
        return workforce;
    }

    /** Empty for a reading of a window. */
    public Optional<Meetings> meetings() {
        return Optional.ofNullable(meetings);
    }

    public Phases phasesOf(ThreadLog log) {
        return new Phases(log, workforce, scope.header.endTime());
    }

    /** Empty for a thread of another rank, or one without records. */
    public Optional<ThreadLog> logOf(int thread) {
        return Optional.ofNullable(logs[thread]);
    }

    /** In the order of the threads. */
    public List<ThreadLog> ownLogs() {
        return Arrays.stream(logs).filter(Objects::nonNull).toList();
    }

    /** Whether any thread of any rank passes the test. All ranks call this together. */
    public boolean anyThread(Predicate<ThreadTimes> test) {
        return context.ranks().max(Arrays.stream(logs).anyMatch(log -> log != null && test.test(log.times)) ? 1 : 0)
                > 0;
    }

    /** The first thread of the rank's tasks. Given the number of ranks, it returns the number of threads. */
    public int firstThreadOf(int rank) {
        return scope.header.firstThreadOf(share.first(rank));
    }

    /** Has the workers visit this rank's tasks within the scope. A job's index is its task. */
    public void forEachTask(Workers.Job visitor) {
        int first = share.first(context.ranks().rank());
        context.workers().forEach(share.end(context.ranks().rank()) - first, (worker, index) -> {
            if (scope.hasTask(first + index)) {
                visitor.run(worker, first + index);
            }
        });
    }

    /** Has the workers visit this rank's threads, all those of a task on one worker. */
    public void forEachThread(ObjIntConsumer<ThreadLog> visitor) {
        forEachTask((worker, task) -> {
            for (int thread = scope.header.firstThreadOf(task);
                    thread < scope.header.firstThreadOf(task + 1);
                    thread++) {
                logOf(thread).ifPresent(log -> visitor.accept(log, worker));
            }
        });
    }

    /** Numbers the contexts of all folds together, and tells each fold's contexts their new numbers. All ranks call this together. */
    public Contexts joinContexts() {
        Contexts own = new Contexts(vocabulary);
        folds.forEach(fold -> own.add(fold.contexts));
        context.ranks().sendToRoot(own, own::add);
        Contexts all = new Contexts(vocabulary);
        all.add(context.ranks().share(() -> own));
        all.findSites();
        folds.forEach(fold -> fold.contexts.joinWith(all));
        return all;
    }

    public void release() {
        folds.forEach(fold -> fold.logs.forEach(ThreadLog::release));
    }
}
