package mpj2prv.internal.trace.calls;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.Supplier;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.segments.Trace;

/** The fold that gives each of its threads a {@link CallTracker}. */
public final class CallFold<S extends CallFold.Sink> implements Fold {
    /** Receives the calls and messages. Each fold has its own sink. */
    public interface Sink {
        /** Returns the listener of a thread. It is called once for each thread that has states or events. */
        ThreadListener listenerOf(int thread);

        void message(Records message);

        /** The threads given so far are complete. */
        default void finishTasks() {}
    }

    /** {@code records} counts those of this rank. */
    public record Result<S>(List<S> sinks, long records) {}

    private final S sink;
    private final EventUses uses;
    private final Needs needs;
    private final Header header;

    /** By thread. The folds share it, each for its own threads. */
    private final CallTracker[] trackers;

    private final IntArrayList unfinished = new IntArrayList();
    private long records;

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
                trace, needs, () -> new EventUses(roles, type -> roles.of(type).isCall(), counters, 1), sinks);
    }

    /** All ranks call this together. */
    public static <S extends Sink> Result<S> run(
            Trace trace, Needs needs, Supplier<EventUses> uses, Supplier<S> sinks) {
        Header header = trace.definitions().header();
        CallTracker[] trackers = new CallTracker[header.threads()];

        List<CallFold<S>> folds =
                trace.dealByTask(needs, () -> new CallFold<>(sinks.get(), uses.get(), needs, header, trackers));
        return new Result<>(
                folds.stream().map(fold -> fold.sink).toList(),
                folds.stream().mapToLong(fold -> fold.records).sum());
    }

    @Override
    public void accept(Records record) {
        while (record.next()) {
            records++;
            if (record.kind() == Records.MESSAGE) {
                sink.message(record);
            } else if (trackers[record.thread()] != null || needs.tasks().test(header.taskOf(record.thread()))) {
                track(record, trackerOf(record.thread()));
            }
        }
    }

    @Override
    public void finishTasks() {
        unfinished.forEach(thread -> {
            trackers[thread].finish(Math.min(header.endTime(), needs.span().to()));
            trackers[thread] = null;
        });
        unfinished.clear();
        sink.finishTasks();
    }

    private static void track(Records record, CallTracker tracker) {
        if (record.kind() == Records.STATE) {
            tracker.state(record.time(), record.end(), record.state());
        } else {
            for (int event = 0, count = record.events(); event < count; event++) {
                tracker.event(record.time(), record.type(event), record.value(event));
            }
        }
    }

    private CallTracker trackerOf(int thread) {
        if (trackers[thread] == null) {
            trackers[thread] = new CallTracker(uses, sink.listenerOf(thread));
            unfinished.add(thread);
        }
        return trackers[thread];
    }
}
