package mpj2prv.internal.trace;

/**
 * How a batch of records lies in an array. A record is one cell with flags, its line and its number of fields, then a
 * cell per field as in a Paraver file. Of a thread's three numbers only the last cell is used, and holds its index.
 */
public final class Cells {
    public static final int KIND = 1;
    public static final int CPU = 2;
    public static final int THREAD = 5;
    public static final int TIME = 6;
    public static final int END = 7;
    public static final int STATE_NUMBER = 8;
    public static final int PAIRS = 7;
    public static final int RECEIVER_CPU = 8;
    public static final int RECEIVER = 11;
    public static final int LOGICAL_RECEIVE = 12;
    public static final int PHYSICAL_RECEIVE = 13;
    public static final int SIZE = 14;
    public static final int TAG = 15;

    /** As a state's end: it lasts until its thread's next state. */
    public static final long OPEN_END = -1;

    public static final long ODD_FIELDS = 1L << 62;
    public static final long ONLY_LEAVES = 1L << 61;
    public static final long ONLY_ARRIVES = 1L << 60;
    public static final long NOT_MPI = 1L << 59;
    static final long FLAGS = ODD_FIELDS | ONLY_LEAVES | ONLY_ARRIVES | NOT_MPI;

    private Cells() {}
}
