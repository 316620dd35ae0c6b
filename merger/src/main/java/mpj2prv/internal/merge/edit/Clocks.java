package mpj2prv.internal.merge.edit;

import mpj2prv.internal.merge.translate.TimeMap;

/** How each task's times are moved. */
public interface Clocks {
    Clocks UNCHANGED = task -> TimeMap.IDENTITY;

    TimeMap of(int task);
}
