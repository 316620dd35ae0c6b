package mpj2prv.internal.trace;

import it.unimi.dsi.fastutil.longs.LongArrays;

/** Builds batches of records, and hands each to a fold when it is full. */
public final class RecordBatch implements RecordSink {
    // The columns of a message as a row.
    public static final int LOGICAL_SEND = 0;
    public static final int SENDER = 1;
    public static final int SENDER_CPU = 2;
    public static final int PHYSICAL_SEND = 3;
    public static final int RECEIVER = 4;
    public static final int RECEIVER_CPU = 5;
    public static final int LOGICAL_RECEIVE = 6;
    public static final int PHYSICAL_RECEIVE = 7;
    public static final int SIZE = 8;
    public static final int TAG = 9;
    public static final int MESSAGE_WIDTH = 10;

    /** A batch this size stays in the core's cache. */
    private static final int CELLS = 1 << 12;

    private final Fold fold;
    private long[] cells = new long[CELLS];
    private int filled;
    private int record;

    public RecordBatch(Fold fold) {
        this.fold = fold;
    }

    public static long[] rowOf(Records message, long[] row) {
        row[LOGICAL_SEND] = message.time();
        row[SENDER] = message.thread();
        row[SENDER_CPU] = message.cpu();
        row[PHYSICAL_SEND] = message.physicalSend();
        row[RECEIVER] = message.receiver();
        row[RECEIVER_CPU] = message.receiverCpu();
        row[LOGICAL_RECEIVE] = message.logicalReceive();
        row[PHYSICAL_RECEIVE] = message.physicalReceive();
        row[SIZE] = message.size();
        row[TAG] = message.tag();
        return row;
    }

    private void begin(int kind, long cpu, long thread, long time, int fields) {
        makeRoom(1 + fields);
        record = filled;
        cells[record] = fields;
        cells[record + Cells.THREAD_AND_KIND] = Cells.threadAndKind(thread, kind);
        cells[record + Cells.CPU] = cpu;

        cells[record + Cells.TIME] = time;
        filled += 1 + fields;
    }

    private void makeRoom(int more) {
        if (filled + more > CELLS) {
            flush();
            cells = LongArrays.grow(cells, more, 0);
        }
    }

    @Override
    public void state(long cpu, int thread, long begin, long end, int state) {
        begin(Records.STATE, cpu, thread, begin, Cells.STATE_NUMBER);
        cells[record + Cells.END] = end;
        cells[record + Cells.STATE_NUMBER] = state;
    }

    /** Events that follow each other on one thread at one time share a record. */
    @Override
    public void event(long cpu, int thread, long time, int type, long value) {
        if (filled == 0
                || filled + 2 > CELLS
                || cells[record + Cells.THREAD_AND_KIND] != Cells.threadAndKind(thread, Records.EVENTS)
                || cells[record + Cells.TIME] != time
                || cells[record + Cells.CPU] != cpu) {
            beginEvents(cpu, thread, time, 1);
        }
        cells[filled++] = type;
        cells[filled++] = value;
        cells[record] += 2;
    }

    @Override
    public void events(long cpu, int thread, long time, long[] pairs, int count) {
        beginEvents(cpu, thread, time, count);
        System.arraycopy(pairs, 0, cells, filled, 2 * count);
        filled += 2 * count;
        cells[record] += 2L * count;
    }

    private void beginEvents(long cpu, int thread, long time, int count) {
        makeRoom(Cells.PAIRS + 2 * count);
        begin(Records.EVENTS, cpu, thread, time, Cells.TIME);
    }

    @Override
    public void message(long[] row, long flags) {
        begin(Records.MESSAGE, row[SENDER_CPU], row[SENDER], row[LOGICAL_SEND], Cells.TAG);
        cells[record] |= flags;
        cells[record + Cells.END] = row[PHYSICAL_SEND];
        cells[record + Cells.RECEIVER_CPU] = row[RECEIVER_CPU];
        cells[record + Cells.RECEIVER] = row[RECEIVER];
        cells[record + Cells.LOGICAL_RECEIVE] = row[LOGICAL_RECEIVE];
        cells[record + Cells.PHYSICAL_RECEIVE] = row[PHYSICAL_RECEIVE];
        cells[record + Cells.SIZE] = row[SIZE];
        cells[record + Cells.TAG] = row[TAG];
    }

    public void flush() {
        if (filled > 0) {
            int limit = filled;
            filled = 0;
            fold.accept(new Records(cells, 0, limit, 0));
        }
    }

    /** Hands on what is left, and tells the fold that its tasks so far are complete. */
    @Override
    public void finishTasks() {
        flush();
        fold.finishTasks();
    }
}
