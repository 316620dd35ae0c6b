package mpj2prv.internal.edit;

import mpj2prv.internal.plan.Task;
import mpj2prv.internal.translate.TimeMap;

/** How each task's times are moved. */
public interface Clocks {
    Clocks UNCHANGED = task -> TimeMap.IDENTITY;

    TimeMap of(Task task);
}
