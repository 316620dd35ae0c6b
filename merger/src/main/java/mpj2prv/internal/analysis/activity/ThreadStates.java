package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.RunningStretch;
import mpj2prv.internal.trace.State;

/** Follows one thread's states, and finds its useful time. */
final class ThreadStates {
    private static final long BURST_MODE = 2;
    private static final long NEVER = Long.MAX_VALUE;
    private static final int IDLE = State.IDLE.number();
    private static final int RUNNING = State.RUNNING.number();
    private static final int NOT_CREATED = State.NOT_CREATED.number();
    private static final int NOT_TRACING = State.NOT_TRACING.number();

    final UsefulCounters.Latest counters = new UsefulCounters.Latest();

    private final ThreadLog log;
    private final Scope scope;
    private final Figures figures;
    private final long[] stretch = new long[2];
    private final RunningStretch running = new RunningStretch();
    private long activeUntil;

    private long lastSummary = NEVER;

    // The first summary leaves out MPI_Init, which is traced as a call of its own.
    private boolean awaitsFirstSummary;
    private long unsummarised;

    ThreadStates(ThreadLog log, Scope scope, Figures figures) {
        this.log = log;
        this.scope = scope;
        this.figures = figures;
    }

    void state(long begin, long end, int state) {
        ThreadTimes times = log.times;
        times.hasStates = true;
        boolean twice = state == RUNNING && running.holds(begin) && lastSummary == NEVER;
        figures.overlaps += twice && end > begin ? 1 : 0;
        long from = twice ? running.end() : begin;
        long time = scope.overlap(from, end);
        figures.states.of(state).add(time);
        if (state == RUNNING) {
            counters.noteRunning(begin, end);
            if (begin < lastSummary) {
                run(from, end);
            }
        } else if (state == NOT_TRACING) {
            times.untraced += time;
            note(log.untraced, begin, end);
        }
        if (state != IDLE && state != NOT_CREATED) {
            unsummarised += awaitsFirstSummary && state != RUNNING ? Math.max(0, end - begin) : 0;
            times.active += scope.overlap(twice ? Math.max(begin, activeUntil) : begin, end);
            activeUntil = Math.max(activeUntil, end);
        }
    }

    private void run(long begin, long end) {
        if (end > begin) {
            long time = scope.overlap(begin, end);
            log.times.useful += time;
            if (time > 0) {
                figures.bursts.add(time, log.thread, begin, end);
            }
            running.add(begin, end);
            note(log.running, begin, end);
        }
    }

    private void note(Series stretches, long begin, long end) {
        stretch[0] = begin;
        stretch[1] = end - begin;
        stretches.add(stretch);
    }

    /** {@code summarised} tells whether the tracer sums up this thread's time in MPI. */
    void mode(long time, long value, boolean summarised) {
        log.times.inBursts |= value == BURST_MODE;
        if (value != BURST_MODE || !summarised) {
            lastSummary = NEVER;
        } else if (lastSummary == NEVER) {
            lastSummary = time;
            awaitsFirstSummary = true;
        }
    }

    /** In burst mode only long bursts are states. All time since the last summary that was not spent in MPI is useful. */
    void summary(long time, long inMpi) {
        if (lastSummary != NEVER) {
            run(Math.max(lastSummary, running.end()), time - Math.max(0, inMpi) - unsummarised);
            awaitsFirstSummary = false;
            unsummarised = 0;
            lastSummary = time;
        }
    }
}
