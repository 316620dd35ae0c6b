package mpj2prv.internal.verify;

import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Records;

/**
 * A trace's records as rows, in an order that does not depend on how the file lists them. Only one thread's events of
 * one type and time keep the file's order, since that order has a meaning.
 */
final class SortedRecords {
    // Every row begins with these three columns and ends with its line.
    static final int TIME = 0;
    static final int THREAD = 1;
    static final int CPU = 2;

    static final int END = 3;
    static final int STATE = 4;

    static final int TYPE = 3;
    static final int VALUE = 4;

    static final int RECEIVER = 3;
    static final int RECEIVER_CPU = 4;
    static final int PHYSICAL_SEND = 5;
    static final int LOGICAL_RECEIVE = 6;
    static final int PHYSICAL_RECEIVE = 7;
    static final int SIZE = 8;
    static final int TAG = 9;

    /** The rows of one kind of record, sorted by their first {@code keys} columns. */
    static final class Table {
        final int keys;
        private final long[] row;
        private final TupleSorter sorter;

        Table(BlockStore store, int keys, int columns, int memoryBytes) {
            this.keys = keys;
            row = new long[columns + 1];
            sorter = new TupleSorter(store, row.length, keys, memoryBytes);
        }

        Tuples sorted() {
            return sorter.sorted();
        }
    }

    private final Table states;
    private final Table events;
    private final Table messages;
    private final int[] threadIds;

    /** {@code threadIds} says what to put in the rows for each thread of the trace. */
    SortedRecords(int[] threadIds, BlockStore store, int memoryBytes) {
        this.threadIds = threadIds;
        states = new Table(store, STATE + 1, STATE + 1, memoryBytes / 3);
        events = new Table(store, TYPE + 1, VALUE + 1, memoryBytes / 3);
        messages = new Table(store, TAG + 1, TAG + 1, memoryBytes / 3);
    }

    Table table(Aspect kind) {
        return kind == Aspect.STATES ? states : kind == Aspect.EVENTS ? events : messages;
    }

    void visit(Records record) {
        while (record.next()) {
            switch (record.kind()) {
                case Records.STATE -> addState(record);
                case Records.MESSAGE -> addMessage(record);
                default -> addEvents(record);
            }
        }
    }

    private void addState(Records record) {
        long[] row = start(states, record);
        row[END] = record.end();
        row[STATE] = record.state();
        states.sorter.add(row);
    }

    private void addEvents(Records record) {
        long[] row = start(events, record);
        for (int event = 0; event < record.events(); event++) {
            row[TYPE] = record.type(event);
            row[VALUE] = record.value(event);
            events.sorter.add(row);
        }
    }

    private void addMessage(Records record) {
        long[] row = start(messages, record);
        row[RECEIVER] = threadIds[record.receiver()];
        row[RECEIVER_CPU] = record.receiverCpu();
        row[PHYSICAL_SEND] = record.physicalSend();
        row[LOGICAL_RECEIVE] = record.logicalReceive();
        row[PHYSICAL_RECEIVE] = record.physicalReceive();
        row[SIZE] = record.size();
        row[TAG] = record.tag();
        messages.sorter.add(row);
    }

    private long[] start(Table table, Records record) {
        long[] row = table.row;
        row[TIME] = record.time();
        row[THREAD] = threadIds[record.thread()];
        row[CPU] = record.cpu();
        row[row.length - 1] = record.line();
        return row;
    }
}
