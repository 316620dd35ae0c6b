package mpj2prv.internal.merge.models.mpi;

import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.merge.models.runtime.LifeCycle;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Reach;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.Trait;

/** MPI calls that add details but draw no message. */
final class CallRules {
    private static final int FILE_BYTES = 50_000_110;
    private static final int ACCESS_BYTES = 50_001_000;
    private static final int TARGET_RANK = 50_001_001;
    private static final int ORIGIN_ADDRESS = 50_001_002;
    private static final int DISPLACEMENT = 50_001_003;

    static final Rule INIT = new Rule("MPI start", "A call that also writes the process ids.", CallRules::init);
    static final Rule FILE_ACCESS = new Rule(
                    "file access", "A call that also writes its bytes.", (row, record, thread) -> {
                        Rules.call(row, record, thread);
                        thread.emit(FILE_BYTES, record.size());
                    })
            .reaching(Reach.THREAD);
    static final Rule WINDOW = new Rule(
                    "window", "A call that also writes its size, unless that is 0.", CallRules::window)
            .reaching(Reach.THREAD);
    static final Rule TARGET = new Rule("window target", "As window, and writes the target's rank.", CallRules::target)
            .reaching(Reach.THREAD);
    static final Rule ACCESS = new Rule(
                    "window access",
                    "As window target, and writes the origin and the displacement.",
                    (row, record, thread) -> {
                        target(row, record, thread);
                        thread.emit(ORIGIN_ADDRESS, record.aux());
                        thread.emit(DISPLACEMENT, Integer.toUnsignedLong(record.communicator()));
                    })
            .reaching(Reach.THREAD);

    private CallRules() {}

    static void declareTypes(Model model) {
        model.type(FILE_BYTES, "MPI-IO size in bytes").trait(Trait.BYTES_MOVED);
        model.type(ACCESS_BYTES, "MPI One-sided size").colour(9);
        model.type(TARGET_RANK, "MPI One-sided target rank")
                .trait(Trait.WINDOW_TARGET)
                .colour(9);
        model.type(ORIGIN_ADDRESS, "MPI One-sided origin address").colour(9);
        model.type(DISPLACEMENT, "MPI One-sided target displacement").colour(9);
    }

    private static void init(EventEntry row, RecordCursor record, TracedThread thread) {
        boolean begins = record.isBegin();
        thread.pushOrPop(row.state(), begins);
        if (!begins && thread.task().plan().application().isCircular()) {
            // What followed has been overwritten, up to the oldest record that survives.
            thread.pushOrPop(State.NOT_TRACING, true);
        }
        if (!thread.task().justSwitchedTracing()) {
            thread.updateState();
        }
        thread.emit(row.type(), begins ? row.code() : 0);
        if (begins) {
            LifeCycle.emitProcessIds(record, thread);
        }
    }

    private static void window(EventEntry row, RecordCursor record, TracedThread thread) {
        Rules.call(row, record, thread);
        if (record.size() != 0) {
            thread.emit(ACCESS_BYTES, record.size());
        }
    }

    private static void target(EventEntry row, RecordCursor record, TracedThread thread) {
        window(row, record, thread);
        thread.emit(TARGET_RANK, Integer.toUnsignedLong(record.partner()));
    }
}
