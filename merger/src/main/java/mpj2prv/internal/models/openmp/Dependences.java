package mpj2prv.internal.models.openmp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.extrae.RecordCursor;
import mpj2prv.internal.translate.Mailbox;
import mpj2prv.internal.translate.Rule;
import mpj2prv.internal.translate.Rules;
import mpj2prv.internal.translate.TaskLocal;
import mpj2prv.internal.translate.TracedThread;

/** Lines from the end of an OpenMP task to the begin of each task that depends on it. */
final class Dependences {
    private static final TaskLocal<Dependences> OF_TASK = new TaskLocal<>(task -> new Dependences());
    private static final long CONTEXT = 0x2545F4914F6CDD1DL;

    static final Rule DECLARATION = new Rule(
            "dependence",
            "The task in the second parameter depends on that in the first.",
            (row, record, thread) -> OF_TASK.of(thread).declare(record));
    static final Rule EXECUTION = new Rule(
            "dependent task",
            "An address region, with a line from the end of each task that it depends on.",
            (row, record, thread) -> {
                Rules.ADDRESS_REGION.action().apply(row, record, thread);
                OF_TASK.of(thread).execute(record, thread);
            });

    private static final class Dependence {
        int tag;
        long endTime = -1;
        long endActor;
    }

    private final Map<Long, List<Dependence>> byPredecessor = new HashMap<>();
    private final Map<Long, List<Dependence>> bySuccessor = new HashMap<>();

    private void declare(RecordCursor record) {
        Dependence dependence = new Dependence();
        dependence.tag = (int) record.value();
        byPredecessor
                .computeIfAbsent(record.param(), unused -> new ArrayList<>())
                .add(dependence);
        bySuccessor
                .computeIfAbsent(record.param2(), unused -> new ArrayList<>())
                .add(dependence);
    }

    private void execute(RecordCursor record, TracedThread thread) {
        List<Dependence> concerned = (record.isBegin() ? bySuccessor : byPredecessor).remove(record.param());
        Mailbox mailbox = thread.task().mailbox();
        int own = thread.task().plan().index();
        for (Dependence dependence : concerned == null ? List.<Dependence>of() : concerned) {
            if (!record.isBegin()) {
                dependence.endTime = thread.time();
                dependence.endActor = thread.halfActor();
            } else if (dependence.endTime >= 0 && mailbox.isOpen()) {
                mailbox.send(own, CONTEXT, dependence.tag, dependence.endTime, dependence.endTime, dependence.endActor);
                mailbox.complete(
                        own,
                        mailbox.inStretch(CONTEXT),
                        dependence.tag,
                        mailbox.post(),
                        thread.time(),
                        thread.time(),
                        thread.halfActor(),
                        0);
            }
        }
    }
}
