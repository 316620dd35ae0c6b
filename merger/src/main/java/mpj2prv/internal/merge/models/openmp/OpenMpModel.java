package mpj2prv.internal.merge.models.openmp;

import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Reach;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.Trait;

/** The table of OpenMP. This file holds the types from 60000000, which all runtimes but GNU's since 4.1 use. */
public final class OpenMpModel {
    private static final int NAMED_LOCK = 60_000_006;
    private static final int LOCK_ADDRESS = 60_000_032;
    private static final int IN_TASKGROUP = 60_000_027;
    private static final int STATISTICS = 65_000_000;
    private static final int ACQUIRING = 3;
    private static final int RELEASING = 5;
    private static final int HELD = 6;

    private static final Rule JOIN = new Rule(
                    "join",
                    "A region: of synchronisation if the join waits, else of scheduling.",
                    (row, record, thread) -> {
                        thread.enterOrLeave(
                                record.param() == 1 ? State.SYNCHRONIZATION : State.SCHEDULING, record.isBegin());
                        thread.emit(row.type(), record.value());
                    })
            .reaching(Reach.THREAD);
    private static final Rule LOCK = new Rule(
                    "lock",
                    "In the state while acquiring or releasing; writes the value, and a named lock's address.",
                    OpenMpModel::lock)
            .reaching(Reach.THREAD);
    private static final Rule TASKGROUP = new Rule(
                    "task group",
                    "A call; the group lasts from the begin of its start to the end of its end.",
                    (row, record, thread) -> {
                        Rules.call(row, record, thread);
                        if (record.isBegin() == (row.code() == 1)) {
                            thread.emit(IN_TASKGROUP, record.isBegin() ? 1 : 0);
                        }
                    })
            .reaching(Reach.THREAD);
    private static final Rule STATISTIC = new Rule(
                    "task count",
                    "Writes the parameter under the type plus the record's value.",
                    (row, record, thread) -> {
                        if (record.value() == 0 || record.value() == 1) {
                            thread.emit(STATISTICS + (int) record.value(), record.param());
                        } else {
                            thread.task().countInvalid(record);
                        }
                    })
            .reaching(Reach.THREAD);

    private OpenMpModel() {}

    public static Model create() {
        Model model = new Model("OpenMP");
        addConstructs(model);
        addToolInterface(model);
        addTasks(model);
        GnuConstructs.addTo(model);
        return model;
    }

    private static void addConstructs(Model model) {
        model.row(
                        Rules.REGION,
                        model.type(60_000_001, "Parallel (OMP)")
                                .calls("close")
                                .values(1, "DO (open)", "SECTIONS (open)", "REGION (open)"))
                .in(State.SCHEDULING);
        model.row(
                        Rules.REGION,
                        model.type(60_000_002, "Worksharing (OMP)")
                                .calls("End")
                                .values(4, "DO", "SECTIONS", "SINGLE", "MASTER"))
                .in(State.SCHEDULING);
        region(model, 60_000_005, State.SYNCHRONIZATION, "OpenMP barrier");
        region(model, 60_000_011, State.SCHEDULING, "OpenMP Worksharing work dispatcher");
        region(model, 60_000_030, State.SCHEDULING, "OpenMP set num threads");
        region(model, 60_000_031, State.SCHEDULING, "OpenMP get num threads");
        region(model, 60_000_034, State.MEMORY_TRANSFER, "OpenMP target");
        model.row(
                JOIN,
                model.type(60_000_016, "OpenMP Worksharing join")
                        .calls("End")
                        .values(1, "Join (w wait)", "Join (w/o wait)"));
        lock(model, NAMED_LOCK, "OpenMP named-Lock", "Unlocked status", "Lock", "Unlock", "Locked status");
        lock(model, 60_000_007, "OpenMP unnamed-Lock", "Unlocked status", "Lock", "Unlock", "Locked status");
        lock(
                model,
                60_000_033,
                "OpenMP ordered section",
                "Outside ordered",
                "Waiting to enter",
                "Signaling the exit",
                "Inside ordered");
        model.type(LOCK_ADDRESS, "OpenMP named-Lock address name");
        model.row(
                        Rules.ADDRESS_REGION,
                        routines(model, 60_000_018, "Executed OpenMP parallel function")
                                .trait(Trait.PARALLEL_REGION)
                                .role(Role.FUNCTION))
                .in(State.RUNNING);
    }

    /** From the OMPT interface, which Extrae dropped after 5.0.0. It tells of a worker's last task's end late or never. */
    private static void addToolInterface(Model model) {
        int first = model.rows().size();
        region(model, 60_000_050, State.SYNCHRONIZATION, "OMP critical");
        region(model, 60_000_051, State.SYNCHRONIZATION, "OMP atomic");
        model.row(Rules.VALUE, model.type(60_000_052, "OMP loop").region());
        model.row(Rules.VALUE, model.type(60_000_053, "OMP workshare").region());
        model.row(Rules.VALUE, model.type(60_000_054, "OMP sections").region());
        region(model, 60_000_055, State.SYNCHRONIZATION, "OMP single");
        region(model, 60_000_056, State.SYNCHRONIZATION, "OMP master");
        model.rows().subList(first, model.rows().size()).forEach(EventEntry::ofFreeThreads);
    }

    private static void addTasks(Model model) {
        EventType executed = routines(model, 60_000_023, "Executed OpenMP task function")
                .trait(Trait.TASK)
                .role(Role.FUNCTION);
        model.row(Rules.ADDRESS_REGION, executed).in(State.RUNNING);
        model.row(60_000_021, Rules.ADDRESS_REGION)
                .in(State.SCHEDULING)
                .as(routines(model, 60_000_024, "Instantiated OpenMP task function"));
        model.row(60_000_123, Rules.OUTPUT_ONLY);
        region(model, 60_000_022, State.SYNCHRONIZATION, "OMP taskwait");
        region(model, 60_000_029, State.SCHEDULING, "OMP taskloop");
        region(model, 60_000_035, State.SYNCHRONIZATION, "OMP taskyield");
        EventType group = model.type(60_000_025, "Taskgroup calls").calls("Outside");
        model.call(60_000_025, TASKGROUP, State.SYNCHRONIZATION, group, 1, "Start");
        model.call(60_000_026, TASKGROUP, State.SYNCHRONIZATION, group, 2, "End");
        model.row(60_000_057, Rules.VALUE)
                .as(model.type(IN_TASKGROUP, "Within Taskgroup region").region());
        model.row(Rules.PARAMETER, model.type(60_000_028, "Task Identifier"));
        model.row(Rules.PARAMETER, model.type(60_010_029, "Taskloop Identifier"));
        model.row(60_000_060, STATISTIC).as(model.type(STATISTICS, "Number of OpenMP instantiated tasks"));
        model.type(STATISTICS + 1, "Number of OpenMP executed tasks");
        model.row(60_000_058, Dependences.DECLARATION);
        model.row(60_000_059, Dependences.EXECUTION)
                .in(State.RUNNING)
                .as(executed)
                .ofFreeThreads();
    }

    private static void region(Model model, int number, State state, String title) {
        model.row(Rules.REGION, model.type(number, title).region()).in(state);
    }

    private static EventType routines(Model model, int number, String title) {
        return model.addresses(number, title, number + 100, title + " line and file", EventShape.NESTED);
    }

    private static void lock(
            Model model, int number, String title, String free, String acquiring, String releasing, String held) {
        EventType type = model.type(number, title)
                .shape(EventShape.LEVEL)
                .trait(Trait.LOCKS)
                .kind(CallKind.THREAD_LOCK, ACQUIRING)
                .kind(CallKind.THREAD_UNLOCK, RELEASING);
        model.row(LOCK, type.values(0, free).values(ACQUIRING, acquiring).values(RELEASING, releasing, held))
                .in(State.SYNCHRONIZATION);
    }

    private static void lock(EventEntry row, RecordCursor record, TracedThread thread) {
        long step = record.value();
        thread.enterOrLeave(row.state(), step == ACQUIRING || step == RELEASING);
        thread.emit(row.type(), step);
        if (row.type() == NAMED_LOCK && (step == HELD || step == 0)) {
            thread.emit(LOCK_ADDRESS, record.param());
        }
    }
}
