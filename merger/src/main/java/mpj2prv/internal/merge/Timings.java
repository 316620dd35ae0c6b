package mpj2prv.internal.merge;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.runtime.base.Machine;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Unpacker;

/** What one rank spent in each stage, and what it moved. */
final class Timings {
    /** {@code waiting} is the part spent in messages, and so also the wait for slower ranks. */
    record Stage(String name, long nanoseconds, long waiting, long cpu, long messages) {}

    record OfRank(
            String host,
            int threads,
            long memory,
            long read,
            long written,
            long sent,
            long spilled,
            long spillFile,
            List<Stage> stages) {}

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
    void pack(Packer out) {
        end();
        out.putInt(stages.size());
        for (Stage stage : stages) {
            out.putString(stage.name).putLong(stage.nanoseconds).putLong(stage.waiting);
            out.putLong(stage.cpu).putLong(stage.messages);
        }
        out.putString(Machine.name())
                .putInt(job.budget().threads())
                .putLong(job.budget().bytes());
        out.putLong(read)
                .putLong(written)
                .putLong(job.ranks().sentBytes())
                .putLong(job.store().spilledBytes())
                .putLong(job.store().spillFileBytes());
    }

    static OfRank unpack(Unpacker in) {
        List<Stage> stages = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            stages.add(new Stage(in.getString(), in.getLong(), in.getLong(), in.getLong(), in.getLong()));
        }
        return new OfRank(
                in.getString(),
                in.getInt(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                stages);
    }
}
