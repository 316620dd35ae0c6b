package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.analysis.account.Ledger;

/**
 * What a thread remembers of why it may be late. It never changes, so an entry into a call can keep it for partners that ask later.
 *
 * @param start how it stood at the last meeting
 * @param waits its recent waits, the latest first, or null
 * @param syncs the last collective of each of a few communicators, the latest first, or null
 * @param slowestCall the entry of its longest recent time in a call, apart from waiting, or null
 */
record Past(Start start, Wait waits, Sync syncs, Ledger.Entry slowestCall) {

    /** When the list of waits is this long, it is thinned out to half. */
    static final int MOST_WAITS = 16;

    private static final int MOST_SYNCS = 4;

    /**
     * The thread's new start after a meeting.
     *
     * @param meetings how many the thread has left
     * @param delays those that it is blamed for from there on
     */
    record Start(long meetings, Spent spent, Delays delays) {}

    /**
     * The part of a wait that one entry of the ledger has caused.
     *
     * @param waitedAfter all of the thread's waiting once that wait had ended
     * @param from the begin of the whole wait, on the common clock
     * @param isForSender whether the wait was for a late sender, and {@code isInChain} whether that sender was a stage of a pipeline
     */
    record Wait(
            Ledger.Entry cause,
            long time,
            long waitedAfter,
            long from,
            long to,
            boolean isForSender,
            boolean isInChain,
            Wait earlier,
            int length) {
        Wait before(Wait other) {
            return new Wait(
                    cause,
                    time,
                    waitedAfter,
                    from,
                    to,
                    isForSender,
                    isInChain,
                    other,
                    other == null ? 1 : other.length + 1);
        }

        /** Keeps the longer half, in which a wait counts less the older it is. */
        Wait thinned() {
            return length < MOST_WAITS ? this : longerHalf();
        }

        private Wait longerHalf() {
            Wait[] all = new Wait[length];
            long[] weights = new long[length];
            Wait wait = this;
            for (int age = 0; age < length; age++, wait = wait.earlier) {
                all[age] = wait;
                weights[age] = wait.time >> (age / 4) << 4 | (MOST_WAITS - 1 - age);
            }
            Wait kept = null;
            for (int age = length - 1; age >= 0; age--) {
                kept = countBelow(weights[age], weights) >= length / 2 ? all[age].before(kept) : kept;
            }
            return kept;
        }

        private static int countBelow(long weight, long[] weights) {
            int count = 0;
            for (long other : weights) {
                count += other < weight ? 1 : 0;
            }
            return count;
        }
    }

    /** A collective that all members left together, with what the thread had spent by then. */
    record Sync(long group, long number, Spent spent, Sync earlier) {
        /** The first of so many, without that of one group. */
        static Sync without(Sync list, long group, int most) {
            if (list == null || most == 0) {
                return null;
            }
            return list.group == group
                    ? list.earlier
                    : new Sync(list.group, list.number, list.spent, without(list.earlier, group, most - 1));
        }
    }

    /** All of the thread's waiting so far. Every wait leaves a part at the head of the list. */
    long waited() {
        return waits == null ? start.spent.waited() : waits.waitedAfter;
    }

    Past withWaits(Wait latest) {
        return new Past(start, latest, syncs, slowestCall);
    }

    Past withSlowestCall(Ledger.Entry call) {
        return new Past(start, waits, syncs, call);
    }

    Past after(long group, long number, Spent spent) {
        return new Past(
                start, waits, new Sync(group, number, spent, Sync.without(syncs, group, MOST_SYNCS - 1)), slowestCall);
    }
}
