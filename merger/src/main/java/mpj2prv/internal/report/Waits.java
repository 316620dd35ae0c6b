package mpj2prv.internal.report;

import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import mpj2prv.internal.base.Workers;
import mpj2prv.internal.paraver.Records;
import mpj2prv.internal.store.BlockStore;
import mpj2prv.internal.store.RowSorter;
import mpj2prv.internal.store.Rows;

/**
 * Finds the time that MPI calls spent waiting for a late partner. A receive or wait is held up from its entry until
 * the last of its messages is sent; a blocking send, until the receive is posted.
 *
 * <p>A message line says when a receive completed, but not when the call that completed it was entered, and may stand
 * anywhere in the file. So calls and late partners are sorted by time and joined afterwards.
 */
final class Waits {
    // The values of point-to-point calls. Recv, Wait, Waitall, Sendrecv, Sendrecv_replace, Waitany, Waitsome, Mrecv:
    private static final LongSet RECEIVING_CALLS = LongSet.of(2, 5, 6, 41, 42, 59, 60, 192);
    // Send, Ssend, Rsend:
    private static final LongSet SENDING_CALLS = LongSet.of(1, 34, 35);
    private static final int CULPRITS = 5;

    /** The calls of one direction, and the partners that were late for them. */
    private final class Side {
        // A row is: a key, the waiting thread, a time, the partner. A call's key is odd, so a completion at the time
        // when one call ends and the next begins goes to the first.
        private final RowSorter sorter;
        private final long[] row = new long[4];
        private final long[] begin = new long[scope.header.threads()];
        private final long[] end = new long[begin.length];
        private final long[] heldUntil = new long[begin.length];
        private final int[] heldBy = new int[begin.length];
        private final double[] causedByTask = new double[scope.header.tasks()];
        private long lateCalls;

        Side(BlockStore store, int memoryBytes) {
            sorter = new RowSorter(store, row.length, 1, memoryBytes);
        }

        void call(int thread, long from, long to) {
            add(2 * from + 1, thread, to, 0);
        }

        void completion(int thread, long time, long partnerReady, int partner) {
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
            Rows rows = sorter.sorted();
            for (long[] next; (next = rows.next()) != null; ) {
                long time = next[0] / 2;
                int thread = (int) next[1];
                if (next[0] % 2 == 1) {
                    settle(thread);
                    begin[thread] = time;
                    end[thread] = next[2];
                    heldUntil[thread] = time;
                } else if (time <= end[thread]
                        && (next[2] > heldUntil[thread]
                                || (next[2] == heldUntil[thread] && next[3] < heldBy[thread]))) {
                    heldUntil[thread] = next[2];
                    heldBy[thread] = (int) next[3];
                }
            }
            sorter.release();
            for (int thread = 0; thread < begin.length; thread++) {
                settle(thread);
            }
        }

        private void settle(int thread) {
            long waited = scope.overlap(begin[thread], heldUntil[thread]);
            if (waited > 0) {
                lateCalls++;
                causedByTask[scope.header.taskOf(heldBy[thread])] += (double) waited;
            }
        }

        Report.Lateness result() {
            List<Report.Culprit> culprits = IntStream.range(0, causedByTask.length)
                    .filter(task -> causedByTask[task] > 0)
                    .mapToObj(task -> new Report.Culprit(scope.header.taskName(task), causedByTask[task]))
                    .sorted(Comparator.comparingDouble(Report.Culprit::time).reversed())
                    .limit(CULPRITS)
                    .toList();
            return new Report.Lateness(lateCalls, Arrays.stream(causedByTask).sum(), culprits);
        }
    }

    private final Scope scope;
    private final Side receivers;
    private final Side senders;

    Waits(Scope scope, BlockStore store, int memoryBytes) {
        this.scope = scope;
        receivers = new Side(store, memoryBytes);
        senders = new Side(store, memoryBytes);
    }

    void call(int thread, long call, long begin, long end) {
        if (RECEIVING_CALLS.contains(call)) {
            receivers.call(thread, begin, end);
        } else if (SENDING_CALLS.contains(call)) {
            senders.call(thread, begin, end);
        }
    }

    void message(Records message) {
        long sent = message.time();
        long posted = message.logicalReceive();
        if (posted < sent && scope.overlap(posted, sent) > 0) {
            receivers.completion(message.receiver(), message.physicalReceive(), sent, message.thread());
        } else if (posted < message.physicalSend() && scope.overlap(sent, posted) > 0) {
            senders.completion(message.thread(), message.physicalSend(), posted, message.receiver());
        }
    }

    void finish(int threads) {
        try (Workers workers = new Workers(Math.min(2, threads))) {
            workers.forEach(2, (worker, side) -> (side == 0 ? receivers : senders).join());
        }
    }

    Report.Lateness lateSenders() {
        return receivers.result();
    }

    Report.Lateness lateReceivers() {
        return senders.result();
    }
}
