package mpj2prv.internal.analysis.activity;

import java.util.BitSet;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.segments.Facts;

/** Which threads count, what is work for them, and in which time. It is settled once the trace is read, and is the same on all ranks. */
public final class Workforce {
    /** A thread that is Running for this much of its life is taken to be Running whatever it does. */
    private static final double ALWAYS = 0.95;

    private static final double WITHOUT_EXCEPTION = 0.99;

    /** From the last end of MPI_Init to the last begin of MPI_Finalize, or the range that was asked for. */
    public final Scope focus;

    /** Whether a runtime keeps its threads Running, so that only their tasks are work. */
    public final boolean worksInTasks;

    /** Whether it looks so, but the runtime's events are unknown. Then nothing can be said of useful time. */
    public final boolean hasUnknownRuntime;

    /** The threads that call MPI. */
    public final BitSet callers = new BitSet();

    final long lastFinalize;
    private final Header header;
    private final Facts facts;
    private final BitSet tasksWithStates = new BitSet();
    private final BitSet tasksWithStreams = new BitSet();

    /** All ranks call this together. */
    Workforce(Activity activity, boolean isRangeAsked) {
        Scope scope = activity.scope;
        header = scope.header;
        facts = activity.facts;
        for (int thread = 0; thread < header.threads(); thread++) {
            if (facts.isStream(thread)) {
                tasksWithStreams.set(header.taskOf(thread));
            } else if (facts.hasStates(thread)) {
                tasksWithStates.set(header.taskOf(thread));
            }
        }
        long init = 0;
        long finalize = 0;
        for (ThreadLog log : activity.ownLogs()) {
            // A spawned application starts while the first one works.
            init = header.taskOf(log.thread) < header.tasksOf(0) ? Math.max(init, log.times.endOfInit) : init;
            finalize = Math.max(finalize, log.times.beginOfFinalize);
            callers.set(log.thread, log.times.calls > 0);
            log.times.worksBetweenCalls = !facts.isStream(log.thread) && isStatelessHost(log.thread, log.times);
        }
        Ranks ranks = activity.context.ranks();
        callers.or(ranks.union(callers));
        lastFinalize = ranks.max(finalize);
        focus = focusOf(scope, ranks.max(init), isRangeAsked);
        worksInTasks = activity.anyThread(times -> times.runtimeTasks > 0)
                && !activity.anyThread(times -> times.runtimeTasks > 0 && !times.runsFor(ALWAYS));
        hasUnknownRuntime = !worksInTasks
                && callers.isEmpty()
                && header.threads() > header.tasks()
                && !tasksWithStates.isEmpty()
                && tasksWithStreams.isEmpty()
                && activity.vocabulary.hasOnlyForeignEvents()
                && !activity.anyThread(times -> !times.runsFor(WITHOUT_EXCEPTION));
    }

    private Scope focusOf(Scope scope, long init, boolean isRangeAsked) {
        long end = Math.min(scope.to, header.endTime());
        long from = init < end ? Math.max(scope.from, init) : scope.from;
        long to = lastFinalize > from ? Math.min(end, lastFinalize) : end;
        return isRangeAsked ? scope.during(scope.from, end) : scope.during(from, to);
    }

    /** Traces of nsys2prv have no states. As in BasicAnalysis, a host there works whenever it is in no call of MPI or of the GPU. */
    private boolean isStatelessHost(int thread, ThreadTimes times) {
        int task = header.taskOf(thread);
        return tasksWithStreams.get(task)
                && !tasksWithStates.get(task)
                && (thread == header.firstThreadOf(task) || times.calls + times.gpuCalls > 0);
    }

    /** Whether the thread's useful time is known, and counts in the efficiencies. */
    public boolean works(int thread, ThreadTimes times) {
        return facts.isCpuThread(thread)
                && (worksInTasks
                        ? times.runtimeTasks > 0
                        : tasksWithStates.get(header.taskOf(thread)) || times.worksBetweenCalls);
    }

    /** Whether the thread's time is in the account. That of a thread without states is, if it calls MPI. */
    public boolean isAccounted(int thread, ThreadTimes times) {
        return times.calls > 0 || works(thread, times);
    }

    public boolean hasStreams(int task) {
        return tasksWithStreams.get(task);
    }
}
