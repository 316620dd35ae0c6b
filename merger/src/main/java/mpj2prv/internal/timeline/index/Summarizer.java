package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;

/**
 * Redraws intervals at a coarser grain. Time is cut into bins of a power of two, counted from 0, so that a parent's bins
 * are made of its children's. What a thread does in a bin becomes one piece per value, which keeps the exact time spent;
 * a run of whole bins stays one piece.
 */
final class Summarizer {
    /** Pieces, and the bins that they are aligned to; 0 bits mean that they are still the records themselves. */
    record Sketch(IntervalTable pieces, int binBits) {}

    /** A summary with fewer bins would never be fine enough for a view. */
    private static final int LEAST_BIN_BITS_PER_NODE = 4;

    private static final int SAMPLES = 16;
    private static final int USUAL_PIECES_PER_BIN = 3;
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    private final Layer layer;
    private final int groupBits;
    private final int rows;
    private final int wantedPieces;
    private final IntervalTable gathered = new IntervalTable(IntervalTable.BAR_COLUMNS);
    private final IntervalTable merged = new IntervalTable(IntervalTable.BAR_COLUMNS);
    /** Open addressing: one more than the row of {@link #merged} that has a thread, bin and value. */
    private int[] slots = new int[0];

    private int slotBits;
    private int latestFilled;
    /** For amounts: each merged piece's sums of amount times time, and then of rate times time. */
    private double[] moments = new double[0];

    Summarizer(Layer layer, int threads, int groupBits, int wantedPieces) {
        this.layer = layer;
        this.groupBits = groupBits;
        this.wantedPieces = wantedPieces;
        rows = ((threads - 1) >> groupBits) + 1;
    }

    /** The finest sketch of about the wanted size, of a node that lasts {@code length} nanoseconds. */
    Sketch of(IntervalTable own, List<Sketch> children, long length) {
        gathered.size = 0;
        gathered.addAll(own);
        layer.turnIntoPieces(gathered);
        int binBits = 0;
        for (Sketch child : children) {
            gathered.addAll(child.pieces());
            binBits = Math.max(binBits, child.binBits());
        }
        int mostBits = Math.max(1, log2(length) - LEAST_BIN_BITS_PER_NODE);
        if (gathered.size > wantedPieces) {
            binBits = Math.max(binBits, Math.min(mostBits, binBits == 0 ? guessBinBits() : binBits + 1));
            coarsen(binBits);
        }
        while (gathered.size > wantedPieces && binBits < mostBits) {
            coarsen(++binBits);
        }
        IntervalTable pieces = new IntervalTable(IntervalTable.BAR_COLUMNS);
        pieces.addAll(gathered);
        return new Sketch(pieces, binBits);
    }

    /** Goes by the median density of records, so that one long pause does not blur the rest. */
    private int guessBinBits() {
        long[] times = new long[SAMPLES + 1];
        Arrays.setAll(times, i -> gathered.begin((int) ((gathered.size - 1L) * i / SAMPLES)));
        Arrays.sort(times);
        long[] gaps = new long[SAMPLES];
        Arrays.setAll(gaps, i -> times[i + 1] - times[i]);
        Arrays.sort(gaps);
        double bins = (double) wantedPieces / rows / USUAL_PIECES_PER_BIN;
        return Math.max(1, log2((long) (gaps[SAMPLES / 2] / bins * SAMPLES)));
    }

    private static int log2(long number) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(number | 1);
    }

    private void coarsen(int binBits) {
        // A piece adds to two bins at most, or three if it holds exactly one whole, so the slots never fill up.
        slotBits = log2(gathered.size) + 3;
        slots = IntArrays.ensureCapacity(slots, 1 << slotBits, 0);
        Arrays.fill(slots, 0, 1 << slotBits, 0);
        moments = DoubleArrays.ensureCapacity(moments, layer.numeric() ? 2 * 3 * gathered.size : 0, 0);
        merged.size = 0;
        latestFilled = Integer.MAX_VALUE;
        long bin = 1L << binBits;
        for (int row = 0; row < gathered.size; row++) {
            long value = gathered.value(row);
            long begin = gathered.begin(row);
            long end = gathered.end(row);
            if (layer.isBlank(value) || begin == end) {
                continue;
            }
            int thread = gathered.thread(row) >> groupBits << groupBits;
            long firstBin = begin & -bin;
            long lastBin = (end - 1) & -bin;
            if (firstBin == lastBin) {
                fill(thread, firstBin, bin, value, gathered.filled(row));
                continue;
            }
            // Only a record, or a run cut from one, reaches over a bin's edge, and it fills all its length.
            long between = firstBin + bin;
            fill(thread, firstBin, bin, value, between - begin);
            fill(thread, lastBin, bin, value, end - lastBin);
            if (lastBin - between == bin) {
                fill(thread, between, bin, value, bin);
            } else if (lastBin > between) {
                append(thread, between, lastBin - between, value, lastBin - between);
            }
        }
        for (int row = 0; layer.numeric() && row < merged.size; row++) {
            merged.columns[IntervalTable.VALUE][row] = Layer.shadeOf(moments[2 * row] / merged.filled(row))
                    | Layer.shadeOf(moments[2 * row + 1] / merged.filled(row)) << Layer.RATE_SHIFT;
        }
        gathered.size = 0;
        gathered.addAll(merged);
    }

    private void fill(int thread, long begin, long bin, long value, long time) {
        // A thread's next record is mostly in the same bin, and amounts have one piece there.
        if (latestFilled < merged.size && addTo(latestFilled, thread, begin, value, time)) {
            return;
        }
        long name = layer.numeric() ? 0 : value;
        int slot = (int) ((((begin * GOLDEN_RATIO + name) * GOLDEN_RATIO + thread) * GOLDEN_RATIO) >>> -slotBits);
        for (; slots[slot] != 0; slot = (slot + 1) & ((1 << slotBits) - 1)) {
            if (addTo(slots[slot] - 1, thread, begin, value, time)) {
                return;
            }
        }
        latestFilled = merged.size;
        append(thread, begin, bin, value, time);
        slots[slot] = merged.size;
    }

    /** Returns whether the row is that of this thread, bin and value. */
    private boolean addTo(int row, int thread, long begin, long value, long time) {
        if (merged.begin(row) != begin
                || merged.thread(row) != thread
                || (!layer.numeric() && merged.value(row) != value)) {
            return false;
        }
        merged.columns[IntervalTable.UNFILLED][row] -= time;
        if (layer.numeric()) {
            weigh(row, value, time);
        }
        return true;
    }

    private void weigh(int row, long shades, long time) {
        moments[2 * row] += Layer.middleOf(shades & Layer.SHADE_MASK) * time;
        moments[2 * row + 1] += Layer.middleOf(shades >>> Layer.RATE_SHIFT) * time;
    }

    private void append(int thread, long begin, long length, long value, long time) {
        if (layer.numeric()) {
            moments[2 * merged.size] = 0;
            moments[2 * merged.size + 1] = 0;
            weigh(merged.size, value, time);
        }
        merged.add(thread, begin, length, value, length - time);
    }
}
