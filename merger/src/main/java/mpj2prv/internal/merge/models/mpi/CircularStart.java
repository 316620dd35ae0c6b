package mpj2prv.internal.merge.models.mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.merge.plan.Application;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.translate.Catalog;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.TracedTask;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;

/**
 * A circular buffer keeps only each task's newest records, and they reach back unequally far. Messages are matched
 * from the first world collective that every task still holds. The end record of one bears its running number.
 */
public final class CircularStart {
    private CircularStart() {}

    /** All ranks call this together. Returns that number by the first task of each circular application. */
    public static Map<Integer, Long> find(MergeJob job, Plan plan, Catalog catalog, Tally tally) {
        Map<Integer, Long> starts = new HashMap<>();
        for (Application application : plan.inventory().applications()) {
            if (application.isCircular()) {
                List<Task> own = new ArrayList<>(plan.ownTasks());
                own.removeIf(task -> task.application() != application);
                long[] oldest = new long[own.size()];
                job.workers().forEach(oldest.length, (worker, i) -> oldest[i] = oldestIn(own.get(i), catalog));
                tally.add(
                        Anomaly.NO_CIRCULAR_START,
                        Arrays.stream(oldest).filter(number -> number == 0).count());
                starts.put(
                        application.firstTask(),
                        job.ranks().max(Arrays.stream(oldest).max().orElse(0)));
            }
        }
        return starts;
    }

    private static long oldestIn(Task task, Catalog catalog) {
        long oldest = 0;
        for (RecordFile file : task.allFiles()) {
            try (RecordCursor record = file.scan(task.start())) {
                while (record.next()) {
                    List<EventEntry> meanings = catalog.rowsFor(record.type());
                    boolean collective = !meanings.isEmpty() && meanings.get(0).type() == MpiModel.COLLECTIVES;
                    if (collective && !record.isBegin() && record.aux() > 0) {
                        oldest = Math.max(oldest, record.aux());
                        break;
                    }
                }
            }
        }
        return oldest;
    }

    static void startMatchingIfDue(RecordCursor collectiveEnd, TracedTask task) {
        Application application = task.plan().application();
        if (!task.mailbox().isOpen()
                && application.isCircular()
                && collectiveEnd.size() == application.tasks()
                && collectiveEnd.aux() == task.translation().matchingStarts().get(application.firstTask())) {
            task.mailbox().setOpen(true);
        }
    }
}
