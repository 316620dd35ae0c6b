package mpj2prv.internal.merge;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.trace.CutOptions;

/** {@code -stop-at-percentage}: finds the time from records at even steps through all files. */
final class Percentile {
    private static final int SAMPLES = 1 << 14;

    private Percentile() {}

    static long timeOf(MergeJob job, Plan plan, int percentage) {
        long step = Plan.bytesOf(plan.tasks())
                        / plan.tasks().get(0).application().format().recordBytes()
                        / SAMPLES
                + 1;
        int rank = job.ranks().rank();
        LongArrayList times = new LongArrayList();
        long next = 0;
        for (Task task : plan.tasks()) {
            boolean isOwn = task.index() >= plan.slices().first(rank)
                    && task.index() < plan.slices().end(rank);
            for (RecordFile file : task.allFiles()) {
                for (; next < file.records(); next += step) {
                    if (isOwn) {
                        sample(task, file, next, times);
                    }
                }
                next -= file.records();
            }
        }
        job.ranks().sendToRoot(times, times::addAll);
        times.sort(null);
        return job.ranks()
                .share(() -> times.isEmpty() ? CutOptions.NO_END : times.getLong(times.size() * percentage / 100) + 1);
    }

    private static void sample(Task task, RecordFile file, long index, LongArrayList out) {
        try (RecordCursor record = file.scan(task.start(), index, 0)) {
            if (record.next()) {
                out.add(Math.max(0, record.time() + task.shift()));
            }
        }
    }
}
