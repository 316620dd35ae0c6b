package mpj2prv.internal.analysis.report;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Roles;

/**
 * Finds the time that MPI calls spent waiting for a late partner. A receive or wait is held up from its entry until
 * the last of its messages is sent; a blocking send, until the receive is posted.
 *
 * <p>A message says when a receive completed, but not when the call that completed it was entered, and may come at any
 * point among its task's records. So calls and late partners are sorted by time and joined afterwards.
 */
final class Waits {
    /** A thread's latest call, while the two are joined. */
    private static final class Call {
        long begin;
        long end;
        long heldUntil;
        int heldBy;
    }

    /** The calls of one direction, and the partners that were late for them. */
    private final class Side {
        // A row is: a key, the waiting thread, a time, the partner. A call's key is odd, so a completion at the time
        // when one call ends and the next begins goes to the first.
        private final TupleSorter sorter;
        private final long[] row = new long[4];
        private final KeyedSums causedByTask;
        private boolean anyLate;

        Side(BlockStore store, int memoryBytes, KeyedSums causedByTask) {
            sorter = new TupleSorter(store, row.length, 1, memoryBytes);
            this.causedByTask = causedByTask;
        }

        void call(int thread, long from, long to) {
            add(2 * from + 1, thread, to, 0);
        }

        void completion(int thread, long time, long partnerReady, int partner) {
            anyLate = true;
            add(2 * time, thread, Math.min(time, partnerReady), partner);
        }

        private void add(long key, int thread, long time, int partner) {
            row[0] = key;
            row[1] = thread;
            row[2] = time;
            row[3] = partner;
            sorter.add(row);
        }

        void join() {
            Int2ObjectOpenHashMap<Call> calls = new Int2ObjectOpenHashMap<>();
            Tuples rows = anyLate ? sorter.sorted() : () -> null;
            for (long[] next; (next = rows.next()) != null; ) {
                long time = next[0] / 2;
                Call call = calls.get((int) next[1]);
                if (call == null) {
                    call = new Call();
                    calls.put((int) next[1], call);
                }
                if (next[0] % 2 == 1) {
                    settle(call);
                    call.begin = time;
                    call.end = next[2];
                    call.heldUntil = time;
                } else if (time <= call.end
                        && (next[2] > call.heldUntil || (next[2] == call.heldUntil && next[3] < call.heldBy))) {
                    call.heldUntil = next[2];
                    call.heldBy = (int) next[3];
                }
            }
            sorter.release();
            calls.values().forEach(this::settle);
        }

        private void settle(Call call) {
            long waited = scope.overlap(call.begin, call.heldUntil);
            if (waited > 0) {
                causedByTask.of(scope.header.taskOf(call.heldBy)).add(waited);
            }
        }
    }

    private final Scope scope;
    private final Side receivers;
    private final Side senders;

    Waits(Scope scope, BlockStore store, int memoryBytes, Figures figures) {
        this.scope = scope;
        receivers = new Side(store, memoryBytes, figures.lateSenders);
        senders = new Side(store, memoryBytes, figures.lateReceivers);
    }

    void call(int thread, Roles.Awaited partner, long begin, long end) {
        if (partner != Roles.Awaited.NOBODY) {
            (partner == Roles.Awaited.SENDER ? receivers : senders).call(thread, begin, end);
        }
    }

    void message(Records message) {
        long sent = message.time();
        long posted = message.logicalReceive();
        if (message.arrivesHere() && scope.overlap(posted, sent) > 0) {
            receivers.completion(message.receiver(), message.physicalReceive(), sent, message.thread());
        } else if (message.leavesHere() && posted < message.physicalSend() && scope.overlap(sent, posted) > 0) {
            senders.completion(message.thread(), message.physicalSend(), posted, message.receiver());
        }
    }

    /** The two sides can be joined at once. */
    void join(boolean ofReceivers) {
        (ofReceivers ? receivers : senders).join();
    }
}
