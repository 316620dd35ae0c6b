package mpj2prv.internal.merge.models.pthreads;

import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Reach;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.Trait;

/** The table of POSIX threads. */
public final class PthreadsModel {
    private static final int ROUTINE = 60_000_020;
    private static final int ROUTINE_LINE = 60_000_120;

    private static final Rule CREATE = new Rule(
                    "thread creation", "A call that also writes the new thread's routine.", (row, record, thread) -> {
                        thread.enterOrLeave(row.state(), record.isBegin());
                        thread.emitAddress(ROUTINE, ROUTINE_LINE, record.value(), false);
                        thread.emit(row.type(), record.isBegin() ? row.code() : 0);
                    })
            .reaching(Reach.THREAD_AND_IDS);
    private static final Rule EXIT = new Rule(
                    "thread exit",
                    "Leaves the state and writes the call's value; it has no end.",
                    (row, record, thread) -> {
                        thread.enterOrLeave(row.state(), record.value() != 1);
                        thread.emit(row.type(), record.isBegin() ? row.code() : 0);
                    })
            .reaching(Reach.THREAD);

    private PthreadsModel() {}

    public static Model create() {
        Model model = new Model("pthreads");
        EventType routines = model.addresses(
                        ROUTINE, "pthread function", ROUTINE_LINE, "pthread function line and file", EventShape.NESTED)
                .role(Role.FUNCTION);
        model.row(Rules.ADDRESS_REGION, routines).in(State.RUNNING).ofFreeThreads();
        EventType type = model.type(61_000_000, "pthread call")
                .calls("Outside pthread call")
                .trait(Trait.LOCKS)
                .kind(CallKind.THREAD_JOIN, 3)
                .kind(CallKind.THREAD_LOCK, 5, 6, 8)
                .kind(CallKind.THREAD_UNLOCK, 7, 9, 10, 11);
        model.call(61_000_001, EXIT, State.RUNNING, type, 1, "pthread_exit");
        model.call(61_000_002, CREATE, State.SCHEDULING, type, 2, "pthread_create");
        model.call(61_000_003, Rules.CALL, State.SCHEDULING, type, 3, "pthread_join");
        model.call(61_000_004, Rules.CALL, State.SCHEDULING, type, 4, "pthread_detach");
        model.call(61_000_005, Rules.CALL, State.SYNCHRONIZATION, type, 5, "pthread_rwlock_*wrlock");
        model.call(61_000_006, Rules.CALL, State.SYNCHRONIZATION, type, 6, "pthread_rwlock_*rdlock");
        model.call(61_000_007, Rules.CALL, State.SYNCHRONIZATION, type, 7, "pthread_rwlock_unlock");
        model.call(61_000_008, Rules.CALL, State.SYNCHRONIZATION, type, 8, "pthread_mutex_*lock");
        model.call(61_000_009, Rules.CALL, State.SYNCHRONIZATION, type, 9, "pthread_mutex_unlock");
        model.call(61_000_010, Rules.CALL, State.SYNCHRONIZATION, type, 10, "pthread_cond_signal");
        model.call(61_000_011, Rules.CALL, State.SYNCHRONIZATION, type, 11, "pthread_cond_broadcast");
        model.call(61_000_012, Rules.CALL, State.SYNCHRONIZATION, type, 12, "pthread_cond_*wait");
        model.call(61_000_013, Rules.CALL, State.SYNCHRONIZATION, type, 13, "pthread_barrier_wait");
        return model;
    }
}
