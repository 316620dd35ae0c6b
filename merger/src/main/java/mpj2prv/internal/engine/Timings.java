package mpj2prv.internal.engine;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.runtime.os.Machine;

/** What one rank spent in each stage, and what it moved. */
final class Timings {
    /** {@code waiting} is the part spent in messages, and so also the wait for slower ranks. */
    record Stage(String name, long nanoseconds, long waiting, long cpu, long messages) implements Serializable {}

    record OfRank(
            String host,
            int threads,
            long memory,
            long read,
            long written,
            long sent,
            long spilled,
            long spillFile,
            List<Stage> stages)
            implements Serializable {}

    private final MergeJob job;
    private final List<Stage> stages = new ArrayList<>();
    private String current;
    private long began;
    private long waitedBefore;
    private long cpuBefore;
    private long messagesBefore;
    private long read;
    private long written;

    Timings(MergeJob job) {
        this.job = job;
        if (job.options().statistics.isPresent()) {
            job.workers().cpu().start();
        }
    }

    void begin(String stage) {
        end();
        current = stage;
        job.progress().begin(stage);
    }

    private void end() {
        long now = System.nanoTime();
        long cpu = job.workers().cpu().nanoseconds();
        long messages = job.ranks().sentMessages();
        if (current != null) {
            long waited = job.ranks().waitedNanos() - waitedBefore;
            stages.add(
                    new Stage(current, now - began, waited, Math.max(0, cpu - cpuBefore), messages - messagesBefore));
        }
        cpuBefore = cpu;
        messagesBefore = messages;
        began = now;
        waitedBefore = job.ranks().waitedNanos();
    }

    void noteVolumes(long readBytes, long writtenBytes) {
        read = readBytes;
        written = writtenBytes;
    }

    /** Ends the last stage. */
    OfRank finish() {
        end();
        return new OfRank(
                Machine.name(),
                job.budget().threads(),
                job.budget().bytes(),
                read,
                written,
                job.ranks().sentBytes(),
                job.store().spilledBytes(),
                job.store().spillFileBytes(),
                stages);
    }
}
