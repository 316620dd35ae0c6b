package mpj2prv.internal.merge.translate;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import mpj2prv.internal.formats.extrae.FileSource;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.formats.extrae.RecordSource;
import mpj2prv.internal.formats.extrae.RecordTypes;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.runtime.base.Anomaly;
import mpj2prv.internal.runtime.base.Budget;

/** Visits the records of all a task's threads, merged by time. */
final class TaskReader {
    /** Reads of this size stay in the core's cache between the kernel's copy and their use. */
    static final int READ_BYTES = 1 << 17;

    /** With more files than this, each is opened for every read, so descriptors do not follow the inputs. */
    private static final int OPEN_FILES = 1;

    private final MergeJob job;
    private final Task task;
    private final Losses losses;
    private final IntFunction<ByteBuffer> buffers;
    private final int files;
    private final int bytesPerFile;
    private final PriorityQueue<RecordStream> waiting = new PriorityQueue<>();
    private final List<RecordStream> opened = new ArrayList<>();

    TaskReader(MergeJob job, Task task, Losses losses, IntFunction<ByteBuffer> buffers) {
        this.job = job;
        this.task = task;
        this.losses = losses;
        this.buffers = buffers;
        files = Math.max(1, task.allFiles().size());
        bytesPerFile = job.budget().bytesPerWorker() / 4 / files;
    }

    void read(RecordVisitor visitor) {
        try {
            for (int position = 0; position < task.listOrder().size(); position++) {
                open(task.listOrder().getInt(position), position);
            }
            while (!waiting.isEmpty()) {
                drain(waiting.poll(), visitor);
            }
        } finally {
            for (RecordStream stream : opened) {
                stream.record.close();
            }
        }
    }

    /** Reads on until another stream's turn has come. */
    private void drain(RecordStream stream, RecordVisitor visitor) {
        RecordStream rival = waiting.peek();
        do {
            if (stream.mustSplit()) {
                split(stream);
                return;
            }
            visitor.visit(stream.thread, stream.record);
            if (!advance(stream)) {
                return;
            }
        } while (rival == null || stream.compareTo(rival) < 0);
        waiting.add(stream);
    }

    private void split(RecordStream stream) {
        boolean atBurst = RecordTypes.isBurst(stream.record.type());
        long here = stream.record.offset() / stream.file.format().recordBytes();
        stream.takes = atBurst ? RecordStream.Takes.BURSTS : RecordStream.Takes.OTHERS;
        waiting.add(stream);
        RecordStream.Takes rest = atBurst ? RecordStream.Takes.OTHERS : RecordStream.Takes.BURSTS;
        add(stream.thread, stream.file, new FileSource(stream.file, here, false), stream.rank, rest);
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
            add(thread, file, new FileSource(file, 0, files <= OPEN_FILES), rank, takes);
            if (sampled) {
                RecordSource sorted = new TimeOrderedSource(
                        file, task.start(), task.timeCheck(file), job.store(), Math.max(1 << 12, bytesPerFile));
                add(thread, file, sorted, rank + 1, RecordStream.Takes.SORTED);
            }
        }
    }

    private void add(int thread, RecordFile file, RecordSource source, int rank, RecordStream.Takes takes) {
        int recordBytes = file.format().recordBytes();
        long wanted = Math.min(takes == RecordStream.Takes.SORTED ? 4096 : bytesPerFile, file.bytes());
        ByteBuffer buffer = buffers.apply(Budget.clamp(wanted, 4 * recordBytes, READ_BYTES));
        RecordStream stream = new RecordStream(
                thread,
                file,
                new RecordCursor(source, file.format(), buffer, task.start()),
                task.timeCheck(file),
                rank,
                takes);
        opened.add(stream);
        if (advance(stream)) {
            waiting.add(stream);
        }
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
