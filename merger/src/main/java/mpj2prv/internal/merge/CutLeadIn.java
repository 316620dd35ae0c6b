package mpj2prv.internal.merge;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.TypeTable;
import mpj2prv.internal.trace.segments.Actor;
import mpj2prv.internal.trace.segments.TaskOutput;
import mpj2prv.internal.trace.segments.TaskThreads;

/**
 * Keeps a task's records before a cut from being stored. The cut needs only what is in force at its begin: each thread's last state, its last
 * event of each type, and the events of types that nest. So the first two are held back, and written once the task reaches the cut.
 */
final class CutLeadIn implements TaskOutput {
    /** A thread's latest state, or its latest event of one type. */
    private static final class Held {
        final int type;
        final boolean nests;
        long time = -1;
        long arrival;
        long actor;
        long value;

        /** Null for a state. */
        Reference reference;

        Held(int type, boolean nests) {
            this.type = type;
            this.nests = nests;
        }
    }

    private final TaskOutput out;
    private final long begin;
    private final Roles roles;
    private final List<Held> all = new ArrayList<>();

    // By thread.
    private Held[] states;
    private List<TypeTable<Held>> events;

    private boolean hasBegun;
    private long arrivals;

    /** The first reading of each set of counters is kept, so that the cut has the labels of the whole trace. */
    private int[] latestCounters;

    CutLeadIn(TaskOutput out, long begin, Roles roles) {
        this.out = out;
        this.begin = begin;
        this.roles = roles;
    }

    @Override
    public void start(TaskThreads task, Tally tally) {
        out.start(task, tally);
        hasBegun = false;
        latestCounters = null;
        states = Stream.generate(() -> newHeld(0, false))
                .limit(task.threadCount())
                .toArray(Held[]::new);
        events = Stream.generate(() ->
                        new TypeTable<>(type -> newHeld(type, roles.of(type).shape() == EventShape.NESTED)))
                .limit(task.threadCount())
                .toList();
    }

    private Held newHeld(int type, boolean nests) {
        all.add(new Held(type, nests));
        return all.get(all.size() - 1);
    }

    private boolean isEarly(long time) {
        if (time >= begin && !hasBegun) {
            writeHeld();
        }
        return !hasBegun;
    }

    private void writeHeld() {
        hasBegun = true;
        all.removeIf(held -> held.time < 0);
        all.sort(Comparator.comparingLong((Held held) -> held.time).thenComparingLong(held -> held.arrival));
        for (Held held : all) {
            if (held.reference == null) {
                out.state(held.actor, held.time, (int) held.value);
            } else {
                out.event(held.actor, held.time, held.type, held.value, held.reference);
            }
        }
        all.clear();
    }

    private void hold(Held held, long actor, long time, long value, Reference reference) {
        held.time = time;
        held.arrival = arrivals++;
        held.actor = actor;
        held.value = value;
        held.reference = reference;
    }

    @Override
    public void state(long actor, long time, int state) {
        if (isEarly(time)) {
            hold(states[Actor.thread(actor)], actor, time, state, null);
        } else {
            out.state(actor, time, state);
        }
    }

    @Override
    public void event(long actor, long time, int type, long value, Reference reference) {
        // Virtual threads share a thread, but each has its own calls.
        Held held = isEarly(time) && Actor.virtualThread(actor) == 0
                ? events.get(Actor.thread(actor)).of(type)
                : null;
        if (held == null || held.nests) {
            out.event(actor, time, type, value, reference);
        } else if (time >= held.time) {
            hold(held, actor, time, value, reference);
        }
    }

    @Override
    public void reading(long actor, long time, int[] types, long[] values) {
        if (!isEarly(time) || types != latestCounters) {
            latestCounters = types;
            out.reading(actor, time, types, values);
        }
    }

    @Override
    public void finish() {
        writeHeld();
        out.finish();
    }
}
