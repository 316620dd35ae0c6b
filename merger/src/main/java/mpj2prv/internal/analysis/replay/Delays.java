package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.analysis.account.Ledger;

/**
 * The latest delays that one thread has been blamed for. A thread that has fallen behind is late for every partner that it meets next,
 * but its extra work is one delay, which belongs to the call where it first showed.
 */
final class Delays {
    private static final int KEPT = 8;

    // Rings: how far the thread had come in the focus, the delay, and its entry. Most threads never need them.
    private long[] times;
    private long[] delays;
    private Ledger.Entry[] entries;
    private int latest;

    /** The entry of the longest delay that {@link #since} last found. */
    Ledger.Entry longest;

    /** The delays of the calls after that time. */
    long since(long time) {
        long sum = 0;
        long most = 0;
        for (int age = 0, slot = latest;
                times != null && age < KEPT && times[slot] > time;
                age++, slot = (slot + KEPT - 1) % KEPT) {
            sum += delays[slot];
            longest = delays[slot] > most ? entries[slot] : longest;
            most = Math.max(most, delays[slot]);
        }
        return sum;
    }

    void add(long time, long delay, Ledger.Entry entry) {
        if (times == null) {
            times = new long[KEPT];
            delays = new long[KEPT];
            entries = new Ledger.Entry[KEPT];
        }
        if (entries[latest] != entry || times[latest] != time) {
            latest = (latest + 1) % KEPT;
            times[latest] = time;
            delays[latest] = 0;
            entries[latest] = entry;
            entry.count++;
        }
        delays[latest] += delay;
        entry.delay.add(delay);
    }
}
