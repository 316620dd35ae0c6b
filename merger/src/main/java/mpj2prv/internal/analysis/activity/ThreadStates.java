package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.runtime.numbers.Sum;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.Trait;

/** Follows one thread's states, and logs its useful time and its pauses. */
final class ThreadStates {
    private static final long BURST_MODE = 2;
    private static final long NEVER = Long.MAX_VALUE;
    private static final int DEFINED_STATES = State.values().length;
    private static final int IDLE = State.IDLE.number();
    private static final int RUNNING = State.RUNNING.number();
    private static final int NOT_CREATED = State.NOT_CREATED.number();
    private static final int NOT_TRACING = State.NOT_TRACING.number();

    /** A counter is not read at the very time of its event, so a shorter time off the CPU may be no more than that error. */
    private static final long LEAST_NANOS_OFF_CPU = 100_000;

    private final ThreadLog log;
    private final Activity activity;
    private final Scope scope;
    private final Vocabulary vocabulary;
    private final Figures figures;

    // The latest useful stretch. It is logged late, since a poll that follows may take some of it back.
    private long ranSince;
    private long ranUntil;

    // The latest other state. The events at its begin come after it, and tell what it is.
    private final long[] pause = new long[Phases.WIDTH];
    private long pauseEnd = NEVER;
    private boolean isFlushing;
    private CallKind lockCall = CallKind.PLAIN;

    // The latest Running state, and the end of the one before it.
    private long runningBegin;
    private long runningEnd;
    private long earlierRunningEnd;

    /** Within the scope, for the states that Paraver defines. Summing them here spares a lookup for every record. */
    private final long[] timeInState = new long[DEFINED_STATES];

    private Sum instructionsInFocus = new Sum();
    private Sum cyclesInFocus = new Sum();

    private long lastSummary = NEVER;

    // The first summary leaves out MPI_Init, which is traced as a call of its own.
    private boolean awaitsFirstSummary;
    private long unsummarised;

    ThreadStates(ThreadLog log, Activity activity, Figures figures) {
        this.log = log;
        this.activity = activity;
        vocabulary = activity.vocabulary;
        scope = activity.scope;
        this.figures = figures;
    }

    void state(long begin, long end, int state) {
        ThreadTimes times = log.times;
        long time = scope.overlap(begin, end);
        if (state >= 0 && state < timeInState.length) {
            timeInState[state] += time;
        } else {
            figures.states.of(state).add(time);
        }
        if (state == RUNNING) {
            earlierRunningEnd = runningEnd;
            runningBegin = begin;
            runningEnd = end;
            if (begin < lastSummary) {
                run(Math.max(begin, ranUntil), end);
            }
        } else if (state == NOT_TRACING) {
            times.inScope.untraced += time;
            log.addUntraced(begin, end);
        }
        if (state != RUNNING && state != IDLE) {
            pause[Phases.BEGIN] = begin;
            pause[Phases.STATE] = state;
            pauseEnd = end;
        }
        if (state != IDLE && state != NOT_CREATED) {
            unsummarised += awaitsFirstSummary && state != RUNNING ? Math.max(0, end - begin) : 0;
            times.inScope.active += time;
            times.firstTime = Math.min(times.firstTime, begin);
        }
    }

    /** Logs the latest pause once it is over. A call's own state is no pause. */
    void settle(long time, boolean isInCall) {
        if (time >= pauseEnd) {
            if (!isInCall || isFlushing) {
                logPause();
            }
            pauseEnd = NEVER;
        }
    }

    @SuppressWarnings("EnumOrdinal") // The number does not outlive the command.
    private void logPause() {
        Doing doing =
                State.numbered((int) pause[Phases.STATE]).map(this::doingIn).orElse(Doing.OTHER);
        pause[Phases.LENGTH] = pauseEnd - pause[Phases.BEGIN];
        pause[Phases.DOING] = doing.ordinal();
        log.add(ThreadLog.Track.PAUSES, pause);
        if (isFlushing || lockCall != CallKind.PLAIN) {
            activity.outline.noteWhole(pause[Phases.BEGIN], pauseEnd);
        }
        if ((doing == Doing.IO || doing == Doing.FLUSH) && log.times.beginOfFinalize == 0) {
            log.times.inIo += scope.overlap(pause[Phases.BEGIN], pauseEnd);
        }
    }

    private Doing doingIn(State state) {
        return switch (state) {
            case NOT_CREATED -> Doing.NOT_CREATED;
            case NOT_TRACING -> Doing.UNTRACED;
            case IO -> isFlushing ? Doing.FLUSH : Doing.IO;
            case SYNCHRONIZATION ->
                lockCall == CallKind.THREAD_LOCK
                        ? Doing.LOCK
                        : lockCall == CallKind.THREAD_UNLOCK ? Doing.OVERHEAD : Doing.BARRIER;
            case SCHEDULING -> lockCall == CallKind.THREAD_JOIN ? Doing.BARRIER : Doing.SCHEDULING;
            case OVERHEAD, ALLOCATING, FREEING, STREAM_REGISTRATION -> Doing.OVERHEAD;
            default -> Doing.OTHER;
        };
    }

    /** Shortens the useful stretch that ends at {@code end}, if possible to {@code wanted}. Returns where it ends then. */
    long takeBack(long wanted, long end) {
        if (ranUntil != end || wanted >= end) {
            return end;
        }
        ranUntil = Math.max(ranSince, wanted);
        return ranUntil;
    }

    void finish() {
        settle(NEVER - 1, false);
        for (int state = 0; state < timeInState.length; state++) {
            if (timeInState[state] > 0) {
                figures.states.of(state).add(timeInState[state]);
            }
        }
        figures.instructionsInFocus.add(instructionsInFocus);
        figures.cyclesInFocus.add(cyclesInFocus);
        logRun();
    }

    /** The time off the CPU is put at the end of the reading's time, since the trace does not say where it lay. */
    void noteCpuTime(long since, long time, long[] counters, boolean isOfMpiCall) {
        if (vocabulary.cpuTime < 0 || counters[vocabulary.cpuTime] < 0) {
            return;
        }
        if (isOfMpiCall) {
            if (scope.hasTime(since) && time <= scope.to) {
                figures.offCpuInMpi.add(Math.max(0, time - since - counters[vocabulary.cpuTime]));
            }
        } else if (time <= ranUntil) {
            long missing = time - Math.max(since, ranSince) - counters[vocabulary.cpuTime];
            if (missing >= LEAST_NANOS_OFF_CPU) {
                log.addOffCpu(time - missing, time);
                activity.outline.noteWhole(since, time);
            }
        }
    }

    private void run(long begin, long end) {
        if (end > begin) {
            logRun();
            ranSince = begin;
            ranUntil = end;
        }
    }

    private void logRun() {
        if (ranUntil > ranSince) {
            long time = scope.overlap(ranSince, ranUntil);
            log.times.inScope.useful += time;
            log.times.running += ranUntil - ranSince;
            if (activity.countsSizes && time > 0) {
                figures.bursts.add(time, log.thread, ranSince, ranUntil);
            }
            log.running.add(ranSince, ranUntil);
        }
    }

    /**
     * Sums instructions and cycles over useful time. A reading counts what happened before it, so it is useful if it lies
     * inside or at the end of a Running state. It must have both counters, which keeps the IPC right when counter sets rotate.
     */
    void reading(long time, long[] counters) {
        boolean isUseful = time > runningBegin ? time <= runningEnd : time == earlierRunningEnd;
        if (isUseful
                && vocabulary.hasIpc()
                && counters[vocabulary.instructions] >= 0
                && counters[vocabulary.cycles] >= 0) {
            figures.instructions.add(counters[vocabulary.instructions]);
            figures.cycles.add(counters[vocabulary.cycles]);
            if (log.times.beginOfFinalize == 0) {
                instructionsInFocus.add(counters[vocabulary.instructions]);
                cyclesInFocus.add(counters[vocabulary.cycles]);
            }
        }
    }

    /** What was counted so far belongs to the start-up. */
    void leaveInit() {
        instructionsInFocus = new Sum();
        cyclesInFocus = new Sum();
    }

    void event(long time, int type, long value) {
        Trait trait = vocabulary.traitOf(type);
        if (trait == Trait.FLUSH) {
            isFlushing = value != 0;
        } else if (trait == Trait.LOCKS) {
            lockCall = vocabulary.kindOf(Vocabulary.callKey(type, value));
        } else if (trait == Trait.TRACING_MODE) {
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
