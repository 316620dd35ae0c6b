package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.CallKind;

/**
 * A cursor that divides a thread's time, from 0 to the trace's end, into phases without gap or overlap. It joins the
 * thread's {@link Steps} with its states: a call is one phase, and a step outside calls is split where the state changes.
 *
 * <p>A task that enters MPI_Finalize early has nothing left to do for the others. So that call is lengthened until the last task enters it.
 */
public final class Phases {
    // The columns of a pause: a state that is neither useful nor part of a call.
    static final int BEGIN = 0;
    static final int LENGTH = 1;
    static final int DOING = 2;
    static final int STATE = 3;
    static final int WIDTH = 4;

    /** The share of polls in a stretch that holds nothing else. */
    static final long ALL_POLLING = 1 << 20;

    private static final Doing[] ALL = Doing.values();

    public long begin;
    public long end;
    public Doing doing;

    /** In the numbers of the thread's fold. */
    public int context;

    public long detail;
    public boolean isCall;

    // Of a call: its kind, its recorded end, and how much of it the tracer's flushes took.
    public CallKind kind;
    public long callEnd;
    public long flushed;

    private final ThreadLog log;
    private final Workforce workforce;
    private final long traceEnd;
    private final Steps step;
    private final Stretches run;
    private final Tuples pauses;

    private long[] pause;
    private final Tuples allPolls;
    private long[] polls;
    private long pollingUntil;

    Phases(ThreadLog log, Workforce workforce, long traceEnd) {
        this.log = log;
        this.workforce = workforce;
        this.traceEnd = traceEnd;
        step = log.steps();
        run = log.running();
        pauses = log.read(ThreadLog.Track.PAUSES);
        pause = pauses.next();
        allPolls = log.read(ThreadLog.Track.SCATTERED_POLLS);
        polls = allPolls.next();
    }

    public boolean next() {
        begin = end;
        isCall = false;
        if (pollingUntil > begin) {
            end = pollingUntil;
            doing = Doing.POLLING;
            return true;
        }
        while (step.end <= begin) {
            if (!step.next()) {
                end = Math.max(begin, traceEnd);
                doing = Doing.ENDED;
                return end > begin;
            }
            if (step.isCall && (step.begin >= begin || step.end > begin)) {
                takeCall();
                return true;
            }
        }
        takeState();
        return true;
    }

    /** Moves to the next phase that is a call. That is cheaper than dividing the time between the calls. */
    public boolean nextCall() {
        while (step.next()) {
            if (step.isCall && (step.begin >= end || step.end > end)) {
                begin = Math.max(end, step.begin);
                takeCall();
                return true;
            }
        }
        return false;
    }

    /** Passes over whole steps before that time, which is cheaper than dividing them. It never passes MPI_Finalize, whose phase outlasts its step. */
    public void skipTo(long time) {
        if (end == step.end && pollingUntil <= end) {
            end = step.skipTo(log.times.beginOfFinalize > 0 ? Math.min(time, log.times.beginOfFinalize) : time);
        }
    }

    private void takeCall() {
        isCall = true;
        context = step.context;
        detail = step.detail;
        doing = log.contexts.doing(context);
        callEnd = step.end;
        kind = log.contexts.kind(context);
        end = kind == CallKind.FINALIZE ? Math.max(callEnd, workforce.lastFinalize) : callEnd;
        flushed = 0;
        for (; pause != null && pause[BEGIN] + pause[LENGTH] <= callEnd; pause = pauses.next()) {
            flushed += pause[BEGIN] >= begin && ALL[(int) pause[DOING]] == Doing.FLUSH ? pause[LENGTH] : 0;
        }
    }

    private void takeState() {
        run.skipTo(begin);
        while (pause != null && pause[BEGIN] + pause[LENGTH] <= begin) {
            pause = pauses.next();
        }
        context = step.context;
        if (run.begin <= begin) {
            end = Math.min(step.end, run.end);
            doing = workforce.worksInTasks && !log.contexts.isInTask(context) ? Doing.NO_TASK : Doing.WORK;
            if (polls != null) {
                splitOffPolls();
            }
        } else if (pause != null && pause[BEGIN] <= begin) {
            end = Math.min(Math.min(step.end, run.begin), pause[BEGIN] + pause[LENGTH]);
            doing = ALL[(int) pause[DOING]];
            detail = doing == Doing.OTHER ? pause[STATE] : 0;
        } else {
            end = Math.min(Math.min(step.end, run.begin), pause == null ? Long.MAX_VALUE : pause[BEGIN]);
            doing = log.times.worksBetweenCalls ? Doing.WORK : Doing.IDLE;
        }
    }

    /** Ends the work early, by the polls' share of it. */
    private void splitOffPolls() {
        while (polls != null && polls[BEGIN] + polls[LENGTH] <= begin) {
            polls = allPolls.next();
        }
        if (polls != null && polls[BEGIN] > begin) {
            end = Math.min(end, polls[BEGIN]);
        } else if (polls != null) {
            pollingUntil = Math.min(end, polls[BEGIN] + polls[LENGTH]);
            end = Math.max(
                    begin + 1,
                    pollingUntil - (long) ((double) (pollingUntil - begin) * (double) polls[LENGTH + 1] / ALL_POLLING));
        }
    }
}
