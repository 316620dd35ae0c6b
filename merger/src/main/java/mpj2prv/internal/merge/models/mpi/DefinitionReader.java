package mpj2prv.internal.merge.models.mpi;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordTypes;
import mpj2prv.internal.formats.extrae.RunStart;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.translate.Communicator;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Limits;
import mpj2prv.internal.runtime.threads.Budget;

/** Puts communicator definitions together from their records, which other threads' records may come between. */
final class DefinitionReader {
    static final int MEMBER = RecordTypes.COMMUNICATOR_MEMBER;

    private static final int SELF = 2;
    private static final int INTERCOMMUNICATOR = 3;

    /** For an intercommunicator {@code leaders} holds two, and the groups are named by their handles. */
    static final class Definition {
        final IntArrayList members = new IntArrayList(2);
        final IntArrayList leaders = new IntArrayList(0);
        long time;
        int handle;
        int localHandle;
        int peerHandle;
        private long membersToCome;
    }

    private final Task task;
    private final Losses losses;
    private final Definition[] unfinished;
    private boolean sawWorld;

    DefinitionReader(Task task, Losses losses) {
        this.task = task;
        this.losses = losses;
        unfinished = new Definition[task.threads().size()];
    }

    /** Returns the definition that this record completes, or null. */
    Definition read(int thread, RecordCursor record) {
        Definition open = unfinished[thread];
        unfinished[thread] = null;
        if (open != null && record.type() == MEMBER && open.membersToCome > 0) {
            addMember(open, record.value());
            return --open.membersToCome == 0 ? open : keep(thread, open);
        }
        if (open != null
                && !open.leaders.isEmpty()
                && record.type() != MEMBER
                && record.partner() == INTERCOMMUNICATOR) {
            if (open.leaders.size() == 1 && record.isBegin()) {
                open.peerHandle = record.communicator();
                addLeader(open, record);
                return keep(thread, open);
            } else if (open.leaders.size() == 2 && !record.isBegin()) {
                open.handle = record.communicator();
                return open;
            }
        }
        if (open != null || record.type() == MEMBER) {
            losses.tally().count(Anomaly.BROKEN_COMMUNICATOR);
        }
        return record.type() == MEMBER || !record.isBegin() ? null : begin(thread, record);
    }

    private Definition begin(int thread, RecordCursor record) {
        Definition definition = new Definition();
        definition.time = record.time();
        definition.handle = record.communicator();
        switch (record.partner()) {
            case RunStart.WORLD -> {
                checkSize(thread, record, !sawWorld);
                sawWorld = true;
                definition.members.add(0);
                definition.members.add(
                        Budget.clamp(record.size(), 1, task.application().tasks()));
            }
            case SELF -> Communicator.addMember(definition.members, task.number());
            case INTERCOMMUNICATOR -> {
                definition.localHandle = record.communicator();
                addLeader(definition, record);
                return keep(thread, definition);
            }
            default -> {
                checkSize(thread, record, false);
                definition.membersToCome = record.size();
                return record.size() == 0 ? null : keep(thread, definition);
            }
        }
        return definition;
    }

    private void checkSize(int thread, RecordCursor record, boolean isWorld) {
        int tasks = task.application().tasks();
        if (record.size() > tasks && (isWorld || record.size() > Limits.TASKS)) {
            String place = task.files(thread).get(0).path() + ", byte " + record.offset();
            if (record.size() > Limits.TASKS) {
                losses.report(
                        Anomaly.BROKEN_COMMUNICATOR,
                        place,
                        "a communicator of " + record.size() + " tasks is past the limit of " + Limits.TASKS);
            } else {
                losses.report(
                        Anomaly.MISSING_TASK,
                        place,
                        "the run had " + record.size() + " tasks, but the inputs hold " + tasks);
            }
        }
    }

    private void addMember(Definition definition, long rank) {
        if (rank >= 0 && rank < task.application().tasks() && definition.members.size() < 2 * Limits.TASKS) {
            Communicator.addMember(definition.members, (int) rank);
        } else {
            losses.tally().count(Anomaly.BROKEN_COMMUNICATOR);
        }
    }

    private void addLeader(Definition definition, RecordCursor record) {
        definition.leaders.add(Budget.clamp(record.tag(), 0, task.application().tasks() - 1));
    }

    private Definition keep(int thread, Definition definition) {
        unfinished[thread] = definition;
        return null;
    }
}
