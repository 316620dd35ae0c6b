package mpj2prv.internal.trace.calls;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.Supplier;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.RecordSink;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.segments.Trace;

/** The fold that gives each of its threads a {@link CallTracker}. */
public final class CallFold<S extends CallFold.Sink> implements RecordSink {
    /** Receives the calls and messages. Each fold has its own sink. */
    public interface Sink {
        /** Returns the listener of a thread. It is called once for each thread that has states or events. */
        ThreadListener listenerOf(int thread);

        void message(Records message);

        /** The threads given so far are complete. */
        default void finishTasks() {}
    }

    /** {@code hasRecords} tells whether this rank had any. */
    public record Result<S>(List<S> sinks, boolean hasRecords) {}

    private static final int NO_THREAD = -1;

    private final S sink;
    private final EventUses uses;
    private final Needs needs;
    private final Header header;
    private final RecordBatch messages = new RecordBatch(this::passMessages);

    /** By thread. The folds share it, each for its own threads. */
    private final CallTracker[] trackers;

    private final IntArrayList unfinished = new IntArrayList();
    private boolean hasRecords;

    // The thread of the latest record, unless that was a message, and its tracker. That is null for a task that is not
    // needed.
    private int latestThread = NO_THREAD;
    private CallTracker tracker;

    private CallFold(S sink, EventUses uses, Needs needs, Header header, CallTracker[] trackers) {
        this.sink = sink;
        this.uses = uses;
        this.needs = needs;
        this.header = header;
        this.trackers = trackers;
    }

    /** Follows all calls and counters, as an export needs them. All ranks call this together. */
    public static <S extends Sink> Result<S> run(Trace trace, Needs needs, Supplier<S> sinks) {
        Roles roles = trace.definitions().roles();
        int[] counters = roles.countersIn(trace.definitions().labels());
        return run(
                trace,
                needs,
                () -> new EventUses(roles, type -> roles.of(type).isCall(), counters, 1).countingByCall(),
                sinks);
    }

    /** All ranks call this together. */
    public static <S extends Sink> Result<S> run(
            Trace trace, Needs needs, Supplier<EventUses> uses, Supplier<S> sinks) {
        Header header = trace.definitions().header();
        CallTracker[] trackers = new CallTracker[header.threads()];
        List<CallFold<S>> folds =
                trace.dealToSinks(needs, () -> new CallFold<>(sinks.get(), uses.get(), needs, header, trackers));
        return new Result<>(
                folds.stream().map(fold -> fold.sink).toList(), folds.stream().anyMatch(fold -> fold.hasRecords));
    }

    @Override
    public void state(long cpu, int thread, long begin, long end, int state) {
        if (turnTo(thread)) {
            tracker.state(begin, end, state);
        }
    }

    @Override
    public void events(long cpu, int thread, long time, long[] pairs, int count) {
        if (turnTo(thread)) {
            tracker.events(time, pairs, count);
        }
    }

    /** Returns whether the thread is followed. */
    private boolean turnTo(int thread) {
        if (thread != latestThread) {
            changeThread(thread);
        }
        return tracker != null;
    }

    private void changeThread(int thread) {
        messages.flush();
        hasRecords = true;
        if (trackers[thread] == null && needs.tasks().test(header.taskOf(thread))) {
            trackers[thread] = new CallTracker(uses, sink.listenerOf(thread));
            unfinished.add(thread);
        }
        latestThread = thread;
        tracker = trackers[thread];
    }

    @Override
    public void message(long[] row, long flags) {
        latestThread = NO_THREAD;
        messages.message(row, flags);
    }

    private void passMessages(Records message) {
        hasRecords = true;
        while (message.next()) {
            sink.message(message);
        }
    }

    @Override
    public void finishTasks() {
        messages.flush();
        unfinished.forEach(thread -> {
            trackers[thread].finish(Math.min(header.endTime(), needs.span().to()));
            trackers[thread] = null;
        });
        unfinished.clear();
        latestThread = NO_THREAD;
        sink.finishTasks();
    }
}
