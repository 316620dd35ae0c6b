package mpj2prv.internal.paraver;

import java.util.Iterator;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * A cursor over one batch of records, valid only during the call that received it. Times are nanoseconds and threads
 * are indexes of the {@link Header}.
 *
 * <pre>{@code
 * trace.read(threads, records -> {
 *     while (records.next()) {
 *         if (records.kind() == Records.STATE) { ... records.thread(), records.time(), records.end() ... }
 *     }
 * });
 * }</pre>
 */
public final class Records {
    public static final int STATE = 1;
    public static final int EVENTS = 2;
    public static final int MESSAGE = 3;
    /** No time is later (73 years), so sums and differences of two cannot overflow. */
    public static final long MAX_TIME = 1L << 61;

    static final int MALFORMED = 0;
    /** An old form of collective calls, which Paraver skips. */
    static final int COLLECTIVE = 4;
    /** As a state's end: it lasts until its thread's next state. */
    static final long OPEN_END = -1;
    /** In a record's first cell. */
    static final long ODD_FIELDS = 1L << 62;

    // A record is one cell with its line and its number of fields, then a cell per field as in the file.
    static final int KIND = 1;
    static final int CPU = 2;
    static final int THREAD = 5;
    static final int TIME = 6;
    static final int END = 7;
    static final int STATE_NUMBER = 8;
    static final int PAIRS = 7;
    static final int RECEIVER_CPU = 8;
    static final int RECEIVER = 11;
    static final int LOGICAL_RECEIVE = 12;
    static final int PHYSICAL_RECEIVE = 13;
    static final int SIZE = 14;
    static final int TAG = 15;

    private final long[] cells;
    private final int limit;
    private final long linesBefore;
    private final Iterator<String> causes;
    private final Trace.Faults faults;
    private final LongSupplier openEnds;
    private int at;
    private int following;

    Records(
            long[] cells,
            int limit,
            long linesBefore,
            List<String> causes,
            Trace.Faults faults,
            LongSupplier openEnds) {
        this.openEnds = openEnds;
        this.cells = cells;
        this.limit = limit;
        this.linesBefore = linesBefore;
        this.causes = causes.iterator();
        this.faults = faults;
    }

    public boolean next() {
        while (following < limit) {
            at = following;
            following += 1 + (int) cells[at];
            if (kind() != MALFORMED) {
                if (end() == OPEN_END && kind() == STATE) {
                    cells[at + END] = openEnds.getAsLong();
                }
                return true;
            }
            faults.malformed(line(), causes.next());
        }
        return false;
    }

    /** {@link #STATE}, {@link #EVENTS} or {@link #MESSAGE}. */
    public int kind() {
        return (int) cells[at + KIND];
    }

    /** Counted from 1. */
    public long line() {
        return linesBefore + ((cells[at] & ~ODD_FIELDS) >>> Integer.SIZE);
    }

    /** Whether the line had empty fields, which count as 0, or more than its kind has. */
    public boolean hasOddFields() {
        return (cells[at] & ODD_FIELDS) != 0;
    }

    /** As in the file: from 1, or 0 for unknown. */
    public long cpu() {
        return cells[at + CPU];
    }

    /** For a message, the sender. */
    public int thread() {
        return (int) cells[at + THREAD];
    }

    /** A state's begin, the events' time, or a message's logical send. */
    public long time() {
        return cells[at + TIME];
    }

    /** Of a state. A faulty trace may put it before the begin. */
    public long end() {
        return cells[at + END];
    }

    public int state() {
        return (int) cells[at + STATE_NUMBER];
    }

    /** How many events share this line. */
    public int events() {
        return (following - at - PAIRS) >> 1;
    }

    public int type(int event) {
        return (int) cells[at + PAIRS + 2 * event];
    }

    /** All 64 bits; Extrae writes them unsigned. */
    public long value(int event) {
        return cells[at + PAIRS + 2 * event + 1];
    }

    public long physicalSend() {
        return cells[at + END];
    }

    public long receiverCpu() {
        return cells[at + RECEIVER_CPU];
    }

    public int receiver() {
        return (int) cells[at + RECEIVER];
    }

    public long logicalReceive() {
        return cells[at + LOGICAL_RECEIVE];
    }

    public long physicalReceive() {
        return cells[at + PHYSICAL_RECEIVE];
    }

    /** As in the file, where Extrae's 32 bits make 2 GiB and more negative. */
    public long size() {
        return cells[at + SIZE];
    }

    /** The size in bytes, with that undone. */
    public long bytes() {
        return size() < 0 ? size() & 0xFFFF_FFFFL : size();
    }

    public long tag() {
        return cells[at + TAG];
    }
}
