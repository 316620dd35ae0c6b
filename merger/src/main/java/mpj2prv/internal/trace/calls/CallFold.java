package mpj2prv.internal.trace.calls;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.MergedTrace;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Roles;

/** The fold that follows the calls of its threads, and tells a sink of them. */
public final class CallFold<S extends CallFold.Sink> implements Consumer<Records> {
    private static final int RECENT_BITS = 8;

    /** Each fold has its own. */
    public interface Sink {
        /** It is asked once for each thread that has states or events. */
        ThreadListener listenerOf(int thread);

        void message(Records message);
    }

    /** {@code endTime} is that of the whole trace, and {@code records} counts those of this rank. */
    public record Result<S>(List<S> sinks, long endTime, long records) {}

    private final S sink;
    private final Roles roles;
    private final int[] counters;

    /** By thread. The folds share it, each for its own threads. */
    private final ThreadFollower[] followers;

    private final List<ThreadFollower> own = new ArrayList<>();
    private final Int2ObjectOpenHashMap<EventUse> uses = new Int2ObjectOpenHashMap<>();
    private final EventUse[] recent = new EventUse[1 << RECENT_BITS];
    private long latest;
    private long records;

    private CallFold(S sink, Definitions definitions, ThreadFollower[] followers) {
        this.sink = sink;
        this.followers = followers;
        roles = definitions.roles();
        counters = roles.countersIn(definitions.labels());
    }

    /** All ranks call this together. */
    public static <S extends Sink> Result<S> run(MergedTrace trace, Needs needs, Supplier<S> sinks, Ranks ranks) {
        Definitions definitions = trace.definitions();
        ThreadFollower[] followers = new ThreadFollower[definitions.header().threads()];
        List<CallFold<S>> folds = trace.dealByTask(needs, () -> new CallFold<>(sinks.get(), definitions, followers));
        long end = ranks.max(folds.stream()
                .mapToLong(fold -> fold.latest)
                .reduce(definitions.header().endTime(), Math::max));
        folds.forEach(fold -> fold.own.forEach(follower -> follower.finish(end)));
        return new Result<>(
                folds.stream().map(fold -> fold.sink).toList(),
                end,
                folds.stream().mapToLong(fold -> fold.records).sum());
    }

    @Override
    public void accept(Records record) {
        while (record.next()) {
            records++;
            int kind = record.kind();
            latest = Math.max(latest, kind == Records.STATE ? record.end() : record.time());
            if (kind == Records.STATE) {
                followerOf(record.thread()).state(record.time(), record.end(), record.state());
            } else if (kind == Records.EVENTS) {
                addEvents(followerOf(record.thread()), record);
            } else {
                sink.message(record);
            }
        }
    }

    private void addEvents(ThreadFollower follower, Records events) {
        follower.moveTo(events.time());
        for (int event = 0, count = events.events(); event < count; event++) {
            EventUse use = useOf(events.type(event));
            long value = events.value(event);
            if (use.counter() >= 0 && value >= 0) {
                follower.count(use.counter(), value);
            } else {
                follower.event(use, value);
            }
        }
    }

    private ThreadFollower followerOf(int thread) {
        return followers[thread] == null ? meet(thread) : followers[thread];
    }

    private ThreadFollower meet(int thread) {
        followers[thread] = new ThreadFollower(sink.listenerOf(thread), counters.length);
        own.add(followers[thread]);
        return followers[thread];
    }

    private EventUse useOf(int type) {
        int slot = (type * 0x9E3779B9) >>> -RECENT_BITS;
        EventUse use = recent[slot];
        return use != null && use.type() == type ? use : lookUp(type, slot);
    }

    private EventUse lookUp(int type, int slot) {
        recent[slot] = uses.computeIfAbsent(type, (IntFunction<EventUse>) unused -> EventUse.of(type, roles, counters));
        return recent[slot];
    }
}
