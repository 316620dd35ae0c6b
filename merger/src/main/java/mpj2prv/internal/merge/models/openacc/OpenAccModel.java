package mpj2prv.internal.merge.models.openacc;

import java.util.Objects;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.merge.translate.Codes;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.trace.State;

/** The table of OpenACC. The codes of Extrae 4.0 are written as today's. */
public final class OpenAccModel {
    private static final int CONSTRUCTS = 66_000_000;
    private static final int DATA = 66_000_001;
    private static final int LAUNCHES = 66_000_002;
    private static final int UPLOAD = 1;
    private static final int DOWNLOAD = 2;
    private static final int LAUNCH = 7;
    private static final int WAIT = 14;

    /** Today's code for each of 4.0, where all shared one type. */
    private static final int[] RECODED = {0, 8, 9, 10, 11, 12, 13, LAUNCH, UPLOAD, DOWNLOAD, WAIT};

    private static final Rule CONSTRUCT = new Rule(
            "construct",
            "A coded call; an unknown code has the state Others.",
            (row, record, thread) -> construct(row, record.param(), record, thread));
    private static final Rule DATA_EVENT =
            new Rule("data", "A transfer is a coded call; otherwise writes the value.", (row, record, thread) -> {
                if (record.param() == UPLOAD || record.param() == DOWNLOAD) {
                    call(DATA, State.MEMORY_TRANSFER, record.param(), record, thread);
                } else {
                    thread.emit(DATA, record.value());
                }
            });
    private static final Rule LAUNCH_EVENT = new Rule(
            "launch",
            "A call that is named by the record's parameter.",
            (row, record, thread) -> call(LAUNCHES, row.state(), record.param(), record, thread));
    private static final Rule OLD_CONSTRUCT =
            new Rule("construct of 4.0", "A construct, transfer or launch, by its code.", OpenAccModel::oldConstruct);
    private static final Rule OLD_DATA_EVENT = new Rule(
            "data of 4.0",
            "Writes the value, which was numbered without the transfers.",
            (row, record, thread) -> thread.emit(DATA, record.isBegin() ? record.value() + DOWNLOAD : 0));

    private OpenAccModel() {}

    public static Model create() {
        Model model = new Model("OpenACC");
        int today = Releases.since("4.1.0");
        int old = Releases.between("4.0.0", "4.1.0");
        Codes constructs = new Codes(model.type(CONSTRUCTS, "OpenACC").calls("End"))
                .add(8, State.OTHERS, "acc_ev_device_init")
                .add(9, State.OTHERS, "acc_ev_device_shutdown")
                .add(10, State.ALLOCATING, "acc_ev_enter_data")
                .add(11, State.ALLOCATING, "acc_ev_exit_data")
                .add(12, State.MEMORY_TRANSFER, "acc_ev_update")
                .add(13, State.CONFIGURING_ACCELERATOR, "acc_ev_compute_construct")
                .add(14, State.SYNCHRONIZATION, "acc_ev_wait");
        EventType data = model.type(DATA, "OpenACC Data")
                .values(
                        0,
                        "End",
                        "acc_ev_enqueue_upload",
                        "acc_ev_enqueue_download",
                        "acc_ev_create",
                        "acc_ev_delete",
                        "acc_ev_alloc",
                        "acc_ev_free");
        EventType launches =
                model.type(LAUNCHES, "OpenACC Launch").calls("End").values(LAUNCH, "acc_ev_enqueue_launch");
        model.row(CONSTRUCTS, CONSTRUCT).by(constructs).during(today).fitting(record -> record.param() > LAUNCH);
        model.row(DATA_EVENT, data).during(today);
        model.row(LAUNCH_EVENT, launches).in(State.CONFIGURING_ACCELERATOR).during(today);
        model.row(CONSTRUCTS, OLD_CONSTRUCT)
                .by(constructs)
                .during(old)
                .fitting(record -> record.param() < RECODED.length);
        model.row(OLD_DATA_EVENT, data).during(old);
        return model;
    }

    private static void construct(EventEntry row, long code, RecordCursor record, TracedThread thread) {
        call(CONSTRUCTS, Objects.requireNonNullElse(row.codes().stateOf(code), State.OTHERS), code, record, thread);
    }

    private static void oldConstruct(EventEntry row, RecordCursor record, TracedThread thread) {
        long code =
                record.param() >= 0 && record.param() < RECODED.length ? RECODED[(int) record.param()] : record.param();
        if (code == UPLOAD || code == DOWNLOAD) {
            call(DATA, State.MEMORY_TRANSFER, code, record, thread);
        } else if (code == LAUNCH) {
            call(LAUNCHES, State.CONFIGURING_ACCELERATOR, code, record, thread);
        } else {
            construct(row, code, record, thread);
        }
    }

    private static void call(int type, State state, long code, RecordCursor record, TracedThread thread) {
        thread.enterOrLeave(state, record.isBegin());
        thread.emit(type, record.value() == 1 ? code : 0);
    }
}
