package mpj2prv.internal.trace.segments;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.concurrent.atomic.LongAccumulator;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Renumbering;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.TaskGroups;
import mpj2prv.internal.trace.TaskShare;

/** Stores records that come in any order as a new {@link Trace}. The importer and the editors all write through it. */
public final class TraceBuilder {
    /**
     * Each bundle has buffers while a file is imported. Their number decides the order of equal times, so it is fixed.
     */
    private static final int MOST_BUNDLES = 512;

    final RankContext context;
    final Header header;
    final TaskShare share;
    final BitSet bundles;
    final Places places;
    final RankSegments segments;
    final int bufferBytes;
    final LongAccumulator latest = new LongAccumulator(Math::max, 0);
    final Survey survey;
    final BackwardMessages backwardMessages;

    private TraceBuilder(
            RankContext context,
            Header header,
            Roles roles,
            TaskShare share,
            BitSet bundles,
            int[] cpus,
            TypeSlots slots,
            long bytes) {
        this.context = context;
        this.header = header;
        this.share = share;
        this.bundles = bundles;
        places = Places.of(header, cpus);
        backwardMessages = new BackwardMessages(task -> header.nodes() == 0 ? task : header.nodeOf(task));
        survey = new Survey(header, roles, context.store());
        segments = new RankSegments(context, share, task -> bundles.get(task) ? 1 : 0, bytes, slots);
        bufferBytes = Series.blockBytes(context.budget(), 2L * Math.min(MOST_BUNDLES, bundles.cardinality()));
    }

    /**
     * For the records of a file with that much text. {@code cpus} has each thread's usual CPU; records on another take
     * more room. All ranks call this together.
     */
    public static TraceBuilder forFile(RankContext context, Definitions definitions, int[] cpus, long textBytes) {
        Header header = definitions.header();
        BitSet bundles = new BitSet();
        for (int task = 0; task < header.tasks(); task += (header.tasks() - 1) / MOST_BUNDLES + 1) {
            bundles.set(task);
        }
        TaskShare share =
                new TaskShare(header.tasks(), header::threadsOf, context.ranks().size()).startingAt(bundles);
        IntArrayList types = new IntArrayList(definitions.roles().declaredTypes());
        types.addAll(definitions.labels().types().keySet());
        return new TraceBuilder(
                context,
                header,
                definitions.roles(),
                share,
                bundles,
                cpus,
                new TypeSlots(types),
                textBytes / Trace.TEXT_PER_STORED_BYTE);
    }

    /**
     * For an edited copy, which holds about that {@code part} of the source's records. All ranks call this together.
     */
    public static TraceBuilder forCopy(Trace source, Renumbering numbers, double part) {
        Header old = source.definitions().header();
        int[] cpus = new int[numbers.header().threads()];
        for (int row = 0; row < source.places().rows(); row++) {
            int thread = source.places().threadIn(old, row, 0);
            if (numbers.keptTasks()[old.taskOf(thread)]) {
                cpus[numbers.thread(thread)] = (int) numbers.cpu(source.places().cpuOf(row));
            }
        }
        BitSet bundles = new BitSet();
        int[] newTasks = TaskShare.keptBefore(numbers.keptTasks());
        source.bundles.stream()
                .map(task -> newTasks[task])
                .filter(task -> task < numbers.header().tasks())
                .forEach(bundles::set);
        return new TraceBuilder(
                source.context(),
                numbers.header(),
                source.definitions().roles(),
                source.share().keeping(numbers.keptTasks()),
                bundles,
                cpus,
                source.segments().slots(),
                (long) (part * (double) source.storedBytes()));
    }

    /** A group for each bundle. */
    public TaskGroups bundlesAsGroups() {
        return new TaskGroups(share, header.tasks(), bundles::get);
    }

    /** A fold that stores what it receives. It must be given one bundle at a time, and only this rank's bundles. */
    public Fold newFold() {
        return new BundleWriter(this);
    }

    /** The header's end time is raised to the latest of any record. All ranks call this together. */
    public Trace finish(Definitions definitions) {
        long end = Math.max(definitions.header().endTime(), context.ranks().max(latest.get()));
        Trace trace = new Trace(
                context, definitions.endingAt(end), share, bundles, segments, places, new Ids(), backwardMessages);
        // States that seem to overlap may only have come out of order. Then the stored trace must be read for its
        // facts.
        Facts facts = new Facts(trace, survey);
        return facts.overlappingStates() == 0 ? trace.withFacts(facts) : trace;
    }
}
