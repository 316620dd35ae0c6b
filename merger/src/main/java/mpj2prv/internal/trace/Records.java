package mpj2prv.internal.trace;

import java.util.Arrays;

/**
 * A cursor over one batch of records, valid only during the call that received it. Times are nanoseconds and threads
 * are indexes of the {@link Header}.
 */
public final class Records {
    public static final int STATE = 1;
    public static final int EVENTS = 2;
    public static final int MESSAGE = 3;
    /** No time is later (73 years), so sums and differences of two cannot overflow. */
    public static final long MAX_TIME = 1L << 61;

    final long[] cells;
    private final int limit;
    private final long linesBefore;

    int at;
    int following;

    /** The records from cell {@code from} up to {@code limit}, laid out as {@link Cells} says. */
    public Records(long[] cells, int from, int limit, long linesBefore) {
        this.cells = cells;
        this.limit = limit;
        this.linesBefore = linesBefore;
        following = from;
    }

    public boolean next() {
        if (following == limit) {
            return false;
        }
        at = following;
        following += 1 + (int) cells[at];
        return true;
    }

    /** A batch of the current record alone, which stays valid. A state in it ends at {@link #setEnd}. */
    public Records copy() {
        return new Records(Arrays.copyOfRange(cells, at, following), 0, following - at, linesBefore);
    }

    /** For a copy of a state that has not been read yet. */
    public void setEnd(long end) {
        cells[Cells.END] = end;
    }

    /** {@link #STATE}, {@link #EVENTS} or {@link #MESSAGE}. */
    public int kind() {
        return (int) cells[at + Cells.THREAD_AND_KIND];
    }

    /** The record's line in the file, counted from 1. It is 0 for a record of a stored trace. */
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

    /** Whether a line with these {@link #flags} is an MPI message between two tasks, as far as is known. A trace file does not tell what a line is, but those to a GPU or between OpenMP tasks stay within a task. A run also tells which lines the program drew itself. */
    public static boolean isMpiBetweenTasks(long flags, int sendingTask, int receivingTask) {
        return (flags & Cells.NOT_MPI) == 0 && sendingTask != receivingTask;
    }

    /** The message's flags that a copy of it must keep. See {@link Cells}. */
    public long flags() {
        return cells[at] & Cells.NOT_MPI;
    }

    /** The latest of the record's times. */
    public long latestTime() {
        return kind() == EVENTS
                ? time()
                : kind() == STATE
                        ? Math.max(time(), end())
                        : Math.max(Math.max(time(), physicalSend()), Math.max(logicalReceive(), physicalReceive()));
    }

    /** Whether the line had empty fields, which count as 0, or more than its kind has. */
    public boolean hasOddFields() {
        return (cells[at] & Cells.ODD_FIELDS) != 0;
    }

    /** The CPU, counted from 1 as in the file, or 0 if it is unknown. */
    public long cpu() {
        return cells[at + Cells.CPU];
    }

    /** The record's thread. For a message, that is the sender. */
    public int thread() {
        return Cells.threadOf(cells, at);
    }

    /** A state's begin, the events' time, or a message's logical send. */
    public long time() {
        return cells[at + Cells.TIME];
    }

    /** A state's end. A faulty trace may put it before the begin. */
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

    /** A message's size as in the file. Extrae keeps 32 bits, so sizes from 2 GiB are negative. */
    public long size() {
        return cells[at + Cells.SIZE];
    }

    /** A message's size in bytes, with negative sizes read as unsigned. */
    public long bytes() {
        return size() < 0 ? size() & 0xFFFF_FFFFL : size();
    }

    public long tag() {
        return cells[at + Cells.TAG];
    }
}
