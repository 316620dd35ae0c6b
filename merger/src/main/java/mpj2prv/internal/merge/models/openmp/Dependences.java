package mpj2prv.internal.merge.models.openmp;

import java.util.function.BiConsumer;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.translate.Mailbox;
import mpj2prv.internal.merge.translate.Reach;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.merge.translate.TaskLocal;
import mpj2prv.internal.merge.translate.TracedTask;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.Tuples;

/**
 * Lines from the end of an OpenMP task to the begin of each task that depends on it. Any number of dependences may be
 * open at once, so they are not kept in memory: two sorts at the traced task's end bring each to its end and its begin.
 */
final class Dependences implements TaskLocal.Finishing {
    private static final TaskLocal<Dependences> OF_TASK = new TaskLocal<>(Dependences::new);
    private static final long CONTEXT = 0x2545F4914F6CDD1DL;

    static final Rule DECLARATION = new Rule(
                    "dependence",
                    "The task in the second parameter depends on that in the first.",
                    (row, record, thread) -> OF_TASK.of(thread).declare(record))
            .reaching(Reach.TASK);
    static final Rule EXECUTION = new Rule(
                    "dependent task",
                    "An address region, with a line from the end of each task that it depends on.",
                    (row, record, thread) -> {
                        Rules.ADDRESS_REGION.action().apply(row, record, thread);
                        OF_TASK.of(thread).execute(record, thread);
                    })
            .reaching(Reach.TASK);

    // A step is a declaration, or a task's begin or end. Steps are sorted by task, the latest first, so that each
    // declaration comes after the next execution of its task.
    private static final int TASK = 0;
    /** Counts down, record by record. */
    private static final int TURN = 1;

    private static final int DECLARES = 2;
    private static final int SUCCESSOR = 3;
    private static final int TAG = 4;
    // Of an execution; of a declaration, those of its predecessor's end, once that is known.
    private static final int EXECUTION_TURN = 5;
    private static final int TIME = 6;
    private static final int ACTOR = 7;
    private static final int WIDTH = 8;
    private static final long UNMATCHED = -1;

    private final Mailbox mailbox;
    private final TupleSorter byPredecessor;
    private final TupleSorter bySuccessor;
    private final long[] step = new long[WIDTH];
    private long turn;

    private Dependences(TracedTask task) {
        mailbox = task.mailbox();
        MergeJob job = task.translation().job();
        byPredecessor =
                new TupleSorter(job.store(), WIDTH, TURN + 1, job.budget().bytesPerWorker() / 8);
        bySuccessor = new TupleSorter(job.store(), WIDTH, TURN + 1, job.budget().bytesPerWorker() / 8);
    }

    private void declare(RecordCursor record) {
        step[TASK] = record.param();
        step[TURN] = --turn;
        step[DECLARES] = 1;
        step[SUCCESSOR] = record.param2();
        step[TAG] = (int) record.value();
        byPredecessor.add(step);
    }

    private void execute(RecordCursor record, TracedThread thread) {
        // Before the first declaration there is nothing to find.
        if (turn < 0) {
            step[TASK] = record.param();
            step[TURN] = --turn;
            step[DECLARES] = 0;
            step[EXECUTION_TURN] = turn;
            step[TIME] = record.isBegin() && !mailbox.isOpen() ? UNMATCHED : thread.time();
            step[ACTOR] = thread.halfActor();
            (record.isBegin() ? bySuccessor : byPredecessor).add(step);
        }
    }

    @Override
    public void finish() {
        join(byPredecessor, (declaration, end) -> {
            System.arraycopy(declaration, 0, step, 0, EXECUTION_TURN);
            System.arraycopy(end, EXECUTION_TURN, step, EXECUTION_TURN, WIDTH - EXECUTION_TURN);
            step[TASK] = declaration[SUCCESSOR];
            bySuccessor.add(step);
        });
        join(bySuccessor, (ended, begin) -> {
            if (ended[EXECUTION_TURN] > begin[EXECUTION_TURN] && begin[TIME] != UNMATCHED) {
                mailbox.line(CONTEXT, (int) ended[TAG], ended[TIME], ended[ACTOR], begin[TIME], begin[ACTOR]);
            }
        });
    }

    /** Gives each declaration with the next execution of its task, if there is one. */
    private static void join(TupleSorter steps, BiConsumer<long[], long[]> pairs) {
        long[] execution = new long[WIDTH];
        boolean any = false;
        Tuples rows = steps.sorted();
        for (long[] row; (row = rows.next()) != null; ) {
            if (row[DECLARES] == 0) {
                System.arraycopy(row, 0, execution, 0, WIDTH);
                any = true;
            } else if (any && execution[TASK] == row[TASK]) {
                pairs.accept(row, execution);
            }
        }
        steps.release();
    }
}
