package mpj2prv.internal.trace.segments;

import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Span;

/** What a trace's records tell of its threads, found once so that no consumer has to guess it. */
public final class Facts {
    /** Extrae names a stream's row after its runtime, or from 5.0.6 as {@code GPU_UUID.N}. */
    private static final Pattern STREAM_NAME = Pattern.compile("(?i)(CUDA|HIP|OpenCL|GPU)[-._ ]");

    /** A thread that was traced for less than this part of some time says too little about it. */
    public static final double LEAST_TRACED = 0.1;

    /** A traced piece at the edge of a span that is shorter than this part of it is not worth keeping. */
    private static final double NEGLIGIBLE = 0.01;

    private final Definitions definitions;
    private final Ranks ranks;
    private final byte[] bits;
    private final long overlappingStates;

    /** Of this rank's threads: when tracing was off, as begin, end and thread. */
    private final Series untraced;

    /** Reads the trace for its facts. All ranks call this together. */
    static Facts find(Trace trace) {
        Survey survey = new Survey(
                trace.definitions().header(),
                trace.definitions().roles(),
                trace.context().store());
        Needs needs = survey.deviceTypes.isEmpty() ? Needs.STATES : Needs.only(survey.deviceTypes::contains);
        Header header = trace.definitions().header();
        IntPredicate isPlain = task -> trace.segments().plainTasks.get(task) && header.threadsOf(task) == 1;
        IntStream.range(0, header.tasks())
                .filter(isPlain)
                .forEach(task -> survey.addPlainThread(header.firstThreadOf(task)));
        trace.dealToSinks(needs.ofTasks(isPlain.negate()), () -> survey.new Sink());
        return new Facts(trace, survey);
    }

    /** All ranks call this together. */
    Facts(Trace trace, Survey survey) {
        definitions = trace.definitions();
        ranks = trace.context().ranks();
        Header header = definitions.header();
        bits = survey.bits;
        untraced = survey.untraced;
        overlappingStates = ranks.sum(survey.overlaps.sum());
        int first = header.firstThreadOf(trace.share().first(ranks.rank()));
        int end = header.firstThreadOf(trace.share().end(ranks.rank()));
        Unpacker all = ranks.allGather(new Packer().append(bits, first, end - first));
        System.arraycopy(all.array(), all.skip(bits.length), bits, 0, bits.length);
    }

    /** Whether the thread is a stream of a GPU. */
    public boolean isStream(int thread) {
        Header header = definitions.header();
        return thread != header.firstThreadOf(header.taskOf(thread))
                && ((bits[thread] & Survey.ON_DEVICE) != 0
                        || STREAM_NAME
                                .matcher(definitions.rowNames().thread(thread).orElse(""))
                                .lookingAt());
    }

    /**
     * Whether the thread ran on a CPU. It did not if it is a stream, or a row that was reserved for a thread that never
     * started.
     */
    public boolean isCpuThread(int thread) {
        Header header = definitions.header();
        return thread == header.firstThreadOf(header.taskOf(thread))
                || (!isStream(thread) && (bits[thread] & (Survey.HAS_STATES | Survey.CREATED)) != Survey.HAS_STATES);
    }

    public boolean hasStates(int thread) {
        return (bits[thread] & Survey.HAS_STATES) != 0;
    }

    /** How many states begin before an earlier one of their thread has ended. */
    public long overlappingStates() {
        return overlappingStates;
    }

    /**
     * The part of a span in which the chosen threads were observed. It leaves out the time before a file's first record
     * and after its last, and any time at either edge in which a thread's tracing was off or its buffer was
     * overwritten. So if a circular buffer leaves task 1 untraced from 0.1% to 90% of a run, and task 2 until 80%, the
     * last tenth remains. A thread that is untraced nearly throughout is ignored, and so are gaps in the middle. All
     * ranks call this together.
     */
    public Span observedPart(Span wanted, IntPredicate threads) {
        long from = Math.max(wanted.from(), definitions.recorded().from());
        long to = Math.min(
                Math.min(wanted.to(), definitions.recorded().to()),
                definitions.header().endTime());
        double length = (double) (to - from);
        long latestBegin = from;
        long earliestEnd = to;
        Tuples gaps = untraced.unsorted();
        for (long[] gap; (gap = gaps.next()) != null; ) {
            long before = Math.max(0, gap[0] - from);
            long after = Math.max(0, to - gap[1]);
            if (threads.test((int) gap[2]) && gap[0] < to && gap[1] > from) {
                latestBegin = isAtEdge(before, after, length) ? Math.max(latestBegin, gap[1]) : latestBegin;
                earliestEnd = isAtEdge(after, before, length) ? Math.min(earliestEnd, gap[0]) : earliestEnd;
            }
        }
        Span traced = new Span(ranks.max(latestBegin), -ranks.max(-earliestEnd));
        return traced.from() < traced.to() ? traced : from < to ? new Span(from, to) : wanted;
    }

    /** Whether a gap has next to nothing on its outer side, and much more on its inner side. */
    private static boolean isAtEdge(long outside, long inside, double length) {
        return (double) outside <= NEGLIGIBLE * length
                && (double) inside > Math.max(NEGLIGIBLE * length, (double) outside / LEAST_TRACED);
    }
}
