package mpj2prv.internal.merge.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.runtime.threads.Budget;

/**
 * Pairs more halves than fit in memory without sorting them. The sends are taken in batches, and the receives are
 * first dealt out to the batch that will need them. This serves the usual run, in which channels are used many times
 * and their receives complete in the order they were posted.
 */
final class BatchPairing implements Pairing {
    private static final int LEAST_BLOCK_BYTES = 1 << 10;
    private static final int MOST_BLOCK_BYTES = 1 << 15;

    private final QueuePairing queues;
    private final int batchSends;
    private final List<Chain> batches = new ArrayList<>();
    private int nextBatch;
    private int leftInBatch;

    private BatchPairing(QueuePairing queues, int batchSends) {
        this.queues = queues;
        this.batchSends = batchSends;
    }

    /** Empty if this is not the usual run. {@code sends} are by task, as they will be paired. */
    static Optional<Pairing> of(List<Chain> sends, Chain receives, QueuePairing queues, BlockStore store, int memory) {
        BatchPairing pairing = new BatchPairing(queues, Math.max(1, memory / 4 / QueuePairing.BYTES_PER_RECEIVE));
        Shares shares = new Shares();
        if (pairing.share(sends, shares, store, memory) && pairing.deal(receives, shares, memory / 4)) {
            return Optional.of(pairing);
        }
        pairing.release();
        return Optional.empty();
    }

    private boolean share(List<Chain> sends, Shares shares, BlockStore store, int memory) {
        int left = 0;
        for (Chain own : sends) {
            Tuples rows = HalfReader.sends(own);
            for (long[] send; (send = rows.next()) != null; left--) {
                if (left == 0) {
                    batches.add(store.newChain(BlockStore.Lifetime.BRIEF));
                    left = batchSends;
                }
                shares.addSend(send, batches.size() - 1);
                if (shares.count() > memory / 2 / Shares.BYTES_PER_SHARE) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean deal(Chain receives, Shares shares, int memory) {
        int blockBytes = Budget.clamp(memory / (batches.size() + 1), LEAST_BLOCK_BYTES, MOST_BLOCK_BYTES);
        HalfPacker[] packers = new HalfPacker[batches.size()];
        Arrays.setAll(packers, batch -> new HalfPacker(batches.get(batch), blockBytes));
        Tuples rows = HalfReader.receives(receives);
        for (long[] receive; (receive = rows.next()) != null; ) {
            int batch = shares.takeFor(receive);
            if (batch == Shares.OUT_OF_TURN) {
                return false;
            } else if (batch != Shares.NO_BATCH) {
                packers[batch].add(receive, Half.RECEIVER, Half.SENDER);
            }
        }
        for (HalfPacker packer : packers) {
            packer.flush();
        }
        return true;
    }

    @Override
    public void pair(Tuples sends, Pairs pairs) {
        for (long[] send; (send = sends.next()) != null; leftInBatch--) {
            if (leftInBatch == 0) {
                queues.load(batches.get(nextBatch));
                batches.get(nextBatch++).release();
                leftInBatch = batchSends;
            }
            queues.pair(send, pairs);
        }
    }

    @Override
    public void release() {
        batches.forEach(Chain::release);
    }
}
