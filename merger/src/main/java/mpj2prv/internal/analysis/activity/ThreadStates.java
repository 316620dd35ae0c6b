package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.State;

/** Follows one thread's states, and finds its useful time. */
final class ThreadStates {
    private static final long BURST_MODE = 2;
    private static final long NEVER = Long.MAX_VALUE;
    private static final int IDLE = State.IDLE.number();
    private static final int RUNNING = State.RUNNING.number();
    private static final int NOT_CREATED = State.NOT_CREATED.number();
    private static final int NOT_TRACING = State.NOT_TRACING.number();

    private final ThreadLog log;
    private final Scope scope;
    private final Vocabulary vocabulary;
    private final Figures figures;
    private final long[] stretch = new long[2];
    private long ranUntil;

    // The latest Running state, and the end of the one before it.
    private long runningBegin;
    private long runningEnd;
    private long earlierRunningEnd;

    private long lastSummary = NEVER;

    // The first summary leaves out MPI_Init, which is traced as a call of its own.
    private boolean awaitsFirstSummary;
    private long unsummarised;

    ThreadStates(ThreadLog log, Scope scope, Vocabulary vocabulary, Figures figures) {
        this.log = log;
        this.vocabulary = vocabulary;
        this.scope = scope;
        this.figures = figures;
    }

    void state(long begin, long end, int state) {
        ThreadTimes times = log.times;
        long time = scope.overlap(begin, end);
        figures.states.of(state).add(time);
        if (state == RUNNING) {
            earlierRunningEnd = runningEnd;
            runningBegin = begin;
            runningEnd = end;
            if (begin < lastSummary) {
                run(Math.max(begin, ranUntil), end);
            }
        } else if (state == NOT_TRACING) {
            times.untraced += time;
            note(log.untraced, begin, end);
        }
        if (state != IDLE && state != NOT_CREATED) {
            unsummarised += awaitsFirstSummary && state != RUNNING ? Math.max(0, end - begin) : 0;
            times.active += time;
        }
    }

    private void run(long begin, long end) {
        if (end > begin) {
            long time = scope.overlap(begin, end);
            log.times.useful += time;
            if (time > 0) {
                figures.bursts.add(time, log.thread, begin, end);
            }
            ranUntil = end;
            note(log.running, begin, end);
        }
    }

    private void note(Series stretches, long begin, long end) {
        stretch[0] = begin;
        stretch[1] = end - begin;
        stretches.add(stretch);
    }

    /**
     * Sums instructions and cycles over useful time. A reading counts what happened before it, so it is useful if it lies
     * inside or at the end of a Running state. It must have both counters, which keeps the IPC right when counter sets rotate.
     */
    void reading(long time, long[] counters) {
        boolean isUseful = time > runningBegin ? time <= runningEnd : time == earlierRunningEnd;
        if (isUseful
                && Math.min(vocabulary.instructions, vocabulary.cycles) >= 0
                && counters[vocabulary.instructions] >= 0
                && counters[vocabulary.cycles] >= 0) {
            figures.instructions.add(counters[vocabulary.instructions]);
            figures.cycles.add(counters[vocabulary.cycles]);
        }
    }

    void event(long time, int type, long value) {
        if (type == vocabulary.modeType) {
            mode(time, value);
        } else if (vocabulary.summaryTypes.contains(type)) {
            summary(time, value);
        }
    }

    /** The tracer sums up the time in MPI only for a task's first thread. */
    private void mode(long time, long value) {
        log.times.inBursts |= value == BURST_MODE;
        boolean isFirst = log.thread == scope.header.firstThreadOf(scope.header.taskOf(log.thread));
        if (value != BURST_MODE || !isFirst || vocabulary.summaryTypes.isEmpty()) {
            lastSummary = NEVER;
        } else if (lastSummary == NEVER) {
            lastSummary = time;
            awaitsFirstSummary = true;
        }
    }

    /**
     * In burst mode only long bursts are states. All time since the last summary that was not spent in MPI is useful.
     */
    private void summary(long time, long inMpi) {
        if (lastSummary != NEVER) {
            run(Math.max(lastSummary, ranUntil), time - Math.max(0, inMpi) - unsummarised);
            awaitsFirstSummary = false;
            unsummarised = 0;
            lastSummary = time;
        }
    }
}
