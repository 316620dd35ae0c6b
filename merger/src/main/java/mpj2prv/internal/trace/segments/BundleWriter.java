package mpj2prv.internal.trace.segments;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.Consumer;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;

/**
 * Encodes the records of one bundle after another. Those that come in order of time go straight into the bundle's main
 * segments. Those that step back wait in a series, and are sorted into late segments at the end.
 */
final class BundleWriter implements Fold {
    // The columns of a state or of one event. Those of a message are RecordBatch's, and then its flags.
    private static final int TIME = 0;
    private static final int THREAD = 1;
    private static final int CPU = 2;
    private static final int KIND = 3;
    private static final int END_OR_TYPE = 4;
    private static final int STATE_OR_VALUE = 5;
    private static final int FLAGS = RecordBatch.MESSAGE_WIDTH;

    private static final int MOST_THREADS_IN_ITEMS = 1 << Short.SIZE;

    private record Bundle(int index, int firstRow, int threadCount) implements TaskThreads {}

    private final TraceBuilder trace;
    private final SegmentWriter main;
    private final SegmentWriter messages;
    private final Series late;
    private final Series lateMessages;
    private final long[] row = new long[FLAGS + 1];
    private final LongArrayList fields = new LongArrayList();
    private Bundle bundle;
    private long latest;

    BundleWriter(TraceBuilder trace) {
        this.trace = trace;
        main = new SegmentWriter(trace.segments);
        messages = new SegmentWriter(trace.segments);
        late = new Series(trace.context.store(), BlockStore.Lifetime.BRIEF, STATE_OR_VALUE + 1, trace.bufferBytes);
        lateMessages = new Series(trace.context.store(), BlockStore.Lifetime.BRIEF, FLAGS + 1, trace.bufferBytes);
    }

    @Override
    public void accept(Records record) {
        // The writers of several bundles may share a cache line, so a field must not change with every record.
        long latestOfBatch = latest;
        while (record.next()) {
            if (bundle == null) {
                start(trace.bundles.previousSetBit(trace.header.taskOf(record.thread())));
            }
            long end = switch (record.kind()) {
                case Records.STATE -> addState(record);
                case Records.EVENTS -> addEvents(record);
                default -> addMessage(record);
            };
            latestOfBatch = Math.max(latestOfBatch, end);
        }
        latest = latestOfBatch;
    }

    private void start(int task) {
        int firstRow = trace.header.firstThreadOf(task);
        int endRow = trace.header.firstThreadOf(Trace.endOfBundle(trace.bundles, task, trace.share));
        bundle = new Bundle(task, firstRow, endRow - firstRow);

        main.start(bundle, Segment.Kind.MAIN, trace.bufferBytes);
        messages.start(bundle, Segment.Kind.MESSAGES, trace.bufferBytes);
    }

    /** Returns the record's latest time, as the methods for the other kinds do. */
    private long addState(Records record) {
        int thread = record.thread();
        long begin = record.time();
        long end = record.end();
        int state = record.state();
        trace.survey.addState(thread, begin, end, state);
        if (!main.accepts(begin)) {
            addLate(record, Records.STATE, end, state);
            addEventsSingly(record, 1);
        } else if (writeState(record.cpu(), thread, begin, end, state)) {
            main.moreEvents(record, 1);
        } else {
            addEventsSingly(record, 1);
        }
        trace.survey.addEvents(record, 1);
        return Math.max(begin, end);
    }

    private long addEvents(Records events) {
        long time = events.time();
        int thread = events.thread();

        trace.survey.addEvents(events, 0);
        if (main.accepts(time) && isUsual(events.cpu(), thread)) {
            main.events(thread - bundle.firstRow, time, events);
        } else {
            addEventsSingly(events, 0);
        }
        return time;
    }

    private void addEventsSingly(Records events, int first) {
        for (int event = first; event < events.events(); event++) {
            if (main.accepts(events.time())) {
                writeEvent(events.cpu(), events.thread(), events.time(), events.type(event), events.value(event));
            } else {
                addLate(events, Records.EVENTS, events.type(event), events.value(event));
            }
        }
    }

    private void addLate(Records record, int kind, long endOrType, long stateOrValue) {
        row[TIME] = record.time();
        row[THREAD] = record.thread();
        row[CPU] = record.cpu();
        row[KIND] = kind;
        row[END_OR_TYPE] = endOrType;
        row[STATE_OR_VALUE] = stateOrValue;
        late.add(row);
    }

    private long addMessage(Records record) {
        if (record.physicalReceive() < record.time()) {
            trace.backwardMessages.add(
                    record.flags(), trace.header.taskOf(record.thread()), trace.header.taskOf(record.receiver()));
        }
        RecordBatch.rowOf(record, row)[FLAGS] = record.flags() == 0 ? 0 : Item.NOT_MPI;
        if (messages.accepts(record.time())) {
            writeMessage(row);
        } else {
            lateMessages.add(row);
        }
        return record.latestTime();
    }

    /** Whether an item can name the thread, and the thread's row gives that CPU. */
    private boolean isUsual(long cpu, int thread) {
        return cpu == trace.places.cpuOf(thread) && thread - bundle.firstRow < MOST_THREADS_IN_ITEMS;
    }

    /** Returns whether the state's item is a usual one, which can take events too. */
    private boolean writeState(long cpu, int thread, long begin, long end, int state) {
        if (isUsual(cpu, thread) && state > 0 && state < Item.WIDE && end > begin) {
            main.state(thread - bundle.firstRow, begin, state, end);
            return true;
        }
        writeWideState(cpu, thread, begin, end, state);
        return false;
    }

    private void writeWideState(long cpu, int thread, long begin, long end, int state) {
        startFields(Records.STATE, cpu, thread, begin);
        fields.add(end);
        fields.add(Integer.toUnsignedLong(state));
        main.wide(begin, fields, 0);
    }

    private void writeEvent(long cpu, int thread, long time, int type, long value) {
        if (isUsual(cpu, thread)) {
            main.event(thread - bundle.firstRow, time, type, value, 0);
        } else {
            startFields(Records.EVENTS, cpu, thread, time);
            fields.add(Integer.toUnsignedLong(type));
            fields.add(value);
            main.wide(time, fields, 0);
        }
    }

    private void writeMessage(long[] line) {
        int sender = (int) line[RecordBatch.SENDER];
        int receiver = (int) line[RecordBatch.RECEIVER];
        if (isUsual(line[RecordBatch.SENDER_CPU], sender)
                && line[RecordBatch.RECEIVER_CPU] == trace.places.cpuOf(receiver)
                && line[RecordBatch.SIZE] >= 0
                && line[RecordBatch.TAG] >>> Integer.SIZE == 0) {
            messages.message(line, (long) sender - bundle.firstRow, 0, (int) line[FLAGS]);
            return;
        }
        startFields(Records.MESSAGE, line[RecordBatch.SENDER_CPU], sender, line[RecordBatch.LOGICAL_SEND]);
        fields.add(line[RecordBatch.PHYSICAL_SEND]);
        fields.add(line[RecordBatch.RECEIVER_CPU]);
        trace.places.addNumbers(receiver, fields);
        fields.addElements(fields.size(), line, RecordBatch.LOGICAL_RECEIVE, FLAGS - RecordBatch.LOGICAL_RECEIVE);
        messages.wide(line[RecordBatch.LOGICAL_SEND], fields, (int) line[FLAGS]);
    }

    private void startFields(int kind, long cpu, int thread, long time) {
        fields.clear();
        fields.add(kind);
        fields.add(cpu);
        trace.places.addNumbers(thread, fields);
        fields.add(time);
    }

    @Override
    public void finishTasks() {
        if (bundle == null) {
            return;
        }
        finish(main, late, Segment.Kind.LATE, line -> {
            if (line[KIND] == Records.STATE) {
                writeState(line[CPU], (int) line[THREAD], line[TIME], line[END_OR_TYPE], (int) line[STATE_OR_VALUE]);
            } else {
                writeEvent(line[CPU], (int) line[THREAD], line[TIME], (int) line[END_OR_TYPE], line[STATE_OR_VALUE]);
            }
        });
        finish(messages, lateMessages, Segment.Kind.LATE_MESSAGES, this::writeMessage);
        trace.latest.accumulate(latest);

        bundle = null;
    }

    private void finish(SegmentWriter writer, Series waiting, Segment.Kind lateKind, Consumer<long[]> write) {
        writer.finish();
        if (waiting.blocks().blocks() > 0) {
            writer.start(bundle, lateKind, trace.bufferBytes);
            waiting.drain(trace.context.budget().bytesPerWorker() / 2, rows -> rows.forEach(write));
            writer.finish();
        }
    }
}
