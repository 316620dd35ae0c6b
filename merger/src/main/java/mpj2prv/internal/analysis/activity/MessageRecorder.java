package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.clocks.Clocks;

/**
 * Logs a message at its two ends, with what each end may have waited for. The sender's fold and the receiver's each judge the message, and must agree.
 *
 * <p>Most MPI libraries move a large message only while both tasks are inside MPI. So a message that is slow although it is both sent
 * and posted may have <em>stalled</em> until the other task's next call.
 */
final class MessageRecorder {
    /** MPI libraries send up to this much without any help from the receiver. */
    private static final long MOST_INLINE_BYTES = 256;

    private static final long LEAST_STALL_NANOS = 50_000;

    /** When the latest message arrived, on its sender's clock. */
    long received;

    private final Header header;
    private final Clocks clocks;
    private final boolean mayHoldProbes;
    private final boolean mayLeaveSendsOpen;
    private final boolean mayHoldSynchronousSends;
    private final long[] end = new long[ThreadLog.FLAGS + 1];
    private boolean mayAwaitPosting;
    private boolean mayAwaitReceiver;

    /** From when the receiver may have waited for the sender to call MPI, or 0. */
    private long stallOfSender;

    MessageRecorder(Activity activity) {
        header = activity.scope.header;
        clocks = activity.clocks;
        mayHoldProbes = activity.vocabulary.mayHold(CallKind::isProbe);
        mayLeaveSendsOpen = activity.vocabulary.mayHold(CallKind::leavesSendsOpen);
        mayHoldSynchronousSends = activity.vocabulary.mayHold(kind -> kind == CallKind.IMMEDIATE_SYNCHRONOUS_SEND);
    }

    /** {@code sender} and {@code receiver} are tasks. */
    void judge(Records message, int sender, int receiver) {
        long sent = message.time();
        long left = message.physicalSend();
        long posted = clocks.convert(message.logicalReceive(), receiver, sender);
        received = clocks.convert(message.physicalReceive(), receiver, sender);
        boolean needsHelp = message.bytes() > MOST_INLINE_BYTES;
        // An immediate send is recorded as done at once, so only the sender can tell whether its wait saw the posting.
        mayAwaitPosting = message.bytes() >= ThreadLog.LEAST_RENDEZVOUS_BYTES
                || (posted > sent && (posted < left || (mayLeaveSendsOpen && (needsHelp || mayHoldSynchronousSends))));
        long ready = Math.max(sent, posted);
        boolean isSlow = needsHelp && received - ready > LEAST_STALL_NANOS;
        mayAwaitReceiver = isSlow && (mayLeaveSendsOpen || left - ready > LEAST_STALL_NANOS);
        stallOfSender = isSlow && mayLeaveSendsOpen && received - left > LEAST_STALL_NANOS ? ready : 0;
    }

    void logSend(Records message, ThreadLog sender) {
        sender.times.messages++;
        end[ThreadLog.LEFT] = message.physicalSend() - message.time();
        end[ThreadLog.FLAGS] = (mayAwaitPosting ? ThreadLog.MAY_AWAIT_POSTING : 0)
                | (mayAwaitReceiver
                        ? ThreadLog.MAY_AWAIT_PROGRESS | (received - message.time()) << ThreadLog.FLAG_BITS
                        : 0);
        add(
                sender,
                ThreadLog.Track.SENDS,
                message.time(),
                message.receiver(),
                message.logicalReceive(),
                message.bytes());
        if (stallOfSender > 0) {
            add(sender, ThreadLog.Track.STALLS, stallOfSender, 0, 0, 0);
        }
    }

    void logReceive(Records message, ThreadLog receiver) {
        receiver.times.messages++;
        add(
                receiver,
                ThreadLog.Track.ARRIVALS,
                message.physicalReceive(),
                message.thread(),
                message.time(),
                stallOfSender);
        if (mayAwaitPosting || mayHoldProbes) {
            add(
                    receiver,
                    ThreadLog.Track.POSTINGS,
                    message.logicalReceive(),
                    message.thread(),
                    message.time(),
                    mayAwaitPosting ? 1 : 0);
        }
        if (mayAwaitReceiver) {
            long sent =
                    clocks.convert(message.time(), header.taskOf(message.thread()), header.taskOf(message.receiver()));
            add(receiver, ThreadLog.Track.STALLS, Math.max(sent, message.logicalReceive()), 0, 0, 0);
        }
    }

    private void add(ThreadLog log, ThreadLog.Track track, long time, int partner, long partnerTime, long detail) {
        end[ThreadLog.TIME] = time;
        end[ThreadLog.PARTNER] = partner;
        end[ThreadLog.PARTNER_TIME] = partnerTime;
        end[ThreadLog.DETAIL] = detail;
        log.add(track, end);
    }
}
