package mpj2prv.internal.analysis.account;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Doing;
import mpj2prv.internal.analysis.activity.Phases;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Steps;
import mpj2prv.internal.analysis.activity.Stretches;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.runtime.threads.Registry;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.State;

/** Finds how long each GPU computes and copies within the focus. A device is busy while any of its streams is, whichever task has the stream. */
public final class Devices {
    /** {@code CUDA-D1.S2-node} and {@code GPU_uuid.2} begin with their device. */
    private static final Pattern DEVICE_IN_NAME = Pattern.compile("(?i)\\w+[-._ ]D\\d+(?=\\.)|GPU_.+(?=\\.\\d+)");

    // The columns of a stream's kernel or copy.
    private static final int BEGIN = 0;
    private static final int END = 1;
    private static final int IS_KERNEL = 2;

    /** One device's time in kernels, and in kernels or copies. */
    public record Busy(long computing, long active) implements Serializable {}

    private final Activity activity;
    private final Int2IntOpenHashMap deviceOfStream = new Int2IntOpenHashMap();
    private final List<Series> work = new ArrayList<>();

    public Devices(Activity activity) {
        this.activity = activity;
        Header header = activity.scope.header;
        Registry<String> names = new Registry<>();
        Arrays.stream(activity.scope.threads()).filter(activity.facts::isStream).forEach(stream -> {
            int task = header.taskOf(stream);
            Matcher device = DEVICE_IN_NAME.matcher(activity.vocabulary.definitions.threadName(stream));
            deviceOfStream.put(
                    stream,
                    names.numberOf(device.lookingAt() ? header.nodeOf(task) + " " + device.group() : "task " + task));
        });
        names.entries().forEach(unused -> work.add(newSeries()));
    }

    private Series newSeries() {
        return new Series(activity.context.store(), BlockStore.Lifetime.BRIEF, IS_KERNEL + 1, 1 << 12);
    }

    /** Does nothing for a thread that is no stream. Any worker may call this. */
    public void add(ThreadLog log, Books books) {
        if (!deviceOfStream.containsKey(log.thread)) {
            return;
        }
        Scope focus = activity.workforce().focus;
        Series own = newSeries();
        Stretches running = log.running();
        boolean hasStates = activity.facts.hasStates(log.thread);
        for (Phases phase = activity.phasesOf(log); phase.next() && phase.begin < focus.to; ) {
            long time = focus.overlap(phase.begin, phase.end);
            long from = Math.max(phase.begin, focus.from);
            boolean isCopy = phase.doing == Doing.GPU
                    || (phase.doing == Doing.OTHER && phase.detail == State.MEMORY_TRANSFER.number());
            // OpenCL has one event type for kernels and copies, which only their states tell apart.
            boolean isKernel = phase.doing == Doing.WORK || (hasStates && running.overlap(from, from + time) > 0);
            if (time > 0 && (isKernel || isCopy)) {
                own.add(new long[] {from, from + time, isKernel ? 1 : 0});
                if (phase.isCall) {
                    Books.callsOf(books.onDevices, log.contexts.siteOf(phase.context))
                            .add(time, isKernel ? 0 : Steps.bytesOf(phase.detail), log.thread, phase.begin, phase.end);
                }
            }
        }
        Series ofDevice = work.get(deviceOfStream.get(log.thread));
        synchronized (ofDevice) {
            ofDevice.takeOver(own);
        }
    }

    /** Returns all devices on rank 0. All ranks call this together. */
    public List<Busy> finish() {
        if (work.isEmpty()) {
            return List.of();
        }
        RankContext context = activity.context;
        Ranks ranks = context.ranks();
        IntUnaryOperator firstOwned = rank -> ranks.firstShareOf(rank, work.size());
        ChainExchange.collect(ranks, device -> work.get(device).blocks(), firstOwned);
        int first = firstOwned.applyAsInt(ranks.rank());
        Busy[] own = new Busy[firstOwned.applyAsInt(ranks.rank() + 1) - first];
        context.workers()
                .forEach(
                        own.length,
                        (worker, index) -> work.get(first + index)
                                .drain(Recorder.tableBytes(context), sorted -> own[index] = union(sorted)));
        return ranks.collect(List.of(own)).stream().flatMap(List::stream).toList();
    }

    private static Busy union(Tuples sorted) {
        // Of all work, and of the kernels alone.
        long[] times = new long[2];
        long[] reached = new long[2];
        sorted.forEach(one -> {
            for (int i = 0; i <= one[IS_KERNEL]; i++) {
                times[i] += Math.max(0, one[END] - Math.max(one[BEGIN], reached[i]));
                reached[i] = Math.max(reached[i], one[END]);
            }
        });
        return new Busy(times[1], times[0]);
    }
}
