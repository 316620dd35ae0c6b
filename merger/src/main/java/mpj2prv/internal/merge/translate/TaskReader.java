package mpj2prv.internal.merge.translate;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import mpj2prv.internal.formats.extrae.FileSource;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.formats.extrae.RecordSource;
import mpj2prv.internal.formats.extrae.RecordTypes;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.threads.Budget;

/** Visits the records of a task's threads, merged by time. */
final class TaskReader implements AutoCloseable {
    /** Reads of this size stay in the core's cache between the kernel's copy and their use. */
    static final int READ_BYTES = 1 << 17;

    /** A step is long enough for putting the streams in order to cost nothing. */
    private static final int STEP_RECORDS_PER_STREAM = 64;

    private static final int LEAST_STEP_RECORDS = 4096;

    private final MergeJob job;
    private final Task task;
    private final Losses losses;
    private final IntFunction<ByteBuffer> buffers;

    private final int bytesPerFile;
    private final int readBytes;

    private final List<RecordStream> opened = new ArrayList<>();

    TaskReader(MergeJob job, Task task, int readBytes, Losses losses, IntFunction<ByteBuffer> buffers) {
        this.job = job;
        this.task = task;
        this.losses = losses;
        this.buffers = buffers;
        bytesPerFile = job.budget().bytesPerWorker() / 4 / Math.max(1, task.fileCount());
        this.readBytes = readBytes;
    }

    void open() {
        for (int position = 0; position < task.listOrder().size(); position++) {
            open(task.listOrder().getInt(position), position);
        }
    }

    /** Also those that have ended. */
    List<RecordStream> streams() {
        return opened;
    }

    /** By the task's own clock, when the next record comes; {@link Long#MAX_VALUE} after the last. */
    long nextTime() {
        long time = Long.MAX_VALUE;
        for (RecordStream stream : opened) {
            time = stream.ended ? time : Math.min(time, stream.latest);
        }
        return time;
    }

    /** Visits the next few thousand records of all streams. */
    void step(RecordVisitor visitor) {
        read(opened, Long.MAX_VALUE, Math.max(LEAST_STEP_RECORDS, STEP_RECORDS_PER_STREAM * opened.size()), visitor);
    }

    /** Visits at most so many records of these streams, as far as they come before that time. */
    void read(List<RecordStream> streams, long until, long most, RecordVisitor visitor) {
        PriorityQueue<RecordStream> waiting = inOrder(streams);
        for (long left = most; left > 0 && !waiting.isEmpty() && waiting.peek().latest < until; ) {
            RecordStream stream = waiting.poll();
            if (stream.mustSplit()) {
                split(stream, waiting);
                continue;
            }
            left = drain(stream, waiting.isEmpty() ? until : Math.min(until, waiting.peek().latest), left, visitor);
            if (!stream.ended) {
                waiting.add(stream);
            }
        }
    }

    private static PriorityQueue<RecordStream> inOrder(List<RecordStream> streams) {
        PriorityQueue<RecordStream> waiting = new PriorityQueue<>(streams.size() + 1);
        for (RecordStream stream : streams) {
            if (!stream.ended) {
                waiting.add(stream);
            }
        }
        return waiting;
    }

    /** Reads on until another stream's turn may have come. Returns how many records are left of {@code most}. */
    private long drain(RecordStream stream, long until, long most, RecordVisitor visitor) {
        long left = most;
        do {
            visitor.visit(stream.thread, stream.record);
            left--;
        } while (advance(stream) && left > 0 && stream.latest < until && !stream.mustSplit());
        return left;
    }

    /** Goes through all that is left, but visits only the records that still matter once a cut has ended. */
    void skim(Supplier<EntryIndex> entries, RecordVisitor visitor) {
        PriorityQueue<RecordStream> waiting = inOrder(opened);
        for (RecordStream stream; (stream = waiting.poll()) != null; ) {
            if (!entries.get().needlessAfterCut.test(stream.record.type())) {
                visitor.visit(stream.thread, stream.record);
            }
            if (stream.nextAfterCut(entries.get())) {
                waiting.add(stream);
            } else {
                reportDamage(stream);
            }
        }
    }

    @Override
    public void close() {
        for (RecordStream stream : opened) {
            stream.record.close();
        }
    }

    private void split(RecordStream stream, PriorityQueue<RecordStream> waiting) {
        boolean atBurst = RecordTypes.isBurst(stream.record.type());
        long here = stream.record.offset() / stream.file.format().recordBytes();
        stream.takes = atBurst ? RecordStream.Takes.BURSTS : RecordStream.Takes.OTHERS;
        waiting.add(stream);
        RecordStream.Takes rest = atBurst ? RecordStream.Takes.OTHERS : RecordStream.Takes.BURSTS;
        RecordStream other = add(stream.thread, stream.file, new FileSource(stream.file, here), stream.rank, rest);
        if (!other.ended) {
            waiting.add(other);
        }
    }

    private void open(int thread, int position) {
        List<RecordFile> own = task.files(thread);
        boolean sampled = false;
        for (int i = 1; i < own.size(); i++) {
            sampled |= own.get(i).records() > 0;
        }
        for (int i = 0; i < own.size(); i++) {
            RecordFile file = own.get(i);
            int rank = 16 * position + 2 * i;
            RecordStream.Takes takes = sampled ? RecordStream.Takes.IN_ORDER : RecordStream.Takes.ALL;
            add(thread, file, new FileSource(file, 0), rank, takes);
            if (sampled) {
                RecordSource sorted = new TimeOrderedSource(
                        file, task.start(), task.timeCheck(file), job.store(), Math.max(1 << 12, bytesPerFile));
                add(thread, file, sorted, rank + 1, RecordStream.Takes.SORTED);
            }
        }
    }

    private RecordStream add(int thread, RecordFile file, RecordSource source, int rank, RecordStream.Takes takes) {
        int recordBytes = file.format().recordBytes();
        long wanted = Math.min(takes == RecordStream.Takes.SORTED ? 4096 : bytesPerFile, file.bytes());
        ByteBuffer buffer = buffers.apply(Budget.clamp(wanted, 4 * recordBytes, readBytes));
        RecordStream stream = new RecordStream(
                thread,
                file,
                new RecordCursor(source, file.format(), buffer, task.start()),
                task.timeCheck(file),
                rank,
                takes);
        opened.add(stream);
        advance(stream);
        return stream;
    }

    private boolean advance(RecordStream stream) {
        if (stream.next()) {
            return true;
        }
        reportDamage(stream);
        return false;
    }

    private void reportDamage(RecordStream stream) {
        if (stream.timeCheck.firstDamage() >= 0 && stream.reportsDamage) {
            losses.report(
                    Anomaly.DAMAGED_TIME,
                    stream.file.path() + ", byte " + stream.timeCheck.firstDamage(),
                    "the record's time is damaged: it lies far from its neighbours', or after its task's end");
        }
        if (stream.record.isDamaged() && stream.reportsDamage) {
            long offset = stream.record.offset();
            losses.report(
                    Anomaly.DAMAGED_FILE,
                    stream.file.path() + ", byte " + offset,
                    "zeros or garbage stand where a record should; " + (stream.file.bytes() - offset)
                            + " bytes from there on cannot be used");
        }
    }
}
