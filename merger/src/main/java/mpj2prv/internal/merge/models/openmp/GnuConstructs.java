package mpj2prv.internal.merge.models.openmp;

import java.util.List;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.merge.translate.Codes;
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

/** The types from 60000, which GNU's runtime has since Extrae 4.1. Older numberings are written as today's. */
final class GnuConstructs {
    private static final int FIRST = Releases.between("4.1.0", "4.2.0");
    private static final int SECOND = Releases.between("4.2.0", "4.2.8");
    private static final int TODAY = Releases.since("4.2.8");
    private static final int BEFORE_YIELD = Releases.between("4.1.0", "4.2.7");
    private static final int YIELD_CALL = 42;
    private static final int YIELD_CONSTRUCT = 35;
    private static final int FIRST_TARGET_CALL = 71;
    private static final int TARGET_CALLS = 8;

    private static final Rule CALL_BEFORE_TARGETS = new Rule(
                    "coded call of 4.2.7",
                    "A coded call, numbered without the target calls.",
                    (row, record, thread) ->
                            Rules.codedCall(row, afterTargets(record.param()), record.value() == 1, thread))
            .reaching(Reach.THREAD);
    private static final Rule CALL_BEFORE_YIELD = new Rule(
                    "coded call of 4.1",
                    "A coded call, numbered without the target calls and taskyield.",
                    (row, record, thread) -> Rules.codedCall(
                            row,
                            afterTargets(record.param() + (record.param() >= YIELD_CALL ? 1 : 0)),
                            record.value() == 1,
                            thread))
            .reaching(Reach.THREAD);
    private static final Rule CONSTRUCT_BEFORE_YIELD = new Rule(
                    "construct of 4.1",
                    "Writes the value, which was numbered without taskyield.",
                    (row, record, thread) ->
                            thread.emit(row.type(), record.value() + (record.value() >= YIELD_CONSTRUCT ? 1 : 0)))
            .reaching(Reach.THREAD);

    private GnuConstructs() {}

    static void addTo(Model model) {
        Codes calls = calls(model.type(60_000, "OpenMP RT Call")
                .calls("Exiting")
                .trait(Trait.LOCKS)
                .kind(CallKind.THREAD_LOCK, 1, 4, 6, 30, 79)
                .kind(CallKind.THREAD_UNLOCK, 2, 5, 7, 31, 80));
        model.row(60_000, Rules.CODED_CALL).by(calls).during(TODAY);
        model.row(60_000, CALL_BEFORE_TARGETS).by(calls).during(Releases.between("4.2.7", "4.2.8"));
        model.row(60_000, CALL_BEFORE_YIELD).by(calls).during(BEFORE_YIELD);
        addConstructs(model);
        addRoutines(model);
    }

    private static long afterTargets(long code) {
        return code >= FIRST_TARGET_CALL ? code + TARGET_CALLS : code;
    }

    private static void addConstructs(Model model) {
        model.row(Rules.VALUE, model.type(60_001, "OpenMP Nesting Level").shape(EventShape.LEVEL));
        model.row(
                Rules.VALUE,
                model.type(60_002, "OpenMP Parallel")
                        .calls("End")
                        .values(
                                1,
                                "PARALLEL REGION Fork/Join",
                                "PARALLEL REGION",
                                "LOOP Fork/Join",
                                "LOOP",
                                "SECTIONS Fork/Join",
                                "SECTIONS",
                                "TEAMS Fork/Join",
                                "TEAMS"));
        EventType sharing =
                model.type(60_003, "OpenMP Worksharing").calls("End").values(9, "NEXT CHUNK Request", "DO/FOR loop");
        int value = 11;
        for (String loop : List.of("DO/FOR loop", "DO/FOR ordered loop", "DOACROSS")) {
            for (String schedule : List.of("static", "dynamic", "guided", "runtime")) {
                sharing.values(value++, loop + " (" + schedule + ")");
            }
        }
        model.row(Rules.VALUE, sharing.values(value, "SECTION", "SINGLE", "MASTER"));
        renumbered(
                model,
                model.type(60_004, "OpenMP Synchronization")
                        .calls("End")
                        .values(
                                26,
                                "BARRIER",
                                "JOIN (wait)",
                                "JOIN (nowait)",
                                "ATOMIC",
                                "CRITICAL",
                                "CRITICAL (named)",
                                "ORDERED",
                                "TASKGROUP",
                                "TASKWAIT",
                                "TASKYIELD",
                                "POST",
                                "WAIT"),
                38);
        renumbered(
                model,
                model.type(60_005, "OpenMP Lock Status")
                        .shape(EventShape.LEVEL)
                        .values(0, "Unlocked")
                        .values(38, "LOCK: Obtaining", "LOCK: Taken", "LOCK: Releasing"),
                41);
        model.row(Rules.VALUE, model.type(60_006, "OpenMP Lock Address").shape(EventShape.LEVEL));
        renumbered(
                model,
                model.type(60_007, "OpenMP Ordered")
                        .shape(EventShape.LEVEL)
                        .values(0, "Outside")
                        .values(41, "ORDERED: Waiting data", "ORDERED: Inside", "ORDERED: Signaling data ready"),
                44);
        renumbered(
                model,
                model.type(60_008, "OpenMP Taskgroup")
                        .shape(EventShape.LEVEL)
                        .values(0, "Outside")
                        .values(44, "TASKGROUP: Opening", "TASKGROUP: Inside", "TASKGROUP: Waiting child"),
                47);
        renumbered(
                model,
                model.type(60_009, "OpenMP Tasking")
                        .calls("End")
                        .values(
                                47,
                                "TASK instantiation",
                                "TASK execution",
                                "TASKLOOP instantiation",
                                "TASKLOOP execution"),
                51);
    }

    /** {@code end} is the first value past the type's own. A value that fits only one numbering dates the run. */
    private static void renumbered(Model model, EventType type, int end) {
        model.row(Rules.VALUE, type)
                .during(Releases.since("4.2.7"))
                .fitting(record -> type.values().containsKey(record.value()));
        model.row(CONSTRUCT_BEFORE_YIELD, type).during(BEFORE_YIELD).fitting(record -> record.value() < end - 1);
    }

    private static void addRoutines(Model model) {
        EventType target = model.type(60_010, "OpenMP Target")
                .calls("End")
                .values(
                        51,
                        "TARGET data and task offload",
                        "TARGET data offload",
                        "TARGET enter data offload",
                        "TARGET exit data offload",
                        "TARGET data update");
        EventType outlined = routines(model, 60_012, "OpenMP Outlined function")
                .trait(Trait.PARALLEL_REGION)
                .role(Role.FUNCTION);
        EventType createdId = model.type(60_014, "OpenMP instantiated task ID").shape(EventShape.LEVEL);
        EventType created = routines(model, 60_015, "OpenMP instantiated task");
        EventType executedId = model.type(60_017, "OpenMP executed task ID").shape(EventShape.LEVEL);
        EventType executed = routines(model, 60_018, "OpenMP executed task")
                .trait(Trait.TASK)
                .role(Role.FUNCTION);

        model.row(Rules.VALUE, target)
                .during(TODAY)
                .fitting(record -> target.values().containsKey(record.value()));
        model.row(60_011, Rules.ADDRESS).as(outlined).during(TODAY).alongside(60_012);
        model.row(60_010, Rules.ADDRESS)
                .as(outlined)
                .during(SECOND)
                .alongside(60_011)
                .fitting(GnuConstructs::holdsAddress);
        int[] eras = {TODAY, SECOND, FIRST};
        for (int lower = 0; lower < eras.length; lower++) {
            int era = eras[lower];
            model.row(60_012 - lower, Rules.ADDRESS_REGION)
                    .in(State.RUNNING)
                    .as(outlined)
                    .during(era)
                    .fitting(GnuConstructs::holdsAddress);
            model.row(60_014 - lower, Rules.VALUE).as(createdId).during(era);
            model.row(60_015 - lower, Rules.ADDRESS).as(created).during(era).fitting(GnuConstructs::holdsAddress);
            model.row(60_017 - lower, Rules.VALUE).as(executedId).during(era);
            model.row(60_018 - lower, Rules.ADDRESS_REGION)
                    .in(State.RUNNING)
                    .as(executed)
                    .during(era)
                    .fitting(GnuConstructs::holdsAddress);
        }
        for (EventType routine : List.of(outlined, created, executed)) {
            model.row(routine.lineType(), Rules.OUTPUT_ONLY).during(TODAY).fitting(record -> false);
        }
    }

    /** No code lies in the first page. */
    private static boolean holdsAddress(RecordCursor record) {
        return record.value() == 0 || record.value() >= 4096;
    }

    private static EventType routines(Model model, int number, String title) {
        return model.addresses(number, title, number + 1, title + " at line/file", EventShape.NESTED);
    }

    private static Codes calls(EventType type) {
        return new Codes(type)
                .add(1, State.SYNCHRONIZATION, "GOMP_atomic_start")
                .add(2, State.SYNCHRONIZATION, "GOMP_atomic_end")
                .add(3, State.SYNCHRONIZATION, "GOMP_barrier")
                .add(4, State.SYNCHRONIZATION, "GOMP_critical_start")
                .add(5, State.SYNCHRONIZATION, "GOMP_critical_end")
                .add(6, State.SYNCHRONIZATION, "GOMP_critical_name_start")
                .add(7, State.SYNCHRONIZATION, "GOMP_critical_name_end")
                .add(8, State.SCHEDULING, "GOMP_loop_static_start")
                .add(9, State.SCHEDULING, "GOMP_loop_dynamic_start")
                .add(10, State.SCHEDULING, "GOMP_loop_guided_start")
                .add(11, State.SCHEDULING, "GOMP_loop_runtime_start")
                .add(12, State.SCHEDULING, "GOMP_loop_static_next")
                .add(13, State.SCHEDULING, "GOMP_loop_dynamic_next")
                .add(14, State.SCHEDULING, "GOMP_loop_guided_next")
                .add(15, State.SCHEDULING, "GOMP_loop_runtime_next")
                .add(16, State.SCHEDULING, "GOMP_loop_ordered_static_start")
                .add(17, State.SCHEDULING, "GOMP_loop_ordered_dynamic_start")
                .add(18, State.SCHEDULING, "GOMP_loop_ordered_guided_start")
                .add(19, State.SCHEDULING, "GOMP_loop_ordered_runtime_start")
                .add(20, State.SCHEDULING, "GOMP_loop_ordered_static_next")
                .add(21, State.SCHEDULING, "GOMP_loop_ordered_dynamic_next")
                .add(22, State.SCHEDULING, "GOMP_loop_ordered_guided_next")
                .add(23, State.SCHEDULING, "GOMP_loop_ordered_runtime_next")
                .add(24, State.SCHEDULING, "GOMP_parallel_loop_static_start")
                .add(25, State.SCHEDULING, "GOMP_parallel_loop_dynamic_start")
                .add(26, State.SCHEDULING, "GOMP_parallel_loop_guided_start")
                .add(27, State.SCHEDULING, "GOMP_parallel_loop_runtime_start")
                .add(28, State.SYNCHRONIZATION, "GOMP_loop_end")
                .add(29, State.SCHEDULING, "GOMP_loop_end_nowait")
                .add(30, State.SYNCHRONIZATION, "GOMP_ordered_start")
                .add(31, State.SYNCHRONIZATION, "GOMP_ordered_end")
                .add(32, State.SCHEDULING, "GOMP_parallel_start")
                .add(33, State.SCHEDULING, "GOMP_parallel_end")
                .add(34, State.SCHEDULING, "GOMP_parallel_sections_start")
                .add(35, State.SCHEDULING, "GOMP_parallel_sections")
                .add(36, State.SCHEDULING, "GOMP_sections_start")
                .add(37, State.SCHEDULING, "GOMP_sections_next")
                .add(38, State.SYNCHRONIZATION, "GOMP_sections_end")
                .add(39, State.SCHEDULING, "GOMP_sections_end_nowait")
                .add(40, State.SCHEDULING, "GOMP_single_start")
                .add(41, State.SYNCHRONIZATION, "GOMP_taskwait")
                .add(42, State.SYNCHRONIZATION, "GOMP_taskyield")
                .add(43, State.SCHEDULING, "GOMP_parallel")
                .add(44, State.SCHEDULING, "GOMP_parallel_loop_static")
                .add(45, State.SCHEDULING, "GOMP_parallel_loop_dynamic")
                .add(46, State.SCHEDULING, "GOMP_parallel_loop_guided")
                .add(47, State.SCHEDULING, "GOMP_parallel_loop_runtime")
                .add(48, State.SYNCHRONIZATION, "GOMP_taskgroup_start")
                .add(49, State.SYNCHRONIZATION, "GOMP_taskgroup_end")
                .add(50, State.SCHEDULING, "GOMP_task")
                .add(51, State.SCHEDULING, "GOMP_taskloop")
                .add(52, State.SCHEDULING, "GOMP_loop_doacross_static_start")
                .add(53, State.SCHEDULING, "GOMP_loop_doacross_dynamic_start")
                .add(54, State.SCHEDULING, "GOMP_loop_doacross_guided_start")
                .add(55, State.SCHEDULING, "GOMP_loop_doacross_runtime_start")
                .add(56, State.SYNCHRONIZATION, "GOMP_doacross_post")
                .add(57, State.SYNCHRONIZATION, "GOMP_doacross_wait")
                .add(58, State.SCHEDULING, "GOMP_parallel_loop_nonmonotonic_dynamic")
                .add(59, State.SCHEDULING, "GOMP_loop_nonmonotonic_dynamic_start")
                .add(60, State.SCHEDULING, "GOMP_loop_nonmonotonic_dynamic_next")
                .add(61, State.SCHEDULING, "GOMP_parallel_loop_nonmonotonic_guided")
                .add(62, State.SCHEDULING, "GOMP_loop_nonmonotonic_guided_start")
                .add(63, State.SCHEDULING, "GOMP_loop_nonmonotonic_guided_next")
                .add(64, State.SCHEDULING, "GOMP_parallel_loop_nonmonotonic_runtime")
                .add(65, State.SCHEDULING, "GOMP_parallel_loop_maybe_nonmonotonic_runtime")
                .add(66, State.SCHEDULING, "GOMP_loop_nonmonotonic_runtime_start")
                .add(67, State.SCHEDULING, "GOMP_loop_maybe_nonmonotonic_runtime_start")
                .add(68, State.SCHEDULING, "GOMP_loop_nonmonotonic_runtime_next")
                .add(69, State.SCHEDULING, "GOMP_loop_maybe_nonmonotonic_runtime_next")
                .add(70, State.SCHEDULING, "GOMP_teams_reg")
                .add(71, State.MEMORY_TRANSFER, "GOMP_target")
                .add(72, State.MEMORY_TRANSFER, "GOMP_target_data")
                .add(73, State.MEMORY_TRANSFER, "GOMP_target_end_data")
                .add(74, State.MEMORY_TRANSFER, "GOMP_target_update")
                .add(75, State.MEMORY_TRANSFER, "GOMP_target_enter_exit_data")
                .add(76, State.MEMORY_TRANSFER, "GOMP_target_ext")
                .add(77, State.MEMORY_TRANSFER, "GOMP_target_data_ext")
                .add(78, State.MEMORY_TRANSFER, "GOMP_target_update_ext")
                .add(79, State.SYNCHRONIZATION, "GOMP_set_lock")
                .add(80, State.SYNCHRONIZATION, "GOMP_unset_lock");
    }
}
