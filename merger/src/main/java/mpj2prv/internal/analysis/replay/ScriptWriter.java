package mpj2prv.internal.analysis.replay;

import static mpj2prv.internal.analysis.activity.ThreadLog.BYTES;
import static mpj2prv.internal.analysis.activity.ThreadLog.EXTRA;
import static mpj2prv.internal.analysis.activity.ThreadLog.PARTNER;
import static mpj2prv.internal.analysis.activity.ThreadLog.PARTNER_TIME;
import static mpj2prv.internal.analysis.activity.ThreadLog.TIME;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Steps;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.Traffic;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.TupleWriter;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.calls.Call;

/** Makes one thread's script. A trace does not say which call a message belongs to, so the two are joined by time. */
final class ScriptWriter {
    private final ThreadLog log;
    private final Scope scope;
    private final Scope repeating;
    private final Span window;
    private final Traffic withinTasks;
    private final TupleWriter calls;
    private final TupleWriter links;
    private final Tuples sends;
    private final Tuples arrivals;
    private final Tuples postings;
    private final long[] call = new long[Script.CALL_WIDTH];
    private final long[] link = new long[Script.LINK_WIDTH];
    private final LongArrayList offers = new LongArrayList();
    private final LongArrayList needs = new LongArrayList();
    private long[] send;
    private long[] arrival;
    private long[] posting;

    private long longestWork;
    private long openCollectives;

    ScriptWriter(ThreadLog log, Activity activity, Scope repeating, Traffic withinTasks, Script script) {
        this.log = log;
        this.repeating = repeating;
        this.withinTasks = withinTasks;
        scope = activity.scope;
        window = activity.window;
        // Once they are spilled, rank 0 holds a block of every script at once.
        int blockBytes = Series.blockBytes(activity.context.budget(), scope.header.threads());
        calls = new TupleWriter(script.calls(), Script.CALL_WIDTH, blockBytes);
        links = new TupleWriter(script.links(), Script.LINK_WIDTH, blockBytes);
        int sortBytes = Recorder.tableBytes(activity.context);
        sends = log.sends.sorted(1, sortBytes);
        arrivals = log.arrivals.sorted(1, sortBytes);
        postings = log.postings.sorted(PARTNER_TIME + 1, sortBytes);
        send = sends.next();
        arrival = arrivals.next();
        posting = postings.next();
    }

    void write() {
        Steps step = log.steps();
        while (step.next()) {
            if (step.isCall) {
                addCall(step, log.contexts.kind(step.context));
            } else {
                addLooseEnds(step.begin, step.end, step.context);
                call[Script.OUTSIDE] += scope.overlap(step.begin, step.end);
                call[Script.OUTSIDE_REPEATING] += repeating.overlap(step.begin, step.end);
                long work = step.end - Math.max(step.begin, scope.from);
                if (work > longestWork) {
                    longestWork = work;
                    call[Script.WORK] = step.context;
                }
            }
        }
        addLooseEnds(step.end, Long.MAX_VALUE, 0);
        write(step.end, 0, 0, 0);
        log.times.outsideMpiRepeating = call[Script.OUTSIDE_REPEATING];
        calls.flush();
        links.flush();
        List.of(log.sends, log.arrivals, log.postings).forEach(Series::release);
    }

    private static long timeOf(long[] end) {
        return end == null ? Long.MAX_VALUE : end[TIME];
    }

    /** Adds the sends and receives outside MPI calls: lines to a GPU, between OpenMP tasks or from the tracer's API. Nothing waits for them. */
    private void addLooseEnds(long begin, long end, int context) {
        for (long time; (time = Math.min(timeOf(send), Math.min(timeOf(arrival), timeOf(posting)))) < end; ) {
            takeSends(time + 1, CallKind.PLAIN, false);
            takePostings(time + 1);
            takeArrivals(time + 1, Script.TAKES);
            if (offers.size() + needs.size() > 0) {
                put(Math.max(begin, time), 0, context, 0);
            }
        }
    }

    private void addCall(Steps step, CallKind kind) {
        long until = Call.sendsUntil(step.begin, step.end);
        takeSends(until, kind, true);
        // An immediate call posts its receive at its very end.
        takePostings(kind == CallKind.PLAIN || kind == CallKind.START ? step.end + 1 : until);
        int before = needs.size();
        takeArrivals(step.end + 1, Script.TAKES | Script.DEPENDS | (kind.waitsForSenders() ? Script.AWAITS_SENDER : 0));
        if (kind == CallKind.PROBE && posting != null && posting[PARTNER_TIME] <= step.end) {
            // What a probe finds is, as a rule, what the thread receives next.
            need(posting[PARTNER], posting[PARTNER_TIME], Script.AWAITS_SENDER);
        }
        boolean endsCollective = kind == CallKind.WAIT && needs.size() == before && openCollectives > 0;
        openCollectives += kind == CallKind.IMMEDIATE_COLLECTIVE ? 1 : endsCollective ? -1 : 0;
        if (offers.size() + needs.size() > 0 || kind.isCollective() || endsCollective) {
            put(step.begin, step.end - step.begin, step.context, endsCollective ? Script.ENDS_COLLECTIVE : step.detail);
        }
    }

    private void takeSends(long until, CallKind kind, boolean inCall) {
        for (; timeOf(send) < until; send = sends.next()) {
            long sent = send[TIME];
            long posted = send[PARTNER_TIME];
            offers.add(sent);
            if (ThreadLog.mayAwaitPosting(send[BYTES], sent, sent + send[EXTRA], posted)) {
                boolean blocks =
                        kind == CallKind.BLOCKING_SEND || kind == CallKind.SEND_RECEIVE || kind == CallKind.START;
                boolean waited = kind == CallKind.BLOCKING_SEND && posted > sent && posted < sent + send[EXTRA];
                need(
                        send[PARTNER],
                        posted,
                        Script.TAKES
                                | (blocks && send[BYTES] >= ThreadLog.LEAST_RENDEZVOUS_BYTES ? Script.DEPENDS : 0)
                                | (waited ? Script.AWAITS_RECEIVER : 0));
            }
            if (inCall && scope.header.taskOf((int) send[PARTNER]) == scope.header.taskOf(log.thread)) {
                withinTasks.add(log.thread, (int) send[PARTNER], sent, sent + send[EXTRA], send[BYTES]);
            }
        }
    }

    private void takePostings(long until) {
        for (; timeOf(posting) < until; posting = postings.next()) {
            if (posting[EXTRA] != 0) {
                offers.add(posting[TIME]);
            }
        }
    }

    private void takeArrivals(long until, int flags) {
        for (; timeOf(arrival) < until; arrival = arrivals.next()) {
            need(arrival[PARTNER], arrival[PARTNER_TIME], flags);
        }
    }

    private void need(long thread, long time, int flags) {
        needs.add(time);
        needs.add(thread << Byte.SIZE | flags);
    }

    private void putLink(long time, long thread, long flags) {
        link[Script.TIME] = time;
        link[Script.THREAD] = thread;
        link[Script.FLAGS] = flags;
        links.add(link);
        call[Script.LINKS]++;
    }

    private void put(long begin, long length, int context, long detail) {
        if (window.contains(begin)) {
            write(begin, length, context, detail);
        }
        offers.clear();
        needs.clear();
        // Divided rather than reset, so that a short call between the work and the late call does not hide that work.
        longestWork /= 4;
    }

    /** Before the scope, a call's waits do not matter. After it they still steer the critical path, but not the ideal time. */
    private void write(long begin, long length, int context, long detail) {
        long kept = begin + length < scope.from ? Script.TAKES : begin >= scope.to ? ~Script.DEPENDS : 0xFF;
        call[Script.LINKS] = 0;
        for (int i = 0; i < offers.size(); i++) {
            putLink(offers.getLong(i), log.thread, Script.OFFERS);
        }
        for (int i = 0; i < needs.size(); i += 2) {
            long flags = needs.getLong(i + 1) & 0xFF & kept;
            if (flags != 0 && window.contains(needs.getLong(i))) {
                putLink(needs.getLong(i), needs.getLong(i + 1) >>> Byte.SIZE, flags);
            }
        }
        call[Script.BEGIN] = begin;
        call[Script.LENGTH] = length;
        call[Script.CONTEXT] = context;
        call[Script.DETAIL] = detail;
        calls.add(call);
    }
}
