package mpj2prv.internal.trace;

import java.util.function.LongSupplier;

/**
 * A cursor over one batch of records, valid only during the call that received it. Times are nanoseconds and threads
 * are indexes of the {@link Header}.
 *
 */
public final class Records {
    public static final int STATE = 1;
    public static final int EVENTS = 2;
    public static final int MESSAGE = 3;
    /** No time is later (73 years), so sums and differences of two cannot overflow. */
    public static final long MAX_TIME = 1L << 61;

    /** Hears of each line of a file that is no valid record, in its turn. */
    public interface Faults {
        /** {@code number} counts those of the batch. */
        void malformed(long line, int number);
    }

    final long[] cells;
    private final int limit;
    private final long linesBefore;
    private final Faults faults;
    private final LongSupplier openEnds;
    private int faultsMet;
    int at;
    int following;

    /** {@code cells} are laid out as {@link Cells} says. {@code openEnds} gives the end of each state that has none. */
    public Records(long[] cells, int limit, long linesBefore, Faults faults, LongSupplier openEnds) {
        this.cells = cells;
        this.limit = limit;
        this.linesBefore = linesBefore;
        this.faults = faults;
        this.openEnds = openEnds;
    }

    public boolean next() {
        while (following < limit) {
            at = following;
            following += 1 + (int) cells[at];
            if (kind() != Cells.MALFORMED) {
                if (end() == Cells.OPEN_END && kind() == STATE) {
                    cells[at + Cells.END] = openEnds.getAsLong();
                }
                return true;
            }
            faults.malformed(line(), faultsMet++);
        }
        return false;
    }

    /** {@link #STATE}, {@link #EVENTS} or {@link #MESSAGE}. */
    public int kind() {
        return (int) cells[at + Cells.KIND];
    }

    /** A second cursor over the batch, once this one has reached the end. It passes over the faults. */
    public Records again() {
        return new Records(cells, limit, linesBefore, (line, number) -> {}, openEnds);
    }

    /** In the trace's file, counted from 1; or 0 for a record that was merged or edited, and so has no line. */
    public long line() {
        return linesBefore + ((cells[at] & ~Cells.FLAGS) >>> Integer.SIZE);
    }

    /** Whether this fold has the message's sender. */
    public boolean leavesHere() {
        return (cells[at] & Cells.ONLY_ARRIVES) == 0;
    }

    /** Whether this fold has the message's receiver. */
    public boolean arrivesHere() {
        return (cells[at] & Cells.ONLY_LEAVES) == 0;
    }

    /** Whether the line had empty fields, which count as 0, or more than its kind has. */
    public boolean hasOddFields() {
        return (cells[at] & Cells.ODD_FIELDS) != 0;
    }

    /** As in the file: from 1, or 0 for unknown. */
    public long cpu() {
        return cells[at + Cells.CPU];
    }

    /** For a message, the sender. */
    public int thread() {
        return (int) cells[at + Cells.THREAD];
    }

    /** A state's begin, the events' time, or a message's logical send. */
    public long time() {
        return cells[at + Cells.TIME];
    }

    /** Of a state. A faulty trace may put it before the begin. */
    public long end() {
        return cells[at + Cells.END];
    }

    public int state() {
        return (int) cells[at + Cells.STATE_NUMBER];
    }

    /** How many events share this line. */
    public int events() {
        return (following - at - Cells.PAIRS) >> 1;
    }

    public int type(int event) {
        return (int) cells[at + Cells.PAIRS + 2 * event];
    }

    /** All 64 bits; Extrae writes them unsigned. */
    public long value(int event) {
        return cells[at + Cells.PAIRS + 2 * event + 1];
    }

    public long physicalSend() {
        return cells[at + Cells.END];
    }

    public long receiverCpu() {
        return cells[at + Cells.RECEIVER_CPU];
    }

    public int receiver() {
        return (int) cells[at + Cells.RECEIVER];
    }

    public long logicalReceive() {
        return cells[at + Cells.LOGICAL_RECEIVE];
    }

    public long physicalReceive() {
        return cells[at + Cells.PHYSICAL_RECEIVE];
    }

    /** As in the file, where Extrae's 32 bits make 2 GiB and more negative. */
    public long size() {
        return cells[at + Cells.SIZE];
    }

    /** The size in bytes, with that undone. */
    public long bytes() {
        return size() < 0 ? size() & 0xFFFF_FFFFL : size();
    }

    public long tag() {
        return cells[at + Cells.TAG];
    }
}
