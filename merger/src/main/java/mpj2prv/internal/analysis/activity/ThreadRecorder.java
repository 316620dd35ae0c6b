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
    private final boolean timesCalls;
    private final int dimensions;

    /** The thread's context. The keys of the call and its stack are 0 except while a call is logged. */
    private final long[] context;

    /** The number of the context that was last logged outside calls, or -1 if the context has changed during a call. */
    private int outsideContext;

    private final long[] step = new long[Steps.WIDTH];
    private long lastLandmark;

    // MPI calls of different event types may nest or cross. They then make one step, which bears the first call's name.
    private int openCalls;
    private Call first;
    private long enteredAt;
    private long firstKey;
    private long site;
    private final long[] frames;
    private long collectiveDetail;
    private long timeOfInner;
    private final long[] countedInCall;

    /** The open call of I/O or of a GPU, or null. Within an MPI call or another such call, it is no step of its own. */
    private Call other;

    /** Null until the thread polls. */
    private FailedPolls polls;

    /** Where the step of the open MPI call begins. That is before the call if failed polls led up to it. */
    private long stepBegin;

    ThreadRecorder(ThreadLog log, Activity activity, Figures figures) {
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
        frames = new long[vocabulary.keptFrames()];
        countedInCall = new long[vocabulary.counters.length];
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
            long since = polls.end(
                    type, time, value, succeeds ? step[Steps.BEGIN] + Math.max(0, step[Steps.LENGTH]) : Long.MAX_VALUE);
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
        if (!call.isMpi() && !isInCall() && vocabulary.makesSteps(call.type())) {
            other = call;
            enter(call);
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
        boolean isKey = false;
        if (call.isMpi()) {
            endMpiCall(call);
        } else if (call == other) {
            leaveOther(call.end);
        } else if (vocabulary.traitOf(call.type()) == Trait.TASK) {
            isKey = true;
            change(
                    dimensions,
                    call.end,
                    call.enclosing == null ? 0 : Vocabulary.callKey(call.type(), call.enclosing.value));
        }
        for (int dimension = Vocabulary.FUNCTION; dimension < dimensions; dimension++) {
            if (vocabulary.isKey(dimension, call)) {
                isKey = true;
                change(dimension, call.end, table(dimension).leave(call));
                if (dimension == Vocabulary.FUNCTION) {
                    logPath(call.end, log.functions.leave());
                }
            }
        }
        if (isKey) {
            outline.noteCall(log.thread, call);
        }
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
            logStep(time, Steps.NO_LENGTH, number, 0);
        }
    }

    private void logStep(long begin, long length, int number, long detail) {
        step[Steps.BEGIN] = begin;
        step[Steps.LENGTH] = length;
        step[Steps.CONTEXT] = number;
        step[Steps.DETAIL] = detail;
        log.add(ThreadLog.Track.STEPS, step);
    }

    private void describe(Call call) {
        firstKey = Vocabulary.callKey(call.type(), call.value);
        int level = vocabulary.sites.firstLevel(call.details);
        site = call.details.isEmpty() ? 0 : vocabulary.sites.keyOf(call.details, level);
        collectiveDetail = call.details.isEmpty() ? 0 : Steps.detailOf(call.details);
        for (int index = 0; index < frames.length; index++) {
            frames[index] = level + index < frames.length ? vocabulary.sites.frameOf(call.details, level + index) : 0;
        }
    }

    /** Logs the step of the call that was last described, and returns its context's number. */
    private int logCall(long end) {
        context[Vocabulary.CALL] = firstKey;
        context[Vocabulary.CALLER] = site;
        for (int index = 0; index < frames.length; index++) {
            context[dimensions + 1 + index] = frames[index];
        }
        int number = log.contexts.numberOf(context);
        context[Vocabulary.CALL] = 0;
        context[Vocabulary.CALLER] = 0;
        Arrays.fill(context, dimensions + 1, context.length, 0);
        logStep(stepBegin, end - stepBegin, number, detailOf(log.contexts.doing(number), log.contexts.kind(number)));
        outline.noteWhole(stepBegin, end);
        if (outsideContext < 0) {
            logOutside(end);
        }
        return number;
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
        if (time > 0 || scope.hasTime(enteredAt)) {
            log.contexts.noteCall(
                    number, Math.min(end, Math.max(enteredAt, scope.from)), scope.overlap(enteredAt, end), log.thread);
            if (timesCalls) {
                addToTables(time);
            }
        }
    }

    private void addToTables(long time) {
        ThreadTable.count(
                countedInCall, table(Vocabulary.CALL).add(firstKey, time, Math.max(0, time - timeOfInner)).counters);
        if (site != 0) {
            ThreadTable.count(countedInCall, table(Vocabulary.CALLER).add(site, time, time).counters);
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
        if (scope.hasTime(time - 1)) {
            states.reading(time, counters);
            if (inMpi) {
                ThreadTable.count(counters, countedInCall);
            }
            for (int dimension = Vocabulary.FUNCTION; dimension < dimensions; dimension++) {
                if (log.tables[dimension] != null) {
                    log.tables[dimension].read(counters);
                }
            }
        }
    }

    @Override
    public void finish(long lastTime) {
        states.finish();
        log.times.lastTime = lastTime;
    }
}
