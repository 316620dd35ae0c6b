package mpj2prv.internal.analysis.activity;

import java.util.Arrays;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Trait;
import mpj2prv.internal.trace.calls.Call;
import mpj2prv.internal.trace.calls.ThreadListener;

/** Writes one thread's {@link ThreadLog}: where in the code it was at each time, and its calls. */
final class ThreadRecorder implements ThreadListener {

    private final ThreadLog log;
    private final Activity activity;
    private final Scope scope;
    private final Vocabulary vocabulary;
    private final Figures figures;
    private final ActivityOutline outline;
    private final ThreadStates states;
    private final CallArguments arguments;
    private final RecentStacks stacks;
    private final boolean timesCalls;

    /** Whether the trace has the counters of the IPC, or a table needs any. */
    private final boolean sumsCounters;

    private final int dimensions;

    /** The thread's context. The keys of the call and its stack are always 0. */
    private final long[] context;

    /** The number of the context that was last logged outside calls, or -1 if the context has changed during a call. */
    private int outsideContext;

    /** When the step that was last logged ends. */
    private long stepEnd;

    private long lastLandmark;

    // MPI calls of different event types may nest or cross. They then make one step, which bears the first call's name.
    private int openCalls;
    private Call first;
    private long enteredAt;
    private long firstKey;
    private RecentStacks.Stack stack;
    private long collectiveDetail;
    private long timeOfInner;
    private final long[] countedInCall;

    /** The open call of I/O or of a GPU, or null. Within an MPI call or another such call, it is no step of its own. */
    private Call other;

    /** Null until the thread polls. */
    private FailedPolls polls;

    /** Where the step of the open MPI call begins. That is before the call if failed polls led up to it. */
    private long stepBegin;

    ThreadRecorder(ThreadLog log, Activity activity, Figures figures, RecentStacks stacks) {
        this.stacks = stacks;
        this.log = log;
        this.activity = activity;
        this.figures = figures;
        scope = activity.scope;
        vocabulary = activity.vocabulary;
        outline = activity.outline;
        states = new ThreadStates(log, activity, figures);
        arguments = new CallArguments(activity, scope.header.taskOf(log.thread));
        timesCalls = vocabulary.isAskedFor(Vocabulary.CALL) || vocabulary.isAskedFor(Vocabulary.CALLER);
        dimensions = log.tables.length;
        context = new long[vocabulary.width()];

        countedInCall = new long[vocabulary.counters.length];
        sumsCounters = countedInCall.length > 0 || vocabulary.hasIpc();
    }

    private boolean isInCall() {
        return openCalls > 0 || other != null;
    }

    @Override
    public void state(long begin, long end, int state) {
        states.settle(begin, isInCall());
        states.state(begin, end, state);
        outline.noteState(log.thread, begin, end, state);
    }

    @Override
    public void event(long time, int type, long value) {
        states.settle(time, isInCall());
        states.event(time, type, value);
        Trait trait = vocabulary.traitOf(type);
        if (trait == Trait.FAILED_POLLS || trait == Trait.TIME_IN_FAILED_POLLS) {
            notePolls(time, type, trait, value);
        } else if (trait != null && isInCall() && time == enteredAt) {
            arguments.note(trait, value);
        }
    }

    private void notePolls(long time, int type, Trait trait, long value) {
        polls = polls == null ? new FailedPolls(log, states, outline) : polls;
        if (trait == Trait.TIME_IN_FAILED_POLLS) {
            polls.totalTime = Math.max(0, value);
        } else if (value == 0) {
            polls.begin(type, time);
        } else if (value > 0 && !activity.followsDimemas) {
            boolean succeeds = first != null
                    && stepBegin == time
                    && vocabulary
                            .kindOf(Vocabulary.callKey(first.type(), first.value))
                            .isPoll();
            long since = polls.end(type, time, value, succeeds ? stepEnd : Long.MAX_VALUE);
            stepBegin = succeeds ? since : stepBegin;
        }
    }

    @Override
    public void begin(Call call) {
        states.settle(call.begin, isInCall());
        if (call.isMpi()) {
            beginMpiCall(call);
        } else if (vocabulary.traitOf(call.type()) == Trait.TASK) {
            log.times.runtimeTasks += vocabulary.runtimeTaskTypes.contains(call.type()) ? 1 : 0;
            reachLandmark(call.begin);
            change(dimensions, call.begin, Vocabulary.callKey(call.type(), call.value));
        }
        if (vocabulary.mayBeKey(call)) {
            enterKeys(call);
        }
        if (!call.isMpi() && !isInCall() && vocabulary.makesSteps(call.type())) {
            other = call;
            enter(call);
        }
    }

    private void enterKeys(Call call) {
        for (int dimension = Vocabulary.FUNCTION; dimension < dimensions; dimension++) {
            if (vocabulary.isKey(dimension, call)) {
                if (dimension == Vocabulary.REGION) {
                    log.times.regions++;
                    reachLandmark(call.begin);
                }
                long key = table(dimension).enter(call);
                change(dimension, call.begin, key);
                if (dimension == Vocabulary.FUNCTION) {
                    log.functions = log.functions == null ? new FunctionTree() : log.functions;
                    logPath(call.begin, log.functions.enter(key));
                }
            }
        }
    }

    private void beginMpiCall(Call call) {
        if (other != null) {
            leaveOther(call.begin);
        }
        if (openCalls++ == 0) {
            first = call;
            timeOfInner = 0;
            enter(call);
        }
    }

    private void enter(Call call) {
        enteredAt = call.begin;
        stepBegin = call.begin;
        arguments.clear();
        reachLandmark(call.begin);
    }

    @Override
    public void end(Call call) {
        states.settle(call.end, isInCall());
        boolean isTask = false;
        if (call.isMpi()) {
            endMpiCall(call);
        } else if (call == other) {
            leaveOther(call.end);
        } else if (vocabulary.traitOf(call.type()) == Trait.TASK) {
            isTask = true;
            change(
                    dimensions,
                    call.end,
                    call.enclosing == null ? 0 : Vocabulary.callKey(call.type(), call.enclosing.value));
        }
        if ((vocabulary.mayBeKey(call) && leaveKeys(call)) || isTask) {
            outline.noteCall(log.thread, call);
        }
    }

    /** Returns whether the call was a key of any dimension. */
    private boolean leaveKeys(Call call) {
        boolean isKey = false;
        for (int dimension = Vocabulary.FUNCTION; dimension < dimensions; dimension++) {
            if (vocabulary.isKey(dimension, call)) {
                isKey = true;
                change(dimension, call.end, table(dimension).leave(call));
                if (dimension == Vocabulary.FUNCTION) {
                    logPath(call.end, log.functions.leave());
                }
            }
        }
        return isKey;
    }

    /** {@link TimeByCode} names code after the next call or region, so a range's report must read on until there. */
    private void reachLandmark(long time) {
        outline.noteLookAhead(lastLandmark, time);
        lastLandmark = time;
    }

    private void logPath(long time, int path) {
        log.add(ThreadLog.Track.FUNCTION_PATHS, new long[] {time, path});
    }

    private ThreadTable table(int dimension) {
        if (log.tables[dimension] == null) {
            log.tables[dimension] = new ThreadTable(scope, vocabulary, dimension);
        }
        return log.tables[dimension];
    }

    private void change(int column, long time, long key) {
        context[column] = key;
        if (isInCall()) {
            outsideContext = -1;
        } else {
            logOutside(time);
        }
    }

    private void logOutside(long time) {
        int number = log.contexts.numberOf(context);
        if (number != outsideContext) {
            outsideContext = number;
            log.steps.addChange(time, number);
            stepEnd = time;
        }
    }

    private void describe(Call call) {
        firstKey = Vocabulary.callKey(call.type(), call.value);
        stack = stacks.of(call.details);
        collectiveDetail = call.details.isEmpty() ? 0 : Steps.detailOf(call.details);
    }

    /** Logs the step of the call that was last described, and returns its context's number. */
    private int logCall(long end) {
        int number = contextOfCall();
        log.steps.addCall(stepBegin, end, number, detailOf(log.contexts.doing(number), log.contexts.kind(number)));
        stepEnd = end;
        outline.noteWhole(stepBegin, end);
        if (outsideContext < 0) {
            logOutside(end);
        }
        return number;
    }

    private int contextOfCall() {
        return log.contexts.numberOfCall(
                outsideContext < 0 ? log.contexts.numberOf(context) : outsideContext, firstKey, stack);
    }

    private long detailOf(Doing doing, CallKind kind) {
        if (doing != Doing.MPI || kind == CallKind.FILE || kind == CallKind.FILE_COLLECTIVE) {
            return arguments.access(kind, enteredAt);
        }
        return kind.isCollective()
                ? collectiveDetail
                : kind.isWindowEpoch() ? arguments.target : stepBegin < enteredAt ? Steps.AFTER_FAILED_POLLS : 0;
    }

    private void leaveOther(long end) {
        describe(other);
        other = null;
        Doing doing = log.contexts.doing(logCall(end));
        if (doing == Doing.IO) {
            log.times.inIo += scope.overlap(enteredAt, end);
        } else if (!activity.facts.isStream(log.thread)) {
            log.times.gpuCalls++;
            log.times.inGpuCalls += scope.overlap(enteredAt, end);
        }
    }

    private void endMpiCall(Call call) {
        long key = Vocabulary.callKey(call.type(), call.value);
        long time = scope.overlap(call.begin, call.end);
        boolean counts = time > 0 || scope.hasTime(call.begin);
        if (counts) {
            figures.calls.of(key).add(time);
        }
        if (call == first) {
            first = null;
            describe(call);
        }
        if (--openCalls == 0) {
            leaveMpi(call.end);
        } else if (timesCalls && counts) {
            timeOfInner += time;
            table(Vocabulary.CALL).add(key, time, time);
        }
    }

    @SuppressWarnings("EnumOrdinal") // The number does not outlive the command.
    private void leaveMpi(long end) {
        int number = logCall(end);
        CallKind kind = log.contexts.kind(number);
        long time = scope.overlap(stepBegin, end);
        ThreadTimes times = log.times;
        times.calls++;
        times.kinds |= 1L << kind.ordinal();
        times.inScope.inMpi += time;
        times.inScope.inMpiAlone += context[Vocabulary.REGION] == 0 ? time : 0;
        times.inIo += kind == CallKind.FILE || kind == CallKind.FILE_COLLECTIVE ? time : 0;
        if (kind == CallKind.INIT) {
            times.endOfInit = end;
            states.leaveInit();
        }
        times.beginOfFinalize = kind == CallKind.FINALIZE ? enteredAt : times.beginOfFinalize;
        if (Meetings.isMeeting(kind, collectiveDetail, activity.worlds)) {
            log.meetingCount++;
            log.add(ThreadLog.Track.MEETINGS, new long[] {enteredAt, end});
        }
        if (timesCalls && (time > 0 || scope.hasTime(enteredAt))) {
            log.contexts.noteCall(
                    number, Math.min(end, Math.max(enteredAt, scope.from)), scope.overlap(enteredAt, end), log.thread);
            addToTables(time);
        }
    }

    private void addToTables(long time) {
        ThreadTable.count(
                countedInCall, table(Vocabulary.CALL).add(firstKey, time, Math.max(0, time - timeOfInner)).counters);
        if (stack.site != 0) {
            ThreadTable.count(countedInCall, table(Vocabulary.CALLER).add(stack.site, time, time).counters);
        }
        Arrays.fill(countedInCall, 0);
    }

    @Override
    public void reading(long since, long time, long[] counters, boolean inMpi) {
        states.noteCpuTime(
                since,
                time,
                counters,
                inMpi && since >= enteredAt && log.times.endOfInit > 0 && log.times.beginOfFinalize == 0);
        if (sumsCounters && scope.hasTime(time - 1)) {
            states.reading(time, counters);
            if (countedInCall.length > 0) {
                countInTables(counters, inMpi);
            }
        }
    }

    private void countInTables(long[] counters, boolean inMpi) {
        if (inMpi) {
            ThreadTable.count(counters, countedInCall);
        }
        for (int dimension = Vocabulary.FUNCTION; dimension < dimensions; dimension++) {
            if (log.tables[dimension] != null) {
                log.tables[dimension].read(counters);
            }
        }
    }

    @Override
    public void finish(long lastTime) {
        states.finish();
        log.times.lastTime = lastTime;
    }
}
