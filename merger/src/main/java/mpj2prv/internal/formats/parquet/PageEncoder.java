package mpj2prv.internal.formats.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.numbers.RadixSort;

/**
 * Makes the bytes of one page at a time. The columns of a file share it. Parquet's own encoders take one value per call
 * and have a class for each width, which is too slow for a trace.
 */
final class PageEncoder {
    private static final int BLOCK = 128;
    private static final int MINIBLOCK = 32;

    /** Room for a page of 64-bit cells, with their levels and the blocks' headers. */
    private final byte[] page = new byte[10 * ChunkWriter.PAGE_ROWS];

    private final long[] scratch = new long[ChunkWriter.PAGE_ROWS];
    private final long[] block = new long[BLOCK];
    private int size;

    void clear() {
        size = 0;
    }

    /**
     * Adds the levels that tell which cells are null, and moves the others to the front. Returns how many those are.
     */
    int takeOutNulls(long[] cells, int count) {
        int present = 0;
        for (int row = 0; row < count; row++) {
            int level = cells[row] == Field.NULL ? 0 : 1;
            scratch[row] = level;
            cells[present] = cells[row];
            present += level;
        }
        int start = size += Integer.BYTES;
        addRun(scratch, count, 1, present == 0 || present == count);
        Bytes.putInt(page, start - Integer.BYTES, size - start);
        return present;
    }

    void addBooleans(long[] cells, int count) {
        pack(cells, count, 1);
    }

    /** Places in a dictionary, of which {@code most} is the largest. */
    void addIds(long[] cells, int count, long least, long most) {
        int width = Math.max(1, RadixSort.bitsOf(most));
        page[size++] = (byte) width;
        if (count > 0) {
            addRun(cells, count, width, least == most);
        }
    }

    /** Parquet's hybrid encoding, as one run: of a repeated value, or else of packed groups of eight. */
    private void addRun(long[] values, int count, int width, boolean areEqual) {
        if (areEqual) {
            addVarint(2L * count);
            Bytes.putLong(page, size, values[0]);
            size += (width + Byte.SIZE - 1) / Byte.SIZE;
        } else {
            int groups = (count + Byte.SIZE - 1) / Byte.SIZE;
            Arrays.fill(values, count, Byte.SIZE * groups, 0);
            addVarint(2L * groups + 1);
            pack(values, Byte.SIZE * groups, width);
        }
    }

    /**
     * Parquet's DELTA_BINARY_PACKED: in each block, every difference's excess over the least, in as few bits as its
     * miniblock needs.
     */
    void addDifferences(long[] cells, int count) {
        addVarint(BLOCK);
        addVarint(BLOCK / MINIBLOCK);
        addVarint(count);
        addVarint(count == 0 ? 0 : Bytes.zigzag(cells[0]));
        for (int first = 1; first < count; first += BLOCK) {
            addBlock(cells, first, Math.min(BLOCK, count - first));
        }
    }

    private void addBlock(long[] cells, int first, int count) {
        if (Arrays.equals(cells, first, first + count, cells, first - 1, first - 1 + count)) {
            // No difference, and so no bits for any miniblock.
            Bytes.putLong(page, size, 0);
            size += 1 + BLOCK / MINIBLOCK;
            return;
        }
        long[] differences = block;
        long least = Long.MAX_VALUE;
        long before = cells[first - 1];
        for (int row = 0; row < count; row++) {
            long cell = cells[first + row];
            differences[row] = cell - before;
            least = Math.min(least, cell - before);
            before = cell;
        }
        Arrays.fill(differences, count, BLOCK, least);
        addVarint(Bytes.zigzag(least));
        int widths = size;
        Bytes.putInt(page, widths, 0);
        size += BLOCK / MINIBLOCK;
        for (int done = 0; done < count; done += MINIBLOCK) {
            long bits = 0;
            for (int row = 0; row < MINIBLOCK; row++) {
                scratch[row] = differences[done + row] - least;
                bits |= scratch[row];
            }
            page[widths + done / MINIBLOCK] = (byte) RadixSort.bitsOf(bits);
            pack(scratch, bits == 0 ? 0 : MINIBLOCK, RadixSort.bitsOf(bits));
        }
    }

    /** The lowest bits first. */
    private void pack(long[] values, int count, int width) {
        int at = size;
        long word = 0;
        int filled = 0;
        for (int row = 0; row < count; row++) {
            long value = values[row];
            word |= value << filled;
            filled += width;
            if (filled >= Long.SIZE) {
                Bytes.putLong(page, at, word);
                at += Long.BYTES;
                filled -= Long.SIZE;
                word = filled == 0 ? 0 : value >>> (width - filled);
            }
        }
        Bytes.putLong(page, at, word);
        size = at + (filled + Byte.SIZE - 1) / Byte.SIZE;
    }

    private void addVarint(long value) {
        size = Bytes.putVarint(page, size, value);
    }

    int size() {
        return size;
    }

    void writeTo(OutputStream out) throws IOException {
        out.write(page, 0, size);
    }
}
