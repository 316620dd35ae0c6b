package mpj2prv.internal.formats.paraver.write;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import mpj2prv.internal.runtime.base.Bytes;
import mpj2prv.internal.runtime.base.PerWorker;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.MergedTrace;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Renumbering;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.segments.Ids;
import mpj2prv.internal.trace.segments.Item;
import mpj2prv.internal.trace.segments.Places;
import mpj2prv.internal.trace.segments.RankSegments;
import mpj2prv.internal.trace.segments.Segment;
import mpj2prv.internal.trace.segments.SegmentWriter;
import mpj2prv.internal.trace.segments.StoredTrace;
import mpj2prv.internal.trace.segments.TaskThreads;
import mpj2prv.internal.trace.segments.TypeSlots;

/** Turns any merged trace into segments of finished lines, which are then sorted into the file as a merge's segments are. */
public final class TaskLines {
    // The columns of a state or an event, which has its type and value in the last two.
    private static final int TIME = 0;
    private static final int KIND = 1;
    private static final int THREAD = 2;
    private static final int CPU = 3;
    private static final int END = 4;
    private static final int STATE = 5;
    private static final int WIDTH = 6;

    private static final int LONGEST_EVENT = ":4294967295:18446744073709551615\n".length();
    private static final int LONGEST_LINE = Item.MAX_BYTES - Item.HEADER_BYTES;
    /** About what a line takes for each byte of its packed row. */
    private static final int TEXT_PER_ROW_BYTE = 4;

    /** One task's records. Those that step back in time are kept apart, so that only they need sorting. */
    private final class TaskRecords implements TaskThreads {
        final int index;
        final Series inOrder = newSeries(WIDTH);
        final Series late = newSeries(WIDTH);
        final Series messages = newSeries(RecordBatch.MESSAGE_WIDTH);

        TaskRecords(int index) {
            this.index = index;
        }

        @Override
        public int index() {
            return index;
        }

        /** A line of text needs no row. */
        @Override
        public int firstRow() {
            return 0;
        }

        @Override
        public int threadCount() {
            return header.threadsOf(index);
        }
    }

    private final RankContext context;
    private final Header header;
    private final TaskShare share;
    private final TaskRecords[] tasks;
    private final int blockBytes;

    private TaskLines(RankContext context, MergedTrace trace) {
        this.context = context;
        header = trace.definitions().header();
        share = trace.share();
        tasks = new TaskRecords[header.tasks()];
        blockBytes = Series.blockBytes(context.budget(), 3L * tasks.length / share.ranks());
    }

    /** All ranks call this together. */
    public static TaskLines collect(RankContext context, MergedTrace trace) {
        TaskLines lines = new TaskLines(context, trace);
        trace.dealByTask(Needs.EACH_RECORD_ONCE, () -> {
            long[] row = new long[RecordBatch.MESSAGE_WIDTH];
            return (Consumer<Records>) records -> lines.add(records, row);
        });
        return lines;
    }

    private Series newSeries(int width) {
        return new Series(context.store(), BlockStore.Lifetime.UNTIL_MATCHED, width, blockBytes);
    }

    private void add(Records record, long[] row) {
        while (record.next()) {
            if (!record.leavesHere()) {
                continue;
            }
            int index = header.taskOf(record.thread());
            TaskRecords task = tasks[index] == null ? new TaskRecords(index) : tasks[index];
            tasks[index] = task;
            Series series = task.inOrder.accepts(record.time()) ? task.inOrder : task.late;
            row[TIME] = record.time();
            row[KIND] = record.kind();
            row[THREAD] = record.thread();
            row[CPU] = record.cpu();
            if (record.kind() == Records.MESSAGE) {
                task.messages.add(RecordBatch.rowOf(record, row));
            } else if (record.kind() == Records.STATE) {
                row[END] = record.end() - record.time();
                row[STATE] = Integer.toUnsignedLong(record.state());
                series.add(row);
            } else {
                for (int event = 0; event < record.events(); event++) {
                    row[END] = Integer.toUnsignedLong(record.type(event));
                    row[STATE] = record.value(event);
                    series.add(row);
                }
            }
        }
    }

    /** All ranks call this together. */
    public StoredTrace format(Renumbering numbers) {
        List<TaskRecords> own = Arrays.stream(tasks).filter(Objects::nonNull).toList();
        long bytes = own.stream()
                .mapToLong(task -> task.inOrder.bytes() + task.late.bytes() + task.messages.bytes())
                .sum();
        RankSegments segments = new RankSegments(
                context, share, task -> 1, TEXT_PER_ROW_BYTE * context.ranks().sum(bytes), new TypeSlots(IntList.of()));
        PerWorker<Formatter> formatters = new PerWorker<>(context.workers(), () -> new Formatter(segments, numbers));
        context.workers()
                .forEach(own.size(), (worker, index) -> formatters.of(worker).format(own.get(index)));
        return new StoredTrace(numbers.header(), segments, new Places(0), new Ids());
    }

    private final class Formatter {
        private final SegmentWriter writer;
        private final Renumbering numbers;
        private final byte[] line = new byte[Item.MAX_BYTES + Bytes.SLACK];
        /** The row of the line's first event, while more may join it. */
        private final long[] open = new long[WIDTH];

        private int length;

        Formatter(RankSegments segments, Renumbering numbers) {
            writer = new SegmentWriter(segments);
            this.numbers = numbers;
        }

        void format(TaskRecords task) {
            format(task, Segment.Kind.MAIN, task.inOrder);
            format(task, Segment.Kind.LATE, task.late);
            format(task, Segment.Kind.MESSAGES, task.messages);
        }

        private void format(TaskRecords task, Segment.Kind kind, Series series) {
            writer.start(task, kind);
            series.drain(context.budget().bytesPerWorker() / 2, rows -> {
                for (long[] row; (row = rows.next()) != null; ) {
                    if (kind == Segment.Kind.MESSAGES) {
                        message(row);
                    } else {
                        stateOrEvent(row);
                    }
                }
            });
            endLine();
            writer.finish();
        }

        private void stateOrEvent(long[] row) {
            boolean isState = row[KIND] == Records.STATE;
            if (length == 0
                    || isState
                    || length > LONGEST_LINE - LONGEST_EVENT
                    || !Arrays.equals(row, 0, END, open, 0, END)) {
                startLine(row[KIND], row[TIME], row[CPU], row[THREAD]);
                System.arraycopy(row, 0, open, 0, WIDTH);
            }
            put(isState ? row[TIME] + row[END] : row[END]);
            put(row[STATE]);
        }

        private void message(long[] row) {
            startLine(
                    Records.MESSAGE,
                    row[RecordBatch.LOGICAL_SEND],
                    row[RecordBatch.SENDER_CPU],
                    row[RecordBatch.SENDER]);
            put(row[RecordBatch.PHYSICAL_SEND]);
            putPlace(row[RecordBatch.RECEIVER_CPU], row[RecordBatch.RECEIVER]);
            put(row[RecordBatch.LOGICAL_RECEIVE]);
            put(row[RecordBatch.PHYSICAL_RECEIVE]);
            putSigned(row[RecordBatch.SIZE]);
            putSigned(row[RecordBatch.TAG]);
        }

        private void startLine(long kind, long time, long cpu, long thread) {
            endLine();
            open[TIME] = time;
            line[length++] = (byte) ('0' + kind);
            putPlace(cpu, thread);
            put(time);
        }

        private void putPlace(long cpu, long oldThread) {
            Header kept = numbers.header();
            int thread = numbers.thread((int) oldThread);
            int task = kept.taskOf(thread);
            int application = kept.applicationOf(task);
            putSigned(numbers.cpu(cpu));
            put(application + 1L);
            put(task - kept.firstTaskOf(application) + 1L);
            put(thread - kept.firstThreadOf(task) + 1L);
        }

        private void put(long value) {
            line[length] = ':';
            length = (int) Digits.put(line, length + 1L, value);
        }

        private void putSigned(long value) {
            line[length++] = ':';
            line[length] = '-';
            length = (int) Digits.put(line, length + (value < 0 ? 1L : 0), Math.abs(value));
        }

        private void endLine() {
            if (length > 0) {
                line[length] = '\n';
                writer.text(open[TIME], line, length + 1);
                length = 0;
            }
        }
    }
}
