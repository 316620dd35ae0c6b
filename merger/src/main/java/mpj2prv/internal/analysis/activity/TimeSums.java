package mpj2prv.internal.analysis.activity;

import java.io.Serializable;

/** How one thread spent some span of time. */
public final class TimeSums implements Serializable {
    public long useful;

    /** The time in any state but Idle and Not created. */
    public long active;

    public long inMpi;

    /** The time in MPI outside parallel regions, during which the task's other threads have no work. */
    public long inMpiAlone;

    public long untraced;

    /** The useful time outside parallel regions and tasks. */
    public long serial;

    public long outsideMpi() {
        return Math.max(0, active - inMpi);
    }

    /** Adds so much time of a phase. */
    public void add(Doing doing, boolean isParallel, long time) {
        switch (doing) {
            case IDLE, NOT_CREATED, ENDED -> {
                return;
            }
            case WORK -> {
                useful += time;
                serial += isParallel ? 0 : time;
            }
            case MPI -> {
                inMpi += time;
                inMpiAlone += isParallel ? 0 : time;
            }
            case UNTRACED -> untraced += time;
            default -> {
                // The thread is only active.
            }
        }
        active += time;
    }

    public void add(TimeSums other) {
        useful += other.useful;
        active += other.active;
        inMpi += other.inMpi;
        inMpiAlone += other.inMpiAlone;
        untraced += other.untraced;
        serial += other.serial;
    }
}
