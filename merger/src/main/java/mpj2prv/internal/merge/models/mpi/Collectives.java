package mpj2prv.internal.merge.models.mpi;

import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Reach;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Trait;

/** Collective calls. In their begin record the tag is the caller's rank within the communicator. */
final class Collectives {
    private static final int SENT = 50_100_001;
    private static final int RECEIVED = 50_100_002;
    private static final int ROOT = 50_100_003;
    private static final int COMMUNICATOR = 50_100_004;

    static final Rule BARRIER = new Rule(
                    "barrier",
                    "A call that writes its communicator, and 0 bytes sent and received.",
                    (row, record, thread) -> collective(row, record, thread, false, 0, 0))
            .reaching(Reach.MESSAGES);
    static final Rule BROADCAST = new Rule(
                    "broadcast",
                    "As barrier, but the root is flagged and sends the size, and the others receive it.",
                    (row, record, thread) -> {
                        boolean root = record.partner() == record.tag();
                        collective(row, record, thread, root, root ? record.size() : 0, root ? 0 : record.size());
                    })
            .reaching(Reach.MESSAGES);
    static final Rule REDUCE = new Rule(
                    "reduction",
                    "As barrier, but the root is flagged and receives the size, and the others send it.",
                    (row, record, thread) -> {
                        boolean root = record.aux() == record.tag();
                        collective(row, record, thread, root, root ? 0 : record.size(), root ? record.size() : 0);
                    })
            .reaching(Reach.MESSAGES);
    static final Rule ROOTED = new Rule(
                    "rooted exchange",
                    "As exchange, and the root is flagged.",
                    (row, record, thread) -> collective(
                            row, record, thread, record.partner() == record.tag(), record.size(), record.aux()))
            .reaching(Reach.MESSAGES);
    static final Rule SYMMETRIC = new Rule(
                    "symmetric exchange",
                    "As barrier, with the size both sent and received.",
                    (row, record, thread) -> collective(row, record, thread, false, record.size(), record.size()))
            .reaching(Reach.MESSAGES);
    static final Rule EXCHANGE = new Rule(
                    "exchange",
                    "As barrier, with the recorded bytes sent and received.",
                    (row, record, thread) -> collective(row, record, thread, false, record.size(), record.aux()))
            .reaching(Reach.MESSAGES);

    private Collectives() {}

    static void declareTypes(Model model) {
        model.type(SENT, "Send Size in MPI Global OP").trait(Trait.BYTES_SENT).colour(1);
        model.type(RECEIVED, "Recv Size in MPI Global OP")
                .trait(Trait.BYTES_RECEIVED)
                .colour(1);
        model.type(ROOT, "Root in MPI Global OP").trait(Trait.ROOT).colour(1);
        model.type(COMMUNICATOR, "Communicator in MPI Global OP")
                .trait(Trait.COMMUNICATOR)
                .colour(1)
                .holding(Reference.COMMUNICATOR);
    }

    private static void collective(
            EventEntry row, RecordCursor record, TracedThread thread, boolean root, long sent, long received) {
        Rules.call(row, record, thread);
        if (!record.isBegin()) {
            CircularStart.startMatchingIfDue(record, thread.task());
            return;
        }
        thread.emit(SENT, sent);
        thread.emit(RECEIVED, received & 0xFFFF_FFFFL);
        Handle handle = Communicators.OF_TASK.of(thread).find(record);
        if (handle.isDefined()) {
            thread.emit(thread.time(), COMMUNICATOR, handle.placeholder, Reference.COMMUNICATOR);
        } else {
            thread.task().tally().count(Anomaly.UNDEFINED_COMMUNICATOR);
            thread.emit(COMMUNICATOR, 0);
        }
        if (root) {
            thread.emit(ROOT, 1);
        }
    }
}
