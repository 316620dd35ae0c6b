package mpj2prv.internal.merge.models.mpi;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.merge.translate.TaskLocal;
import mpj2prv.internal.merge.translate.TracedTask;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.Tuples;

/**
 * A task's posted receives, by request handle, until their completion comes. Should there be too many for memory,
 * all further postings and completions are sorted by request, and meet when the task ends.
 */
final class PendingReceives implements TaskLocal.Finishing, TaskLocal.Awaiting {
    static final TaskLocal<PendingReceives> OF_TASK = new TaskLocal<>(PendingReceives::new);

    // A step is a posting, a completion or a withdrawal.
    private static final int REQUEST = 0;
    private static final int KIND = 1;
    private static final int TIME = 2;
    private static final int HANDLE = 3;
    private static final int ORDER = 4;
    private static final int STRETCH = 5;
    private static final int ACTOR = 3;
    private static final int SOURCE_AND_TAG = 4;
    private static final int SIZE = 5;
    private static final int WIDTH = 6;

    private static final int POSTING = 0;
    private static final int COMPLETION = 1;
    private static final int WITHDRAWAL = 2;
    private static final int BYTES_PER_POSTING = 160;

    private final TracedTask task;
    private final int memoryBytes;
    private final Long2IntOpenHashMap places = new Long2IntOpenHashMap();
    private final IntArrayList freePlaces = new IntArrayList();
    private final long[] step = new long[WIDTH];
    private long[] postings = new long[16 * WIDTH];
    private Communicators communicators;
    private TupleSorter overflow;

    private PendingReceives(TracedTask task) {
        this.task = task;
        memoryBytes = task.translation().job().budget().bytesPerWorker() / 4;
        places.defaultReturnValue(-1);
    }

    void post(RecordCursor record, long place, TracedThread thread) {
        if (!task.mailbox().isOpen()) {
            cancel(record);
            return;
        }
        communicators = Communicators.OF_TASK.of(thread);
        step[HANDLE] = communicators.find(record).number;
        step[ORDER] = place;
        step[STRETCH] = task.mailbox().inStretch(0);
        take(record.aux(), POSTING, thread.time());
    }

    /** The tracer also completes requests to and from the null process, with a negative tag. */
    void complete(RecordCursor record, TracedThread thread) {
        step[ACTOR] = thread.halfActor();
        step[SOURCE_AND_TAG] = ((long) record.partner() << 32) | Integer.toUnsignedLong(record.tag());
        step[SIZE] = record.size();
        take(record.aux(), record.value() != 0 || record.tag() < 0 ? WITHDRAWAL : COMPLETION, thread.time());
    }

    void cancel(RecordCursor record) {
        take(record.aux(), WITHDRAWAL, 0);
    }

    private void take(long request, int kind, long time) {
        step[REQUEST] = request;
        step[KIND] = kind;
        step[TIME] = time;
        if (overflow != null) {
            overflow.add(step);
        } else if (kind == POSTING) {
            remember();
        } else {
            int place = places.remove(request);
            if (place >= 0) {
                freePlaces.add(place);
                settle(postings, place, step);
            }
        }
    }

    /** A handle that is posted again replaces its earlier receive, which was freed unseen. */
    private void remember() {
        int place = freePlaces.isEmpty() ? places.size() * WIDTH : freePlaces.popInt();
        int replaced = places.put(step[REQUEST], place);
        if (replaced >= 0) {
            freePlaces.add(replaced);
        }
        if (place == postings.length) {
            postings = Arrays.copyOf(postings, 2 * place);
        }
        System.arraycopy(step, 0, postings, place, WIDTH);
        if (places.size() > memoryBytes / BYTES_PER_POSTING) {
            startOverflow();
        }
    }

    private void startOverflow() {
        overflow = new TupleSorter(task.translation().job().store(), WIDTH, 1, memoryBytes);
        for (int place : places.values().toIntArray()) {
            System.arraycopy(postings, place, step, 0, WIDTH);
            overflow.add(step);
        }
        places.clear();
        places.trim();
        postings = new long[WIDTH];
    }

    private void settle(long[] posted, int at, long[] end) {
        if (end[KIND] == COMPLETION) {
            Handle handle = communicators.numbered((int) posted[at + HANDLE]);
            int source = (int) (end[SOURCE_AND_TAG] >> 32);
            task.mailbox()
                    .complete(
                            task.mailbox().partner(handle.partners, source),
                            handle.contextWith(source) + posted[at + STRETCH],
                            (int) end[SOURCE_AND_TAG],
                            posted[at + ORDER],
                            posted[at + TIME],
                            end[TIME],
                            end[ACTOR],
                            end[SIZE]);
        }
    }

    @Override
    public boolean awaitsSince(long time) {
        return overflow != null || places.values().intStream().anyMatch(place -> postings[place + TIME] < time);
    }

    @Override
    public void finish() {
        if (!task.isSkimmed()) {
            task.tally().add(Anomaly.UNFINISHED_RECEIVE, overflow == null ? places.size() : settleOverflow());
        }
    }

    private long settleOverflow() {
        long unfinished = 0;
        boolean pending = false;
        Tuples steps = overflow.sorted();
        for (long[] next; (next = steps.next()) != null; ) {
            if (pending && next[REQUEST] != postings[REQUEST]) {
                unfinished++;
            } else if (pending) {
                settle(postings, 0, next);
            }
            pending = next[KIND] == POSTING;
            System.arraycopy(next, 0, postings, 0, WIDTH);
        }
        overflow.release();
        return pending ? unfinished + 1 : unfinished;
    }
}
