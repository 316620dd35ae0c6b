package mpj2prv.internal.trace;

/**
 * How a batch of records lies in an array. A record's first cell has its flags, its line and the number of cells that follow.
 * Those are few, since the records of a trace file travel from core to core in this form.
 */
public final class Cells {
    /** The thread's index above 32 bits with the kind. */
    public static final int THREAD_AND_KIND = 1;

    public static final int CPU = 2;
    public static final int TIME = 3;
    public static final int END = 4;
    public static final int STATE_NUMBER = 5;

    /** Where the types and values of events begin. For a {@code TraceBuilder} alone, a state may be joined by events of its place and time. Its end and its number then take the room of the first pair. */
    public static final int PAIRS = 4;

    public static final int RECEIVER_CPU = 5;
    public static final int RECEIVER = 6;
    public static final int LOGICAL_RECEIVE = 7;
    public static final int PHYSICAL_RECEIVE = 8;
    public static final int SIZE = 9;
    public static final int TAG = 10;

    /** As a state's end: it lasts until its thread's next state. */
    public static final long OPEN_END = -1;

    public static final long ODD_FIELDS = 1L << 62;
    public static final long ONLY_LEAVES = 1L << 61;
    public static final long ONLY_ARRIVES = 1L << 60;
    public static final long NOT_MPI = 1L << 59;
    static final long FLAGS = ODD_FIELDS | ONLY_LEAVES | ONLY_ARRIVES | NOT_MPI;

    private Cells() {}

    public static long threadAndKind(long thread, long kind) {
        return thread << Integer.SIZE | kind;
    }

    /** Of the record that begins at that cell. */
    public static int threadOf(long[] cells, int record) {
        return (int) (cells[record + THREAD_AND_KIND] >>> Integer.SIZE);
    }
}
