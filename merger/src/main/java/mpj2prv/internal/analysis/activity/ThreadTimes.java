package mpj2prv.internal.analysis.activity;

import java.io.Serializable;
import mpj2prv.internal.trace.CallKind;

/** How one thread spent its time, and what it did in the whole run. */
public final class ThreadTimes implements Serializable {
    public final TimeSums inScope = new TimeSums();
    public final TimeSums inFocus = new TimeSums();
    public final TimeSums inIterations = new TimeSums();

    // Within the scope: the time in I/O and flushes before MPI_Finalize, and the time in calls of a GPU's runtime.
    public long inIo;
    public long inGpuCalls;

    public boolean inBursts;

    /** Whether the thread has no states, and works whenever it is in no call. */
    public boolean worksBetweenCalls;

    // The rest is of the whole trace, whatever the scope. These are counts.
    public long calls;
    public long gpuCalls;
    public long regions;
    public long runtimeTasks;
    public long messages;

    /** Messages to or from tasks outside the scope. */
    public long foreignMessages;

    public long endOfInit;
    public long beginOfFinalize;
    public long lastTime;

    long firstTime = Long.MAX_VALUE;
    long running;

    /** A bit for each {@link CallKind} of the thread's MPI calls. */
    long kinds;

    @SuppressWarnings("EnumOrdinal") // The number does not outlive the command.
    public boolean calls(CallKind kind) {
        return (kinds >>> kind.ordinal() & 1) != 0;
    }

    /** Whether the thread is Running for that share of its life. */
    boolean runsFor(double share) {
        return (double) running >= share * (double) (lastTime - firstTime);
    }

    /** Takes the facts of the whole run from an earlier reading, where this one covered only a part. */
    public void adoptWholeRun(ThreadTimes whole) {
        calls = whole.calls;
        gpuCalls = whole.gpuCalls;
        regions = whole.regions;
        runtimeTasks = whole.runtimeTasks;
        messages = whole.messages;
        foreignMessages = whole.foreignMessages;
        endOfInit = whole.endOfInit;
        beginOfFinalize = whole.beginOfFinalize;
        lastTime = whole.lastTime;
        firstTime = whole.firstTime;
        running = whole.running;
        kinds = whole.kinds;
    }
}
