package mpj2prv.internal.merge.translate;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import mpj2prv.internal.merge.match.HalfWriter;
import mpj2prv.internal.merge.match.Halves;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.trace.segments.Lane;
import mpj2prv.internal.trace.segments.TaskOutput;

/** One worker's part of a translation, with the buffers that it uses for task after task. */
final class Translator {

    final HalfWriter halves;
    final boolean[] seenRows;

    private final Translation translation;
    private final Supplier<TaskOutput> newOutput;
    private final long endOfCut;
    private final List<TaskOutput> outputs = new ArrayList<>();
    private final Tally tally = new Tally();

    /** Outside the heap, because the JDK would otherwise read there first and then copy. */
    private ByteBuffer readSpace = ByteBuffer.allocateDirect(TaskReader.READ_BYTES);

    private int readSpaceUsed;

    Translator(Translation translation, Supplier<TaskOutput> newOutput, long endOfCut, Halves allHalves) {
        this.translation = translation;
        this.newOutput = newOutput;
        this.endOfCut = endOfCut;

        halves = new HalfWriter(allHalves);
        seenRows = new boolean[translation.catalog().rows().size()];
    }

    void translate(Task task) {
        MergeJob job = translation.job();
        int lanes = translation.plan().lanesOf(task.index());
        while (outputs.size() < lanes) {
            outputs.add(newOutput.get());
        }
        List<TaskOutput> own = outputs.subList(0, lanes);
        for (int lane = 0; lane < lanes; lane++) {
            own.get(lane).start(lanes == 1 ? task : new Lane(task, lane), tally);
        }
        halves.start(task);
        TracedTask traced = new TracedTask(translation, task, this, own, tally);
        if (translation.plan().reads(task.index()) || !traced.passOver()) {
            read(task, traced, lanes);
        }
        traced.finish();
        own.forEach(TaskOutput::finish);
        halves.finishTask();
        job.progress().advance(task.bytes());
    }

    private void read(Task task, TracedTask traced, int lanes) {
        MergeJob job = translation.job();
        translation.findings().noteReading(task);
        readSpaceUsed = 0;
        RecordVisitor visitor = traced::translate;
        int readBytes = lanes > 1 ? SideBySide.READ_BYTES : TaskReader.READ_BYTES;
        try (TaskReader reader = new TaskReader(
                job, task, readBytes, new Losses(job.options().input.salvage, tally), this::takeReadSpace)) {
            reader.open();
            SideBySide rounds = lanes > 1 ? new SideBySide(reader, traced, lanes, job.workers(), visitor) : null;
            // Records can step back a little in time, so a step must pass after the cut's end before any is skipped.
            for (long time; (time = reader.nextTime()) != Long.MAX_VALUE; ) {
                if (traced.hasReached(time, endOfCut)) {
                    reader.step(visitor);
                    if (reader.nextTime() != Long.MAX_VALUE && traced.startSkimming(endOfCut)) {
                        reader.skim(traced::entries, visitor);
                    }
                } else if (rounds == null) {
                    reader.step(visitor);
                } else {
                    rounds.advance();
                }
            }
        }
    }

    private ByteBuffer takeReadSpace(int bytes) {
        if (readSpaceUsed + bytes > readSpace.capacity()) {
            readSpace = ByteBuffer.allocateDirect(Math.max(bytes, 2 * readSpace.capacity()));
            readSpaceUsed = 0;
        }
        readSpaceUsed += bytes;
        return readSpace.slice(readSpaceUsed - bytes, bytes);
    }

    /** Stores the receives that wait in its buffers, of which it has one for each group of tasks. */
    void flush() {
        halves.finish();
    }

    void finish(Tally total) {
        translation.findings().addSeenRows(seenRows);
        total.addAll(tally);
    }
}
