package mpj2prv.internal.translate;

import mpj2prv.internal.base.Anomaly;
import mpj2prv.internal.base.Tally;
import mpj2prv.internal.extrae.RecordCursor;
import mpj2prv.internal.match.Half;
import mpj2prv.internal.match.HalfWriter;
import mpj2prv.internal.plan.Application;
import mpj2prv.internal.plan.Task;

/** Where a task's rules post the halves of its messages. */
public final class Mailbox {
    public static final int NOBODY = -1;

    /** Sets the contexts of successive stretches of matching far apart. */
    private static final long STRETCH_STEP = 0x9E3779B97F4A7C15L;

    private final Task task;
    private final HalfWriter writer;
    private final Pass pass;
    private final Tally tally;
    private final long[] half = new long[Half.RECEIVE_WIDTH];
    private boolean open;
    private long stretch;
    private long sends;
    private long receives;

    Mailbox(Task task, HalfWriter writer, Pass pass, Tally tally) {
        this.task = task;
        this.writer = writer;
        this.pass = pass;
        this.tally = tally;
        open = !task.application().isCircular();
    }

    /** While it is closed the tracer misses some messages, so those that it has would pair wrongly. */
    public boolean isOpen() {
        return open;
    }

    public void setOpen(boolean nowOpen) {
        if (open && !nowOpen) {
            stretch += STRETCH_STEP;
        }
        open = nowOpen;
    }

    /** The index of an application's task, or {@link #NOBODY}. MPI libraries disagree on what a negative rank means. */
    public int partner(Application application, int rank) {
        if (rank >= application.tasks()) {
            tally.count(Anomaly.ABSENT_PARTNER);
        }
        return rank < 0 || rank >= application.tasks() ? NOBODY : application.firstTask() + rank;
    }

    public void send(int receiver, long context, int tag, long logical, long physical, long actor) {
        if (open && receiver != NOBODY && pass.pairs(task.index(), receiver)) {
            fill(task.index(), receiver, inStretch(context), tag, sends++, logical, physical, actor);
            // Sends have no size, and the last receive's would be stored with them.
            half[Half.SIZE] = 0;
            writer.send(half);
        }
    }

    /** A receive that is posted and completed by the same call. */
    public void receive(int sender, long context, RecordCursor record, long logical, TracedThread thread) {
        if (open) {
            complete(
                    sender,
                    inStretch(context),
                    record.tag(),
                    post(),
                    logical,
                    thread.time(),
                    thread.halfActor(),
                    record.size());
        }
    }

    /** Takes a place in the order of receives, to be passed to {@link #complete}. */
    public long post() {
        return receives++;
    }

    /** The context to pass to {@link #complete} for a receive that is posted now. */
    public long inStretch(long context) {
        return context + stretch;
    }

    public void complete(
            int sender, long context, int tag, long order, long logical, long physical, long actor, long size) {
        if (sender != NOBODY && pass.pairs(sender, task.index())) {
            fill(sender, task.index(), context, tag, order, logical, physical, actor);
            half[Half.SIZE] = size;
            writer.receive(half);
        }
    }

    private void fill(
            int sender, int receiver, long context, int tag, long order, long logical, long physical, long actor) {
        half[Half.SENDER] = sender;
        half[Half.RECEIVER] = receiver;
        half[Half.CONTEXT] = context;
        half[Half.TAG] = tag;
        half[Half.ORDER] = order;
        half[Half.LOGICAL] = logical;
        half[Half.PHYSICAL] = physical;
        half[Half.ACTOR] = actor;
    }
}
