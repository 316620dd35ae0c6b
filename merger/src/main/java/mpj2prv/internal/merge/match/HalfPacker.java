package mpj2prv.internal.merge.match;

import java.util.Arrays;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.threads.Budget;

/**
 * Packs one side's halves into a chain. Most of a half is like the one before, so it usually takes 16 or 24 bytes.
 * Every block starts afresh, so blocks can be reordered or sent away; its stamp is its number of halves.
 *
 * <pre>
 *  0  u8   flags, then u24 the partner
 *  4  i32  tag
 *  8  i32  logical time, since that of the half before
 * 12  i32  physical time, since the logical
 *     i32  order, since that of the half before, and u32 size, if NUMBERED; else the next order and the same size
 *     i64  context, if CONTEXT
 *     i64  actor, and i32 own task, if OWNER
 *     i64  logical and physical time, order and size, if WIDE: they replace the above
 * </pre>
 */
final class HalfPacker {
    static final int NUMBERED = 1;
    static final int CONTEXT = 2;
    static final int OWNER = 4;
    static final int WIDE = 8;
    static final int FLAG_BITS = 8;
    static final int LEAST_BYTES = 16;

    private static final int MOST_BYTES = 76;
    private static final int FIRST_BUFFER_BYTES = 1024;

    private final int blockBytes;
    private Chain chain;
    private byte[] buffer = new byte[0];
    private int filled;
    private int count;

    private int lastTask;
    private long lastActor;
    private long lastContext;
    private long lastLogical;
    private long lastOrder;
    private long lastSize;

    HalfPacker(Chain chain, int blockBytes) {
        this.chain = chain;
        this.blockBytes = blockBytes;
    }

    /** {@code task} and {@code partner} are the columns of {@link Half} that hold this side's task and the other. */
    void add(long[] half, int task, int partner) {
        if (buffer.length - filled < MOST_BYTES) {
            makeRoom();
        }
        byte[] out = buffer;
        long start = filled;
        long logical = half[Half.LOGICAL] - lastLogical;
        long physical = half[Half.PHYSICAL] - half[Half.LOGICAL];
        long order = half[Half.ORDER] - lastOrder;
        long size = half[Half.SIZE];
        Unchecked.putInt(out, start + 4, (int) half[Half.TAG]);
        Unchecked.putInt(out, start + 8, (int) logical);
        Unchecked.putInt(out, start + 12, (int) physical);
        Unchecked.putInt(out, start + 16, (int) order);
        Unchecked.putInt(out, start + 20, (int) size);
        int flags = order == 1 && size == lastSize ? 0 : NUMBERED;
        filled += LEAST_BYTES + flags * Long.BYTES;
        boolean wide =
                (Bytes.beyondInt(logical) | Bytes.beyondInt(physical) | Bytes.beyondInt(order) | size >>> 32) != 0;
        if (wide || half[Half.CONTEXT] != lastContext || half[Half.ACTOR] != lastActor || half[task] != lastTask) {
            flags |= addChanges(half, (int) half[task], wide);
        }
        Unchecked.putInt(out, start, (int) half[partner] << FLAG_BITS | flags);
        lastLogical = half[Half.LOGICAL];
        lastOrder = half[Half.ORDER];
        lastSize = size;
        count++;
    }

    private int addChanges(long[] half, int task, boolean wide) {
        int flags = 0;
        if (half[Half.CONTEXT] != lastContext) {
            lastContext = half[Half.CONTEXT];
            append(lastContext, Long.BYTES);
            flags |= CONTEXT;
        }
        if (half[Half.ACTOR] != lastActor || task != lastTask) {
            lastActor = half[Half.ACTOR];
            lastTask = task;
            append(lastActor, Long.BYTES);
            append(task, Integer.BYTES);
            flags |= OWNER;
        }
        if (wide) {
            append(half[Half.LOGICAL], Long.BYTES);
            append(half[Half.PHYSICAL], Long.BYTES);
            append(half[Half.ORDER], Long.BYTES);
            append(half[Half.SIZE], Long.BYTES);
            flags |= WIDE;
        }
        return flags;
    }

    private void append(long value, int bytes) {
        Unchecked.putLong(buffer, filled, value);
        filled += bytes;
    }

    /** The buffer grows on demand, because most of a rank's many packers get few halves. */
    private void makeRoom() {
        if (buffer.length < blockBytes) {
            buffer = Arrays.copyOf(buffer, Budget.clamp(4L * buffer.length, FIRST_BUFFER_BYTES, blockBytes));
        } else {
            flush();
        }
    }

    void flush() {
        if (count > 0) {
            chain.append(buffer, 0, filled, count);
        }
        filled = 0;
        count = 0;
        lastTask = 0;
        lastActor = 0;
        lastContext = 0;
        lastLogical = 0;
        lastOrder = 0;
        lastSize = 0;
    }

    /** After a {@link #flush}, goes on in another chain. */
    void switchTo(Chain next) {
        chain = next;
    }
}
