package mpj2prv.internal.cfg.evaluate;

import java.util.Iterator;
import java.util.List;
import mpj2prv.internal.cfg.semantic.Timeline;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.TupleReader;
import mpj2prv.internal.runtime.store.TupleWriter;
import mpj2prv.internal.runtime.store.Tuples;

/** A timeline that has been written to the store: for each interval its begin and its value. */
public final class StoredTimeline extends Timeline {
    private static final int WIDTH = 2;
    private static final int BLOCK_BYTES = 1 << 14;

    private final Iterator<Chain> parts;
    private final long lastEnd;
    private Tuples tuples = () -> null;
    private long[] following;

    /** The parts follow each other in time, and hold at least one interval. */
    public StoredTimeline(List<Chain> parts, long lastEnd) {
        this.parts = parts.iterator();
        this.lastEnd = lastEnd;
        lookAhead();
        next();
    }

    @Override
    public void next() {
        begin = following[0];
        value = unpacked(following[1]);
        lookAhead();
        end = following == null ? lastEnd : following[0];
    }

    private void lookAhead() {
        while ((following = tuples.next()) == null && parts.hasNext()) {
            tuples = new TupleReader(parts.next(), WIDTH);
        }
    }

    /** A round number has its zeros at the low end, whereas tuples save those at the high end. */
    static long packed(double value) {
        return Long.reverseBytes(Double.doubleToRawLongBits(value));
    }

    static double unpacked(long cell) {
        return Double.longBitsToDouble(Long.reverseBytes(cell));
    }

    /** Writes the intervals of one part. */
    static final class Writer {
        private final TupleWriter out;
        private final long[] tuple = new long[WIDTH];

        Writer(Chain part, int blockBytes) {
            out = new TupleWriter(part, WIDTH, Math.min(BLOCK_BYTES, blockBytes));
        }

        void add(long begin, double value) {
            tuple[0] = begin;
            tuple[1] = packed(value);
            out.add(tuple);
        }

        void finish() {
            out.flush();
        }
    }

    /** Writes a whole timeline. */
    public static void write(Timeline timeline, long traceEnd, Chain out) {
        Writer writer = new Writer(out, BLOCK_BYTES);
        for (; ; timeline.next()) {
            writer.add(timeline.begin, timeline.value);
            if (timeline.end >= traceEnd) {
                break;
            }
        }
        writer.finish();
    }
}
