package mpj2prv.internal.trace.segments;

import java.util.BitSet;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.threads.PerWorker;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.RecordSink;
import mpj2prv.internal.trace.TaskGroups;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.TraceRecords;
import org.apache.commons.lang3.Validate;

/**
 * A stored trace: its definitions, and its records in the ranks' stores. Every writer and analysis reads one, and
 * cannot tell whether it came from merging a run, from importing a file, or from editing another trace.
 *
 * <p>Each rank has consecutive tasks. Their records lie in segments, each of one <em>bundle</em> of consecutive tasks
 * and sorted by time. A fold gets a task's states and events in order of time, whatever the order of the input's lines,
 * and its messages in any order. The header's end time is the true one: no record lies after it.
 */
public final class Trace implements TraceRecords {
    /** About how much longer the records are as the text of a Paraver trace. */
    public static final int TEXT_PER_STORED_BYTE = 4;

    private final RankContext context;
    private final Definitions definitions;
    private final TaskShare share;
    final BitSet bundles;
    private final RankSegments segments;
    private final Places places;
    private final Ids ids;
    private final BackwardMessages backwardMessages;

    /** By row of the segments: the thread that it shows where no virtual thread runs. */
    final int[] threadOfRow;

    private Facts facts;
    private boolean isLastReading;
    private boolean isUsedUp;

    /** {@code bundles} holds the first task of each bundle. */
    public Trace(
            RankContext context,
            Definitions definitions,
            TaskShare share,
            BitSet bundles,
            RankSegments segments,
            Places places,
            Ids ids,
            BackwardMessages backwardMessages) {
        this.context = context;
        this.definitions = definitions;
        this.share = share;
        this.bundles = bundles;
        this.segments = segments;
        this.places = places;
        this.ids = ids;
        this.backwardMessages = backwardMessages;
        threadOfRow = IntStream.range(0, places.rows())
                .map(row -> places.threadIn(definitions.header(), row, 0))
                .toArray();
    }

    public RankContext context() {
        return context;
    }

    @Override
    public Definitions definitions() {
        return definitions;
    }

    /** Which rank has which tasks. */
    public TaskShare share() {
        return share;
    }

    public RankSegments segments() {
        return segments;
    }

    public Places places() {
        return places;
    }

    public Ids ids() {
        return ids;
    }

    public BackwardMessages backwardMessages() {
        return backwardMessages;
    }

    /** The facts are found at the first call, which must come before the last reading. All ranks call this together. */
    public Facts facts() {
        facts = facts == null ? Facts.find(this) : facts;
        return facts;
    }

    /** Gives a copy the facts of its source, which must have the same threads and times. A filter may have dropped the records that showed them. */
    public Trace withFacts(Facts ofSource) {
        facts = ofSource;
        return this;
    }

    /** The next reading uses the trace up: it gives its room back task by task. */
    public Trace forTheLastTime() {
        isLastReading = true;
        return this;
    }

    TaskGroups groups() {
        return new TaskGroups(share, segments.agreedBudget().threads(), bundles::get);
    }

    /**
     * How many threads the folds of one rank follow at once, at most, between two calls of {@link Fold#finishTasks}.
     */
    public long threadsAtOnce() {
        TaskGroups groups = groups();
        Header header = definitions.header();
        return Math.min(
                header.threads(),
                (long) context.workers().count()
                        * IntStream.range(0, groups.count())
                                .map(group -> header.firstThreadOf(groups.firstTask(group + 1))
                                        - header.firstThreadOf(groups.firstTask(group)))
                                .max()
                                .orElse(0));
    }

    @Override
    public <F extends Fold> List<F> dealByTask(Needs needs, Supplier<F> folds) {
        PerWorker<F> byWorker = new PerWorker<>(context.workers(), folds);
        startReading(needs).run(worker -> new RecordBatch(byWorker.of(worker)));
        return byWorker.all();
    }

    /** As {@link #dealByTask}, for consumers that need no batches. */
    public <S extends RecordSink> List<S> dealToSinks(Needs needs, Supplier<S> sinks) {
        PerWorker<S> byWorker = new PerWorker<>(context.workers(), sinks);
        startReading(needs).run(byWorker::of);
        return byWorker.all();
    }

    /** Gives each worker a visitor of its own for the messages that this rank's tasks send, as {@link RecordSink#message} takes them. */
    public void forEachMessage(Supplier<ObjLongConsumer<long[]>> visitors) {
        startReading(Needs.ALL_RECORDS).runOnMessages(new PerWorker<>(context.workers(), visitors)::of);
    }

    private Reading startReading(Needs needs) {
        Validate.validState(!isUsedUp, "the trace was read for the last time");
        isUsedUp = isLastReading;
        return new Reading(this, needs, isLastReading);
    }

    static int endOfBundle(BitSet bundles, int task, TaskShare share) {
        int next = bundles.nextSetBit(task + 1);
        return next < 0 ? share.tasks() : next;
    }

    /** The size of all ranks' segments. All ranks call this together. */
    public long storedBytes() {
        return context.ranks()
                .sum(segments.inOrder().stream()
                        .mapToLong(segment -> segment.blocks().bytes())
                        .sum());
    }

    @Override
    public void release() {
        segments.inOrder().forEach(segment -> segment.blocks().release());
    }
}
