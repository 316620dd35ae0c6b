package mpj2prv.internal.trace;

/** The fields of a Paraver line, counted from 1. A thread takes three, and the constant is that of the last. */
public final class LineFields {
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
    public static final int TAG = 15;

    private LineFields() {}

    /**
     * Turns the {@code count} fields after {@code record} into {@link Cells}, and returns how many those are. The last field of
     * each thread must hold its index by now.
     */
    public static int toCells(long[] cells, int record, int count) {
        long kind = cells[record + KIND];
        cells[record + Cells.THREAD_AND_KIND] = Cells.threadAndKind(cells[record + THREAD], kind);
        System.arraycopy(cells, record + TIME, cells, record + Cells.TIME, count + 1 - TIME);
        if (kind != Records.MESSAGE) {
            return count - (TIME - Cells.TIME);
        }
        int receiver = record + RECEIVER - (TIME - Cells.TIME);
        System.arraycopy(cells, receiver, cells, record + Cells.RECEIVER, TAG + 1 - RECEIVER);
        return Cells.TAG;
    }
}
