package mpj2prv.internal.analysis.activity;

import java.util.Arrays;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.calls.Call;
import mpj2prv.internal.trace.calls.ThreadListener;

/** Writes one thread's {@link ThreadLog}: where in the code it was at each time, and its MPI calls. */
final class ThreadRecorder implements ThreadListener {
    private final ThreadLog log;
    private final Scope scope;
    private final Vocabulary vocabulary;
    private final Figures figures;
    private final ActivityOutline outline;
    private final ThreadStates states;
    private final boolean timesCalls;

    /** The thread's key in each dimension. Those of the call and its site are 0 except while a call is logged. */
    private final long[] context;

    /** The number of the context that was last logged outside MPI, or -1 if the context has changed during a call. */
    private int outsideContext;

    private final long[] step = new long[Steps.WIDTH];
    private long lastLandmark;

    // MPI calls of different event types may nest or cross. They then make one step, which bears the first call's name.
    private int openCalls;
    private Call first;
    private long enteredAt;
    private long firstKey;
    private long site;
    private long collectiveDetail;
    private long timeOfInner;
    private final long[] countedInCall;

    ThreadRecorder(ThreadLog log, Activity activity, Figures figures) {
        this.log = log;
        this.figures = figures;
        scope = activity.scope;
        vocabulary = activity.vocabulary;
        outline = activity.outline;
        states = new ThreadStates(log, scope, vocabulary, figures);
        timesCalls = vocabulary.isAskedFor(Vocabulary.CALL) || vocabulary.isAskedFor(Vocabulary.CALLER);
        context = new long[log.tables.length];
        countedInCall = new long[vocabulary.counters.length];
    }

    @Override
    public void state(long begin, long end, int state) {
        states.state(begin, end, state);
        outline.noteState(log.thread, begin, end, state);
    }

    @Override
    public void event(long time, int type, long value) {
        states.event(time, type, value);
    }

    @Override
    public void begin(Call call) {
        if (call.isMpi() && openCalls++ == 0) {
            first = call;
            enteredAt = call.begin;
            timeOfInner = 0;
            reachLandmark(call.begin);
        }
        for (int dimension = Vocabulary.FUNCTION; dimension < context.length; dimension++) {
            if (vocabulary.isKey(dimension, call)) {
                if (dimension == Vocabulary.REGION) {
                    log.times.regions++;
                    reachLandmark(call.begin);
                }
                change(dimension, call.begin, table(dimension).enter(call));
            }
        }
    }

    @Override
    public void end(Call call) {
        if (call.isMpi()) {
            endMpiCall(call);
        }
        boolean isKey = false;
        for (int dimension = Vocabulary.FUNCTION; dimension < context.length; dimension++) {
            if (vocabulary.isKey(dimension, call)) {
                isKey = true;
                change(dimension, call.end, table(dimension).leave(call));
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

    private ThreadTable table(int dimension) {
        if (log.tables[dimension] == null) {
            log.tables[dimension] = new ThreadTable(scope, vocabulary, dimension);
        }
        return log.tables[dimension];
    }

    private void change(int dimension, long time, long key) {
        context[dimension] = key;
        if (openCalls == 0) {
            logOutside(time);
        } else {
            outsideContext = -1;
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
        log.steps.add(step);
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
            firstKey = key;
            site = call.details.isEmpty() ? 0 : vocabulary.sites.keyOf(call.details);
            collectiveDetail = call.details.isEmpty() ? 0 : Steps.detailOf(call.details);
        }
        if (--openCalls == 0) {
            leaveMpi(call.end);
        } else if (timesCalls && counts) {
            timeOfInner += time;
            table(Vocabulary.CALL).add(key, time, time);
        }
    }

    private void leaveMpi(long end) {
        context[Vocabulary.CALL] = firstKey;
        context[Vocabulary.CALLER] = site;
        int number = log.contexts.numberOf(context);
        context[Vocabulary.CALL] = 0;
        context[Vocabulary.CALLER] = 0;
        CallKind kind = log.contexts.kind(number);
        logStep(enteredAt, end - enteredAt, number, kind.isCollective() ? collectiveDetail : 0);
        outline.noteWhole(enteredAt, end);
        if (outsideContext < 0) {
            logOutside(end);
        }
        long time = scope.overlap(enteredAt, end);
        ThreadTimes times = log.times;
        times.calls++;
        times.inMpi += time;
        times.inMpiAlone += context[Vocabulary.REGION] == 0 ? time : 0;
        times.endOfInit = kind == CallKind.INIT ? end : times.endOfInit;
        times.beginOfFinalize = kind == CallKind.FINALIZE ? enteredAt : times.beginOfFinalize;
        if (time > 0 || scope.hasTime(enteredAt)) {
            log.contexts.noteCall(number, Math.max(enteredAt, scope.from), time, log.thread);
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
        if (scope.hasTime(time - 1)) {
            states.reading(time, counters);
            if (inMpi) {
                ThreadTable.count(counters, countedInCall);
            }
            for (int dimension = Vocabulary.FUNCTION; dimension < context.length; dimension++) {
                if (log.tables[dimension] != null) {
                    log.tables[dimension].read(counters);
                }
            }
        }
    }

    @Override
    public void finish(long lastTime) {
        log.times.lastTime = lastTime;
    }
}
