package mpj2prv.internal.merge.models.mpi;

import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.Mailbox;
import mpj2prv.internal.merge.translate.Reach;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.merge.translate.TracedThread;

/** The records that make one half of a message. Partners in them are ranks of the world. */
final class MessageRules {
    private static final int PERSISTENT_RECEIVE = 50_000_023;

    static final Rule SEND = new Rule(
                    "send", "A call that sends: logically at its begin, physically at its end.", MessageRules::send)
            .reaching(Reach.MESSAGES);
    static final Rule RECEIVE = new Rule(
                    "receive",
                    "A call that receives: logically at its begin, physically at its end.",
                    MessageRules::receive)
            .reaching(Reach.MESSAGES);
    static final Rule POSTED_RECEIVE = new Rule(
                    "posted receive", "A call whose end posts a receive.", (row, record, thread) -> {
                        Rules.call(row, record, thread);
                        if (!record.isBegin()) {
                            postReceive(record, thread);
                        }
                    })
            .reaching(Reach.MESSAGES);
    static final Rule MATCHED_PROBE = new Rule(
                    "matched probe",
                    "A call whose end takes the place of a later receive in the order of receives.",
                    (row, record, thread) -> {
                        Rules.call(row, record, thread);
                        if (!record.isBegin()) {
                            MatchedProbes.OF_TASK.of(thread).add(record, thread);
                        }
                    })
            .reaching(Reach.MESSAGES);
    static final Rule MATCHED_RECEIVE = new Rule(
                    "matched receive", "As receive, in the place of a matched probe.", (row, record, thread) -> {
                        Rules.call(row, record, thread);
                        if (record.isBegin()) {
                            thread.beginCall();
                        } else {
                            endReceive(
                                    record,
                                    thread,
                                    MatchedProbes.OF_TASK.of(thread).takeFor(record, thread));
                        }
                    })
            .reaching(Reach.MESSAGES);
    static final Rule POSTED_MATCHED_RECEIVE = new Rule(
                    "posted matched receive",
                    "As posted receive, in the place of a matched probe.",
                    (row, record, thread) -> {
                        Rules.call(row, record, thread);
                        if (!record.isBegin()) {
                            long place = MatchedProbes.OF_TASK.of(thread).takeFor(record, thread);
                            PendingReceives.OF_TASK.of(thread).post(record, place, thread);
                        }
                    })
            .reaching(Reach.MESSAGES);
    static final Rule SEND_RECEIVE = new Rule(
                    "send and receive",
                    "A call that sends at its begin and receives at its end.",
                    MessageRules::sendReceive)
            .reaching(Reach.MESSAGES);
    static final Rule PERSISTENT_START = new Rule(
                    "persistent start", "Sends, or posts a receive.", MessageRules::persistentStart)
            .reaching(Reach.MESSAGES);
    static final Rule COMPLETION = new Rule(
                    "completion",
                    "Gives a posted receive its sender, tag, size and physical time.",
                    (row, record, thread) -> PendingReceives.OF_TASK.of(thread).complete(record, thread))
            .reaching(Reach.MESSAGES);
    static final Rule CANCELLATION = new Rule(
                    "cancellation",
                    "Withdraws a posted receive.",
                    (row, record, thread) -> PendingReceives.OF_TASK.of(thread).cancel(record))
            .reaching(Reach.MESSAGES);

    private MessageRules() {}

    private static void send(EventEntry row, RecordCursor record, TracedThread thread) {
        Rules.call(row, record, thread);
        if (record.isBegin()) {
            thread.beginCall();
        } else {
            postSend(record, thread, thread.endCall());
        }
    }

    private static void receive(EventEntry row, RecordCursor record, TracedThread thread) {
        Rules.call(row, record, thread);
        if (record.isBegin()) {
            thread.beginCall();
        } else {
            endReceive(record, thread, thread.task().mailbox().post());
        }
    }

    private static void postReceive(RecordCursor record, TracedThread thread) {
        PendingReceives.OF_TASK.of(thread).post(record, thread.task().mailbox().post(), thread);
    }

    private static void endReceive(RecordCursor record, TracedThread thread, long place) {
        Handle handle = Communicators.OF_TASK.of(thread).find(record);
        Mailbox mailbox = thread.task().mailbox();
        int sender = mailbox.partner(handle.partners, record.partner());
        mailbox.receive(sender, handle.contextWith(record.partner()), record, place, thread.endCall(), thread);
    }

    private static void sendReceive(EventEntry row, RecordCursor record, TracedThread thread) {
        if (thread.task().options().skipSendReceive) {
            Rules.call(row, record, thread);
            return;
        }
        receive(row, record, thread);
        if (record.isBegin()) {
            postSend(record, thread, thread.time());
        }
    }

    /** The value is the record type of the matching immediate call. */
    private static void persistentStart(EventEntry row, RecordCursor record, TracedThread thread) {
        thread.updateState();
        switch ((int) record.value()) {
            case PERSISTENT_RECEIVE -> postReceive(record, thread);
            case 50_000_020, 50_000_021, 50_000_022, 50_000_032 -> postSend(record, thread, thread.time());
            default -> thread.task().countInvalid(record);
        }
    }

    private static void postSend(RecordCursor record, TracedThread thread, long logical) {
        Handle handle = Communicators.OF_TASK.of(thread).find(record);
        Mailbox mailbox = thread.task().mailbox();
        int receiver = mailbox.partner(handle.partners, record.partner());
        mailbox.send(
                receiver, handle.contextWith(record.partner()), record, logical, thread.time(), thread.halfActor());
    }
}
