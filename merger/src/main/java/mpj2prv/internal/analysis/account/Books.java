package mpj2prv.internal.analysis.account;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.Serializable;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.Largest;
import mpj2prv.internal.runtime.numbers.Sum;

/** All that one worker books within the focus. Sites are joined contexts. */
public final class Books implements Serializable {
    /** The calls of one site, and the bytes that they move. */
    public static final class Calls implements Serializable {
        public final Sum time = new Sum();
        public final Sum bytes = new Sum();
        public final Largest longest = new Largest();
        public long count;

        void add(long itsTime, long itsBytes, int thread, long from, long to) {
            count++;
            time.add(itsTime);
            bytes.add(itsBytes);
            longest.offer(itsTime, thread, from, to);
        }

        public void add(Calls other) {
            count += other.count;
            time.add(other.time);
            bytes.add(other.bytes);
            longest.offer(other.longest);
        }
    }

    public final Ledger ledger = new Ledger();
    public final Sum useful = new Sum();

    /** The time in which tracing was off. It is no part of the account. */
    public final Sum unobserved = new Sum();

    public long threads;

    /** By site, and null where there is none. */
    public final Calls[] mpiCalls;

    /** The key's upper 32 bits are the site, and its lower 32 the file's id or 0. */
    public final Long2ObjectOpenHashMap<Calls> fileAccesses = new Long2ObjectOpenHashMap<>();

    /** What the streams of the GPUs did, by site. */
    public final Long2ObjectOpenHashMap<Calls> onDevices = new Long2ObjectOpenHashMap<>();

    /** The useful time by stretch of code, if it {@link #dividesWork}. The key is a site, or its complement for unnamed code before that site. */
    public final Long2ObjectOpenHashMap<Calls> work = new Long2ObjectOpenHashMap<>();

    final boolean dividesWork;

    public Books(Contexts contexts, boolean dividesWork) {
        this.dividesWork = dividesWork;
        mpiCalls = new Calls[contexts.count()];
    }

    Calls mpiCallsAt(int site) {
        if (mpiCalls[site] == null) {
            mpiCalls[site] = new Calls();
        }
        return mpiCalls[site];
    }

    static Calls callsOf(Long2ObjectOpenHashMap<Calls> table, long key) {
        return table.computeIfAbsent(key, (LongFunction<Calls>) unused -> new Calls());
    }

    /** Uses the other up. */
    public void add(Books other) {
        ledger.add(other.ledger);
        useful.add(other.useful);
        unobserved.add(other.unobserved);
        threads += other.threads;
        IntStream.range(0, mpiCalls.length)
                .filter(site -> other.mpiCalls[site] != null)
                .forEach(site -> mpiCallsAt(site).add(other.mpiCalls[site]));
        other.fileAccesses.forEach((key, calls) -> callsOf(fileAccesses, key).add(calls));
        other.work.forEach((key, stretches) -> callsOf(work, key).add(stretches));
        other.onDevices.forEach((key, calls) -> callsOf(onDevices, key).add(calls));
    }
}
