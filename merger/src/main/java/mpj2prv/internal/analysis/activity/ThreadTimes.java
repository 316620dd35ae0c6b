package mpj2prv.internal.analysis.activity;

import java.io.Serializable;

/** How one thread spent the time within the scope. */
public final class ThreadTimes implements Serializable {

    public long useful;

    /** The time in any state but Idle and Not created. */
    public long active;

    public long inMpi;

    /** The time in MPI outside parallel regions, during which the task's other threads have no work. */
    public long inMpiAlone;

    public long untraced;

    /** For a task's first thread, the time in which it runs outside parallel regions and outside MPI. */
    public long serial;

    // The useful time within the iterations.
    public long usefulRepeating;
    public long outsideMpiRepeating;

    // These are of the whole trace, whatever the scope. The first two are counts.
    public long calls;
    public long regions;
    public long endOfInit;
    public long beginOfFinalize;
    public long lastTime;

    public boolean inBursts;

    public long outsideMpi() {
        return Math.max(0, active - inMpi);
    }

    /** Takes the facts of the whole run from an earlier reading, where this one covered only a part. */
    public void adoptWholeRun(ThreadTimes whole) {
        calls = whole.calls;
        regions = whole.regions;
        endOfInit = whole.endOfInit;
        beginOfFinalize = whole.beginOfFinalize;
        lastTime = whole.lastTime;
    }
}
