package mpj2prv.internal.merge.models.gaspi;

import mpj2prv.internal.merge.translate.Codes;
import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.trace.State;

/** The table of GASPI. */
public final class GaspiModel {
    private static final Rule NUMBER = new Rule(
            "number from one",
            "Writes the value, to which the tracer has added one; its label takes that off.",
            (row, record, thread) -> thread.emitCounted(row.type(), record.value()));

    private GaspiModel() {}

    public static Model create() {
        Model model = new Model("GASPI");
        EventType type = model.type(69_000_000, "GASPI call").calls("Outside GASPI");
        model.call(69_100_000, Rules.CALL, State.OTHERS, type, 1, "gaspi_proc_init");
        model.row(type.number(), Rules.CODED_CALL).by(calls(type));
        model.row(Rules.VALUE, model.type(69_000_001, "GASPI size"));
        number(model, 69_000_002, "GASPI rank");
        number(model, 69_000_003, "GASPI queue");
        number(model, 69_000_004, "GASPI notification_id");
        return model;
    }

    private static void number(Model model, int type, String title) {
        model.row(NUMBER, model.type(type, title).counted(value -> String.valueOf(value - 1)));
    }

    private static Codes calls(EventType type) {
        return new Codes(type)
                .add(2, State.OTHERS, "gaspi_proc_term")
                .add(3, State.SYNCHRONIZATION, "gaspi_connect")
                .add(4, State.SYNCHRONIZATION, "gaspi_disconnect")
                .add(5, State.OTHERS, "gaspi_group_create")
                .add(6, State.OTHERS, "gaspi_group_add")
                .add(7, State.OTHERS, "gaspi_group_commit")
                .add(8, State.OTHERS, "gaspi_group_delete")
                .add(9, State.ALLOCATING, "gaspi_segment_alloc")
                .add(10, State.ALLOCATING, "gaspi_segment_register")
                .add(11, State.ALLOCATING, "gaspi_segment_create")
                .add(12, State.ALLOCATING, "gaspi_segment_bind")
                .add(13, State.ALLOCATING, "gaspi_segment_use")
                .add(14, State.ALLOCATING, "gaspi_segment_delete")
                .add(15, State.ONE_SIDED, "gaspi_write")
                .add(16, State.ONE_SIDED, "gaspi_read")
                .add(17, State.ONE_SIDED, "gaspi_wait")
                .add(18, State.ONE_SIDED, "gaspi_notify")
                .add(19, State.ONE_SIDED, "gaspi_notify_waitsome")
                .add(20, State.ONE_SIDED, "gaspi_notify_reset")
                .add(21, State.ONE_SIDED, "gaspi_write_notify")
                .add(22, State.ONE_SIDED, "gaspi_write_list")
                .add(23, State.ONE_SIDED, "gaspi_write_list_notify")
                .add(24, State.ONE_SIDED, "gaspi_read_notify")
                .add(25, State.ONE_SIDED, "gaspi_read_list")
                .add(26, State.ONE_SIDED, "gaspi_read_list_notify")
                .add(27, State.BLOCKING_SEND, "gaspi_passive_send")
                .add(28, State.WAITING_MESSAGE, "gaspi_passive_receive")
                .add(29, State.ATOMIC, "gaspi_atomic_fetch_add")
                .add(30, State.ATOMIC, "gaspi_atomic_compare_swap")
                .add(31, State.COLLECTIVE, "gaspi_barrier")
                .add(32, State.COLLECTIVE, "gaspi_allreduce")
                .add(33, State.COLLECTIVE, "gaspi_allreduce_user")
                .add(34, State.ALLOCATING, "gaspi_queue_create")
                .add(35, State.ALLOCATING, "gaspi_queue_delete");
    }
}
