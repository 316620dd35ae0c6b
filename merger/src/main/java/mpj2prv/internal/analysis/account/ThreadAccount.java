package mpj2prv.internal.analysis.account;

import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Doing;
import mpj2prv.internal.analysis.activity.Phases;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Steps;
import mpj2prv.internal.analysis.activity.Stretches;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.TimeSums;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.activity.Workforce;
import mpj2prv.internal.trace.CallKind;

/** Books one thread's phases, except its MPI calls, and its waits for the other threads of a {@link Team}. It also fills in the thread's sums. */
public final class ThreadAccount {
    private final ThreadLog log;
    private final Activity activity;
    private final Workforce workforce;
    private final Scope focus;
    private final Scope iterations;
    private final Books books;
    private final boolean hasTeam;
    private final Cause causeOfIdling;
    private final Stretches offCpu;
    private final TimeSums inScope = new TimeSums();

    // Nearly all phases lie within the scope, the focus and the iterations, if there are any. Those are summed once for
    // all three.
    private final Scope inner;
    private final TimeSums inAll = new TimeSums();

    private long useful;
    private long polling;

    /** Work in code without a name, or null. It is named after the call or region that comes next. */
    private Books.Calls unnamedWork;

    ThreadAccount(
            ThreadLog log, Activity activity, Scope iterations, Books books, boolean hasTeam, Cause causeOfIdling) {
        this.log = log;
        this.activity = activity;
        this.iterations = iterations;
        this.books = books;
        this.hasTeam = hasTeam;
        this.causeOfIdling = causeOfIdling;
        workforce = activity.workforce();
        focus = workforce.focus;
        offCpu = log.offCpu();
        inner = focus.within(iterations);
    }

    private boolean hasIterations() {
        return iterations.to > iterations.from;
    }

    public void add(Phases phase) {
        boolean isParallel = log.contexts.isParallel(phase.context);
        long time = phase.end - phase.begin;
        if (inner.holds(phase.begin, phase.end)) {
            inAll.add(phase.doing, isParallel, time);
        } else {
            time = focus.overlap(phase.begin, phase.end);
            addAtEdge(phase, isParallel, time);
        }
        polling += phase.doing == Doing.POLLING ? activity.scope.overlap(phase.begin, phase.end) : 0;
        if (books.dividesWork) {
            divideWork(phase, isParallel, time);
        }
        if (phase.isCall && (time > 0 || focus.hasTime(phase.begin))) {
            countCall(phase);
        }
        if (time == 0 || phase.doing == Doing.MPI || (hasTeam && Team.isWaiting(phase, isParallel))) {
            return;
        }
        long from = Math.max(phase.begin, focus.from);
        if (phase.doing == Doing.UNTRACED) {
            books.unobserved.add(time);
        } else if (phase.doing == Doing.WORK && !workforce.hasUnknownRuntime) {
            addWork(from, from + time);
        } else {
            Cause cause = causeOf(phase.doing);
            books.ledger.of(cause, log.thread, siteOf(cause, phase, log)).book(time, 1, log.thread, from, from + time);
        }
    }

    private void addAtEdge(Phases phase, boolean isParallel, long inFocus) {
        inScope.add(phase.doing, isParallel, activity.scope.overlap(phase.begin, phase.end));
        log.times.inFocus.add(phase.doing, isParallel, inFocus);
        log.times.inIterations.add(phase.doing, isParallel, iterations.overlap(phase.begin, phase.end));
    }

    private void divideWork(Phases phase, boolean isParallel, long time) {
        int site = log.contexts.siteOf(phase.context);
        if (unnamedWork != null && (phase.isCall || isParallel)) {
            nameWork(site);
        }
        if (time > 0 && phase.doing == Doing.WORK && !workforce.hasUnknownRuntime) {
            boolean isNamed = isParallel || log.contexts.keys(phase.context)[Vocabulary.FUNCTION] != 0;
            unnamedWork = isNamed || unnamedWork != null ? unnamedWork : new Books.Calls();
            long from = Math.max(phase.begin, focus.from);
            (isNamed ? Books.callsOf(books.work, site) : unnamedWork).add(time, 0, log.thread, from, from + time);
        }
    }

    private void nameWork(int nextSite) {
        Books.callsOf(books.work, ~nextSite).add(unnamedWork);
        unnamedWork = null;
    }

    private void countCall(Phases phase) {
        int site = log.contexts.siteOf(phase.context);
        long time = focus.overlap(phase.begin, phase.callEnd);
        CallKind kind = phase.kind;
        if (phase.doing == Doing.MPI && (time > 0 || focus.hasTime(phase.begin))) {
            books.mpiCallsAt(site).add(time, 0, log.thread, phase.begin, phase.callEnd);
        }
        if (phase.doing == Doing.IO || kind == CallKind.FILE || kind == CallKind.FILE_COLLECTIVE) {
            // Of a call that crosses the focus' edge, only that share of the bytes counts.
            long bytes = time == phase.callEnd - phase.begin
                    ? Steps.bytesOf(phase.detail)
                    : (long) ((double) Steps.bytesOf(phase.detail)
                            * (double) time
                            / (double) (phase.callEnd - phase.begin));
            Books.callsOf(books.fileAccesses, (long) site << Integer.SIZE | Steps.fileOf(phase.detail))
                    .add(time, bytes, log.thread, phase.begin, phase.callEnd);
        }
    }

    private void addWork(long from, long to) {
        long lost = offCpu.overlap(from, to);
        useful += to - from - lost;
        if (lost > 0) {
            books.ledger.of(Cause.DESCHEDULED, log.thread, 0).book(lost, 1, log.thread, from, to);
        }
    }

    private Cause causeOf(Doing doing) {
        return switch (doing) {
            case WORK -> Cause.UNKNOWN_RUNTIME;
            case IDLE -> causeOfIdling;
            default -> ownCauseOf(doing);
        };
    }

    /** The cause of a phase that is neither work nor an MPI call, as far as the thread alone tells. */
    static Cause ownCauseOf(Doing doing) {
        return switch (doing) {
            case POLLING -> Cause.SCATTERED_POLLS;
            case IO -> Cause.IO;
            case FLUSH -> Cause.FLUSH;
            case GPU -> Cause.OFFLOAD;
            case LOCK -> Cause.THREAD_LOCK;
            case BARRIER, SCHEDULING, OVERHEAD -> Cause.THREAD_OVERHEAD;
            case NOT_CREATED, ENDED -> Cause.NOT_RUNNING;
            case NO_TASK -> Cause.NO_TASK;
            default -> Cause.OTHER_STATE;
        };
    }

    /** A flush comes wherever the buffer is full, and a missing state anywhere, so their place in the code says nothing. */
    static int siteOf(Cause cause, Phases phase, ThreadLog log) {
        return cause == Cause.OTHER_STATE
                ? (int) phase.detail
                : cause == Cause.FLUSH || cause.loss == Loss.UNEXPLAINED ? 0 : log.contexts.siteOf(phase.context);
    }

    /** Books an MPI call that involves no other task, which so many threads lose in all. */
    public void addLoneCall(Phases call, Cause cause, int threads) {
        long time = focus.overlap(call.begin, call.end);
        if (time > 0) {
            books.ledger
                    .of(cause, log.thread, cause == Cause.FLUSH ? 0 : log.contexts.siteOf(call.context))
                    .book(time, threads, log.thread, call.begin, call.end);
        }
    }

    public void finish() {
        if (unnamedWork != null) {
            nameWork(0);
        }
        books.useful.add(useful);
        inScope.add(inAll);
        log.times.inFocus.add(inAll);
        if (hasIterations()) {
            log.times.inIterations.add(inAll);
        }
        TimeSums whole = log.times.inScope;
        whole.serial = inScope.serial;
        whole.useful -= polling;
        if (workforce.worksInTasks || log.times.worksBetweenCalls) {
            // The reading went by the states.
            whole.useful = inScope.useful;
            whole.active = inScope.active;
        }
    }
}
