package mpj2prv.internal.merge.translate;

import java.nio.ByteBuffer;
import mpj2prv.internal.merge.match.HalfWriter;
import mpj2prv.internal.merge.match.Halves;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.runtime.base.Tally;
import mpj2prv.internal.trace.segments.TaskOutput;

/** One worker's part of a pass, with the buffers that it uses for task after task. */
final class Translator {
    final Pass pass;
    final TaskOutput output;
    final HalfWriter halves;
    final boolean[] seenRows;

    private final Translation translation;
    private final Tally tally = new Tally();

    /** Outside the heap, because the JDK would otherwise read there first and then copy. */
    private ByteBuffer readSpace = ByteBuffer.allocateDirect(TaskReader.READ_BYTES);

    private int readSpaceUsed;

    Translator(Translation translation, Pass pass, Halves allHalves) {
        this.translation = translation;
        this.pass = pass;
        output = pass.newOutput();
        halves = new HalfWriter(allHalves);
        seenRows = new boolean[translation.catalog().rows().size()];
    }

    void translate(Task task) {
        MergeJob job = translation.job();
        output.start(task, tally);
        halves.start(task);
        readSpaceUsed = 0;
        TracedTask traced = new TracedTask(translation, task, this, tally);
        new TaskReader(job, task, new Losses(job.options().input.salvage, tally), this::takeReadSpace)
                .read(traced::translate);
        output.finish(traced.finish());
        halves.finishTask();
        job.progress().advance(task.bytes());
    }

    private ByteBuffer takeReadSpace(int bytes) {
        if (readSpaceUsed + bytes > readSpace.capacity()) {
            readSpace = ByteBuffer.allocateDirect(2 * readSpace.capacity());
            readSpaceUsed = 0;
        }
        readSpaceUsed += bytes;
        return readSpace.slice(readSpaceUsed - bytes, bytes);
    }

    void finish(Tally total) {
        halves.finish();
        pass.findings().addSeenRows(seenRows);
        total.addAll(tally);
    }
}
