package mpj2prv.internal.analysis.account;

import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import mpj2prv.internal.runtime.numbers.Sum;

/** Lost time by its cause, the thread that caused it, and that thread's place in the code. Each worker has one, and they add up. */
public final class Ledger implements Serializable {
    public static final int NOBODY = -1;

    private static final int RECENT_BITS = 9;
    private static final double LEAST_SHARE_OF_LATE_SITE = 0.02;

    /** {@code site} and {@code work} are joined contexts: where the culprit was, and the function that it had worked in before. */
    public record Key(Cause cause, int culprit, int site, int work) implements Serializable {
        // The methods that Java would make for a record take a hundredth of a second at their first call.
        @Override
        public int hashCode() {
            return hash(cause, culprit, site, work);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && key.is(cause, culprit, site, work);
        }

        @SuppressWarnings("EnumOrdinal") // The ordinal is only hashed.
        static int hash(Cause cause, int culprit, int site, int work) {
            return (((cause.ordinal() * 61 + culprit) * 67 + site) * 71 + work) * 0x9E37_79B9;
        }

        boolean is(Cause itsCause, int itsCulprit, int itsSite, int itsWork) {
            return cause == itsCause && culprit == itsCulprit && site == itsSite && work == itsWork;
        }
    }

    /** The time that one key has cost all threads. */
    public static final class Entry implements Serializable {
        public final Key key;
        public final Sum time = new Sum();

        /** How long the cause itself lasted, without the waiting that followed from it, and how often it occurred. */
        public final Sum delay = new Sum();

        public long count;

        /** The part of the time in which the culprits worked one after another: as stages of a pipeline, or as a chain of tasks. */
        public final Sum inChain = new Sum();

        public final Example example = new Example();

        Entry(Key key) {
            this.key = key;
        }

        /** The key's cause, except that late senders who mostly form a chain are a pipeline. */
        public Cause cause() {
            return key.cause == Cause.LATE_SENDER && 4 * inChain.value() >= time.value() ? Cause.PIPELINE : key.cause;
        }

        /** Books a stretch that a thread loses itself, and that so many threads lose in all. */
        public void book(long lost, int threads, int thread, long from, long to) {
            time.add(lost, threads);
            delay.add(lost);
            count++;
            example.offer(lost, thread, from, to, from, thread, key.site);
        }

        void add(Entry other) {
            time.add(other.time);
            delay.add(other.delay);
            inChain.add(other.inChain);
            count += other.count;
            example.offer(other.example);
        }
    }

    private final Map<Key, Entry> entries = new HashMap<>();

    /** Nearly every call is booked, so the latest entries come before the map. */
    private final transient Entry[] recent = new Entry[1 << RECENT_BITS];

    public Entry of(Cause cause, int thread, int site) {
        return of(cause, thread, site, 0);
    }

    public Entry of(Cause cause, int thread, int site, int work) {
        int culprit = cause.hasCulprit() ? thread : NOBODY;
        int slot = Key.hash(cause, culprit, site, work) >>> -RECENT_BITS;
        Entry entry = recent[slot];
        if (entry == null || !entry.key.is(cause, culprit, site, work)) {
            entry = entries.computeIfAbsent(new Key(cause, culprit, site, work), Entry::new);
            recent[slot] = entry;
        }
        return entry;
    }

    /** In no fixed order. */
    public List<Entry> entries() {
        return entries.values().stream().filter(entry -> entry.time.value() > 0).toList();
    }

    /** The sites that cause a fair share of the waiting for late tasks. */
    public BitSet lateSites() {
        Map<Integer, Sum> bySite = new HashMap<>();
        entries.values().stream()
                .filter(entry -> entry.cause().isLateTask())
                .forEach(entry -> bySite.computeIfAbsent(entry.key.site, unused -> new Sum())
                        .add(entry.time));
        double least = LEAST_SHARE_OF_LATE_SITE * timeOf(Cause::isLateTask);
        BitSet sites = new BitSet();
        bySite.forEach((site, time) -> sites.set(site, time.value() > least));
        return sites;
    }

    public double timeOf(Predicate<Cause> causes) {
        Sum sum = new Sum();
        entries.values().stream().filter(entry -> causes.test(entry.cause())).forEach(entry -> sum.add(entry.time));
        return sum.value();
    }

    /** Uses the other up. */
    public void add(Ledger other) {
        other.entries.forEach((key, entry) ->
                Optional.ofNullable(entries.putIfAbsent(key, entry)).ifPresent(own -> own.add(entry)));
    }
}
