package mpj2prv.internal.verify;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.runtime.ranks.Ranks;

/**
 * Compares call sites that have no source line. Their labels say little and differ between mergers, so what counts is
 * which events they tell apart: within one thread and type, one value of A must go with one value of B.
 */
final class UnlinedSites {
    /** Hears of the events that pair two values wrongly, by the first of them in each trace. */
    interface Judge {
        void judge(long[] a, long[] b, long count, boolean joinedInA, boolean joinedInB);
    }

    private record Pairing(long thread, long type, long inA, long inB) {}

    private record Use(long thread, long type, long value) {}

    /** The events that pair two values. {@code turn} orders those of one time. */
    private static final class Events {
        final long[] a;
        final long[] b;
        final long turn;
        long count;

        Events(long[] a, long[] b, long turn, long count) {
            this.a = a;
            this.b = b;
            this.turn = turn;
            this.count = count;
        }
    }

    private static final Comparator<Events> BY_TIME = Comparator.<Events>comparingLong(
                    events -> events.a[TimeWindows.TIME])
            .thenComparingLong(events -> events.turn);

    private final Map<Pairing, Events> byPairing = new HashMap<>();

    private static Pairing pairing(long[] a, long[] b) {
        return new Pairing(a[TimeWindows.THREAD], a[TimeWindows.TYPE], a[TimeWindows.VALUE], b[TimeWindows.VALUE]);
    }

    /** For events in order of time. */
    void note(long[] a, long[] b) {
        Events known = byPairing.get(pairing(a, b));
        if (known == null) {
            byPairing.put(pairing(a, b), new Events(a.clone(), b.clone(), byPairing.size(), 1));
        } else {
            known.count++;
        }
    }

    synchronized void addAll(UnlinedSites other) {
        other.byPairing.values().forEach(this::add);
    }

    private void add(Events events) {
        byPairing.merge(pairing(events.a, events.b), events, (one, other) -> {
            Events first = BY_TIME.compare(one, other) <= 0 ? one : other;
            first.count = one.count + other.count;
            return first;
        });
    }

    /** Brings each thread's pairings to one rank, and judges them there. All ranks call this together. */
    void judge(Ranks ranks, Judge judge) {
        Packer[] outgoing = Packer.several(ranks.size());
        Packer[] incoming = Packer.several(ranks.size());
        incoming[ranks.rank()] = outgoing[ranks.rank()];
        byPairing.forEach((pairing, events) -> outgoing[(int) (pairing.thread % ranks.size())]
                .putLongs(events.a)
                .putLongs(events.b)
                .putLong(events.turn)
                .putLong(events.count));
        byPairing.clear();
        ranks.exchange(outgoing, incoming);
        for (Packer packed : incoming) {
            for (Unpacker in = new Unpacker(packed); in.hasMore(); ) {
                add(new Events(in.getLongs(), in.getLongs(), in.getLong(), in.getLong()));
            }
        }
        Map<Use, Long> partnerInA = new HashMap<>();
        Map<Use, Long> partnerInB = new HashMap<>();
        for (Events events : byPairing.values().stream().sorted(BY_TIME).toList()) {
            Pairing pair = pairing(events.a, events.b);
            long firstInB = partnerInB.computeIfAbsent(new Use(pair.thread, pair.type, pair.inA), unused -> pair.inB);
            long firstInA = partnerInA.computeIfAbsent(new Use(pair.thread, pair.type, pair.inB), unused -> pair.inA);
            judge.judge(events.a, events.b, events.count, firstInB != pair.inB, firstInA != pair.inA);
        }
    }
}
