package mpj2prv.internal.edit;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import mpj2prv.internal.base.Packer;
import mpj2prv.internal.base.Unpacker;
import mpj2prv.internal.extrae.RecordCursor;
import mpj2prv.internal.extrae.RecordFile;
import mpj2prv.internal.options.CutOptions;
import mpj2prv.internal.plan.Job;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.plan.Task;

/** {@code -stop-at-percentage}: finds the time from records at even steps through all files. */
final class Percentile {
    private static final int SAMPLES = 1 << 14;

    private Percentile() {}

    static long timeOf(Job job, Plan plan, int percentage) {
        long step = Plan.bytesOf(plan.tasks())
                        / plan.tasks().get(0).application().format().recordBytes()
                        / SAMPLES
                + 1;
        int rank = job.ranks().rank();
        Packer own = new Packer();
        long next = 0;
        for (Task task : plan.tasks()) {
            boolean isOwn = task.index() >= plan.slices().first(rank)
                    && task.index() < plan.slices().end(rank);
            for (RecordFile file : task.allFiles()) {
                for (; next < file.records(); next += step) {
                    if (isOwn) {
                        sample(task, file, next, own);
                    }
                }
                next -= file.records();
            }
        }
        LongArrayList times = new LongArrayList();
        for (Unpacker in = job.ranks().allGather(own); in.hasMore(); ) {
            times.add(in.getLong());
        }
        times.sort(null);
        return times.isEmpty() ? CutOptions.NO_END : times.getLong(times.size() * percentage / 100) + 1;
    }

    private static void sample(Task task, RecordFile file, long index, Packer out) {
        try (RecordCursor record = file.scan(task.start(), index, 0)) {
            if (record.next()) {
                out.putLong(Math.max(0, record.time() + task.shift()));
            }
        }
    }
}
