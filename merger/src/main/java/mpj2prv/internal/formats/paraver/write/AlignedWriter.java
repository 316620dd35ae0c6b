package mpj2prv.internal.formats.paraver.write;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.Budget;

/**
 * Writes each round's texts so that every aligned block of the file has one writer: the rank that holds its last
 * byte. Two writers of one page overwrite each other on NFS, and fight for its lock on Lustre. Rank 0 keeps the
 * unfinished last block from one round to the next.
 */
final class AlignedWriter implements AutoCloseable {

    private static final int LARGEST_BLOCK = 1 << 20;

    /** Each round, a rank hands half a block on. With blocks this much smaller than its items, that costs little. */
    private static final int BLOCKS_PER_SHARE = 4;

    private final Ranks ranks;
    private final SharedFile file;
    private final int blockBytes;
    private final WriteQueue queue;
    private final Packer[] outgoing;
    private final Packer[] incoming;

    /** What this rank writes in the round, from {@link #start}; it may go on past {@link #end}. */
    private final List<Packer> pieces = new ArrayList<>();

    private Packer carried = new Packer();

    /** Still being written while the next is filled. */
    private Packer carriedBefore = new Packer();

    private long carriedOffset;
    private long start;
    private long end;

    /** The header counts on rank 0 only. */
    AlignedWriter(RankContext context, SharedFile file, long shareBytes, Packer header) {
        ranks = context.ranks();
        this.file = file;
        blockBytes = blockBytes(shareBytes, (int) ranks.max(Unchecked.pageBytes()));
        queue = new WriteQueue(
                file, context.budget(), blockBytes, context.workers().cpu());
        outgoing = Packer.several(ranks.size());
        incoming = Packer.several(ranks.size());
        carried.append(header);
    }

    /** Never less than a page of any rank's node: that is 4 KiB on x86, but 64 KiB on many Arm and POWER nodes. */
    static int blockBytes(long shareBytes, int pageBytes) {
        return Integer.highestOneBit(Budget.clamp(shareBytes / BLOCKS_PER_SHARE, pageBytes, LARGEST_BLOCK));
    }

    /** How many calls of {@link #write} the round takes. */
    int parts() {
        return (int) ((end - start + queue.bufferBytes() - 1) / queue.bufferBytes());
    }

    /** All ranks call this together. The texts must stay as they are until each part is done. */
    void place(Packer[] texts) {
        List<Packer> own = new ArrayList<>(List.of(carried));
        own.addAll(Arrays.asList(texts));
        long size = 0;
        for (Packer text : own) {
            size += text.size();
        }
        long[] ends = ranks.allGather(size);
        for (int rank = 0; rank < ends.length; rank++) {
            ends[rank] += rank == 0 ? carriedOffset : ends[rank - 1];
        }
        long ownEnd = ends[ranks.rank()];
        start = ownEnd - size & -blockBytes;
        end = ownEnd & -blockBytes;
        carriedOffset = ends[ends.length - 1] & -blockBytes;

        handOn(own, size - Math.min(size, ownEnd - end), heirs(ends));
    }

    /** For each rank, the one that completes the block in which its text ends; rank 0 if none does in this round. */
    private int[] heirs(long[] ends) {
        int[] heirs = new int[ends.length];
        for (int rank = 0, heir = 0; rank < ends.length; rank++) {
            while (heir < ends.length && ends[heir] < (ends[rank] & -blockBytes) + blockBytes) {
                heir++;
            }
            heirs[rank] = heir % ends.length;
        }
        return heirs;
    }

    /** Sends what follows the first {@code keep} bytes to this rank's heir, and takes in the tails that it inherits. */
    private void handOn(List<Packer> own, long keep, int[] heirs) {
        int heir = heirs[ranks.rank()];
        for (Packer out : outgoing) {
            out.resize(0);
        }
        long skip = keep;
        for (Packer text : own) {
            if (skip < text.size()) {
                outgoing[heir].append(text.array(), (int) skip, text.size() - (int) skip);
            }
            skip = Math.max(0, skip - text.size());
        }
        ranks.exchange(outgoing, incoming, peer -> peer == heir || heirs[peer] == ranks.rank());
        pieces.clear();
        if (ranks.isRoot()) {
            Packer next = carriedBefore;
            carriedBefore = carried;
            carried = next;
            carried.resize(0);
            carried.append(outgoing[0]);
            for (int rank = 1; rank < incoming.length; rank++) {
                carried.append(incoming[rank]);
            }
        } else {
            pieces.addAll(Arrays.asList(incoming).subList(0, ranks.rank()));
        }
        pieces.addAll(own);
    }

    void write(int part) {
        long blocks = (end - start) / blockBytes;
        long from = start + blocks * part / parts() * blockBytes;
        long to = start + blocks * (part + 1) / parts() * blockBytes;
        queue.write(from, buffer -> copy(from, to, buffer));
    }

    private void copy(long from, long to, ByteBuffer buffer) {
        long pieceStart = start;
        for (Packer piece : pieces) {
            long offset = Math.max(from, pieceStart);
            long length = Math.min(to, pieceStart + piece.size()) - offset;
            if (length > 0) {
                buffer.put(piece.array(), (int) (offset - pieceStart), (int) length);
            }
            pieceStart += piece.size();
        }
    }

    /** Waits for the writes, and adds the last, partial block. On rank 0, {@code closing} is given the size so far. */
    void finish(LongFunction<Packer> closing) {
        queue.finish();
        if (ranks.isRoot()) {
            carried.append(closing.apply(carriedOffset + carried.size()));
        }
        file.write(ByteBuffer.wrap(carried.array(), 0, carried.size()), carriedOffset);
    }

    @Override
    public void close() {
        queue.close();
    }
}
