package mpj2prv.internal.analysis.replay;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.BitSet;
import java.util.List;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.Traffic;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.calls.Call;

/**
 * Finds the links of one thread's calls. A trace does not say which call a message belongs to, so the two are joined by time. Nor does
 * it say which wait completes an immediate send: that is taken to be the first one that is still running when the receive is posted.
 */
final class MessageLinks {
    /** Sends that no wait completes must not pile up. */
    private static final int MOST_OPEN_SENDS = 256;

    /** A send that may have to wait for its receiver. {@code posted} and {@code ready} are on the receiver's clock. */
    private static final class OpenSend {
        int receiver;
        long posted;
        long ready;
        long arrived;
        long flags;
        boolean isLarge;
    }

    // The links of the latest call.
    final Links offers = new Links();
    final Links needs = new Links();

    /** How many lines leave and arrive in the latest call. */
    int sent;

    int received;

    private final ThreadLog log;
    private final Activity activity;
    private final Header header;
    private final BitSet callers;
    private final Traffic withinTasks;
    private final Tuples sends;
    private final Tuples arrivals;
    private final Tuples postings;
    private final Tuples stalls;
    private final ObjectArrayList<OpenSend> openSends = new ObjectArrayList<>();
    private final LongArrayList stallsOfSenders = new LongArrayList();
    /** For the next send. Most sends end within their call, and so can use it one after another. */
    private OpenSend spare = new OpenSend();

    private long[] send;
    private long[] arrival;
    private long[] posting;
    private long[] stall;

    /** Of the next send, arrival or posting. */
    private long nextTime;

    MessageLinks(ThreadLog log, Activity activity, Traffic withinTasks) {
        this.log = log;
        this.activity = activity;
        this.withinTasks = withinTasks;
        header = activity.scope.header;
        callers = activity.workforce().callers;
        int sortBytes = Recorder.tableBytes(activity.context);
        sends = log.sorted(ThreadLog.Track.SENDS, 1, sortBytes);
        arrivals = log.sorted(ThreadLog.Track.ARRIVALS, 1, sortBytes);
        postings = log.sorted(ThreadLog.Track.POSTINGS, ThreadLog.PARTNER_TIME + 1, sortBytes);
        stalls = log.sorted(ThreadLog.Track.STALLS, 1, sortBytes);
        send = sends.next();
        arrival = arrivals.next();
        posting = postings.next();
        stall = stalls.next();
        findNextTime();
    }

    private static long timeOf(long[] end) {
        return end == null ? Long.MAX_VALUE : end[ThreadLog.TIME];
    }

    long nextTime() {
        return nextTime;
    }

    private void findNextTime() {
        nextTime = Math.min(timeOf(send), Math.min(timeOf(arrival), timeOf(posting)));
    }

    boolean isEmpty() {
        return offers.isEmpty() && needs.isEmpty();
    }

    void clear() {
        offers.clear();
        needs.clear();
    }

    /** Takes the sends and receives at a time outside MPI calls: lines to a GPU, between OpenMP tasks or from the tracer's API. Nothing waits for them. */
    void takeLooseEnds(long time) {
        takeSends(time + 1, CallKind.PLAIN, false);
        takePostings(time + 1);
        takeArrivals(time + 1, Script.TAKES);
        takeStallsOfSenders(false);
        findNextTime();
    }

    /** {@code waits} tells whether the call would have waited for its messages, as a poll does only if others failed before it. */
    void takeCall(long begin, long end, CallKind kind, boolean waits) {
        sent = 0;
        received = 0;
        if (nextTime <= end) {
            takeEnds(begin, end, kind, waits);
        }
        if (kind.isProbe() && waits && posting != null && posting[ThreadLog.PARTNER_TIME] <= end) {
            // What a probe finds is, as a rule, what the thread receives next.
            need(posting[ThreadLog.PARTNER], posting[ThreadLog.PARTNER_TIME], Script.AWAITS_SENDER | Script.OPTIONAL);
        }
        if (kind.completesRequests()
                && waits
                && !openSends.isEmpty()
                && (kind == CallKind.WAIT_MANY || received == 0)) {
            completeSends(end, kind == CallKind.WAIT_MANY);
        }
        if (!stallsOfSenders.isEmpty()) {
            takeStallsOfSenders(waits);
        }
        if (timeOf(stall) < end && kind.makesProgress()) {
            offerStalls(end);
        }
    }

    /** Most calls have one kind of end at most, so each kind is looked at here before its method is called. */
    private void takeEnds(long begin, long end, CallKind kind, boolean waits) {
        // The arrivals come first, so that a late sender wins against a receiver that is just as late.
        if (timeOf(arrival) <= end) {
            takeArrivals(end + 1, Script.TAKES | Script.DEPENDS | (waits ? Script.AWAITS_SENDER : 0));
        }
        long until = Call.sendsUntil(begin, end);
        if (timeOf(send) < until) {
            takeSends(until, kind, true);
        }
        if (timeOf(posting) <= end) {
            // An immediate call posts its receive at its very end.
            takePostings(kind == CallKind.PLAIN || kind == CallKind.START ? end + 1 : until);
        }
        findNextTime();
    }

    /** Takes all that is left, as of a call at the thread's end. */
    void finish() {
        offerStalls(Long.MAX_VALUE);
        openSends.forEach(this::drop);
        List.of(ThreadLog.Track.SENDS, ThreadLog.Track.ARRIVALS, ThreadLog.Track.POSTINGS, ThreadLog.Track.STALLS)
                .forEach(log::release);
    }

    private void offerStalls(long until) {
        for (; timeOf(stall) < until; stall = stalls.next()) {
            offer(stall[ThreadLog.TIME], Script.PROGRESS);
        }
    }

    private void takeSends(long until, CallKind kind, boolean inCall) {
        for (; timeOf(send) < until; send = sends.next()) {
            long time = send[ThreadLog.TIME];
            int receiver = (int) send[ThreadLog.PARTNER];
            sent++;
            if (callers.get(receiver)) {
                offer(time, 0);
            }
            if (send[ThreadLog.FLAGS] != 0 && callers.get(receiver)) {
                linkToReceiver(kind, receiver);
            }
            if (inCall && header.taskOf(receiver) == header.taskOf(log.thread)) {
                withinTasks.add(log.thread, receiver, time, time + send[ThreadLog.LEFT], send[ThreadLog.DETAIL]);
            }
        }
    }

    private void linkToReceiver(CallKind kind, int receiver) {
        long posted = send[ThreadLog.PARTNER_TIME];
        boolean isLarge = send[ThreadLog.DETAIL] >= ThreadLog.LEAST_RENDEZVOUS_BYTES;
        OpenSend open = spare;
        open.receiver = receiver;
        open.posted = posted;
        open.ready = Math.max(
                posted,
                activity.clocks.convert(send[ThreadLog.TIME], header.taskOf(log.thread), header.taskOf(receiver)));
        open.flags = send[ThreadLog.FLAGS];
        open.arrived = send[ThreadLog.TIME] + (open.flags >> ThreadLog.FLAG_BITS);
        open.isLarge = isLarge;
        // Dimemas lets a large message wait for its receive in these calls, even where the real one was buffered.
        boolean depends = isLarge
                && activity.followsDimemas
                && (kind == CallKind.BLOCKING_SEND || kind == CallKind.SEND_RECEIVE || kind == CallKind.START);
        if (kind == CallKind.BLOCKING_SEND || kind == CallKind.SEND_RECEIVE) {
            awaitReceiver(
                    open,
                    true,
                    (depends ? Script.DEPENDS : 0) | certainty(isLarge || kind == CallKind.BLOCKING_SEND, isLarge));
        } else if (kind.leavesSendsOpen()) {
            if (depends) {
                need(receiver, posted, Script.DEPENDS | Script.OPTIONAL);
            }
            if (openSends.size() == MOST_OPEN_SENDS) {
                drop(openSends.remove(0));
            }
            openSends.add(open);
            spare = new OpenSend();
        } else {
            drop(open);
        }
    }

    private int certainty(boolean isCertain, boolean isLarge) {
        return (isCertain ? 0 : Script.DOUBTFUL) | (isLarge && !activity.followsDimemas ? Script.DEPENDS : 0);
    }

    /** Links a wait to the sends whose receives are posted by its end. One that is still under way may hold a later wait up too. */
    private void completeSends(long end, boolean isOfMany) {
        int kept = 0;
        for (int i = 0; i < openSends.size(); i++) {
            OpenSend open = openSends.get(i);
            if (activity.clocks.convert(open.posted, header.taskOf(open.receiver), header.taskOf(log.thread)) <= end) {
                boolean isDone = open.arrived <= end;
                awaitReceiver(open, isDone, certainty(open.isLarge, open.isLarge));
                if (!isDone) {
                    open.flags = ThreadLog.MAY_AWAIT_PROGRESS;
                    openSends.set(kept++, open);
                }
            } else if (isOfMany && !open.isLarge) {
                // MPI has buffered it.
                drop(open);
            } else {
                openSends.set(kept++, open);
            }
        }
        openSends.size(kept);
    }

    private void awaitReceiver(OpenSend open, boolean isDone, int ofPosting) {
        int awaits = Script.AWAITS_RECEIVER | Script.OPTIONAL;
        if ((open.flags & ThreadLog.MAY_AWAIT_POSTING) != 0) {
            need(open.receiver, open.posted, Script.TAKES | awaits | ofPosting);
        }
        if ((open.flags & ThreadLog.MAY_AWAIT_PROGRESS) != 0) {
            // A receive that is posted after the send may set the message going by itself.
            need(
                    open.receiver,
                    open.ready,
                    (isDone ? Script.TAKES : 0)
                            | awaits
                            | Script.PROGRESS
                            | (open.ready == open.posted ? Script.DOUBTFUL : ofPosting & Script.DOUBTFUL));
        }
    }

    private void drop(OpenSend open) {
        if ((open.flags & ThreadLog.MAY_AWAIT_POSTING) != 0) {
            need(open.receiver, open.posted, Script.TAKES);
        }
        if ((open.flags & ThreadLog.MAY_AWAIT_PROGRESS) != 0) {
            need(open.receiver, open.ready, Script.TAKES | Script.PROGRESS);
        }
    }

    private void takePostings(long until) {
        for (; timeOf(posting) < until; posting = postings.next()) {
            if (posting[ThreadLog.DETAIL] != 0 && callers.get((int) posting[ThreadLog.PARTNER])) {
                offer(posting[ThreadLog.TIME], 0);
            }
        }
    }

    private void takeArrivals(long until, int flags) {
        for (; timeOf(arrival) < until; arrival = arrivals.next()) {
            received++;
            need(arrival[ThreadLog.PARTNER], arrival[ThreadLog.PARTNER_TIME], flags);
            if (arrival[ThreadLog.DETAIL] != 0) {
                stallsOfSenders.add(arrival[ThreadLog.DETAIL]);
                stallsOfSenders.add(arrival[ThreadLog.PARTNER]);
            }
        }
    }

    /** These links come last, since they count only if they explain much more of the call than the others. */
    private void takeStallsOfSenders(boolean waits) {
        for (int i = 0; i < stallsOfSenders.size(); i += 2) {
            need(
                    stallsOfSenders.getLong(i + 1),
                    stallsOfSenders.getLong(i),
                    Script.TAKES
                            | Script.PROGRESS
                            | (waits ? Script.AWAITS_SENDER | Script.DOUBTFUL | Script.OPTIONAL : 0));
        }
        stallsOfSenders.clear();
    }

    private void offer(long time, int flags) {
        offers.add(log.thread, time, Script.OFFERS | flags);
    }

    /** A thread that makes no MPI call has no script, and so offers nothing. */
    private void need(long thread, long time, int flags) {
        if (callers.get((int) thread)) {
            needs.add(thread, time, flags);
        }
    }
}
