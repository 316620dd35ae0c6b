package mpj2prv.internal.merge.translate;

import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.merge.match.Half;
import mpj2prv.internal.merge.match.HalfWriter;
import mpj2prv.internal.merge.plan.Application;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;

/** Where a task's rules post the halves of its messages. */
public final class Mailbox {
    public static final int NOBODY = -1;

    /** Sets the contexts of successive stretches of matching far apart. */
    private static final long STRETCH_STEP = 0x9E3779B97F4A7C15L;

    private final Task task;
    private final HalfWriter writer;
    private final Plan plan;
    private final Tally tally;
    private final long[] half = new long[Half.WIDTH];
    private boolean open;
    private boolean probing;
    private long stretch;
    private long sends;
    private long receives;

    Mailbox(Task task, HalfWriter writer, Plan plan, Tally tally) {
        this.task = task;
        this.writer = writer;
        this.plan = plan;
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

    public void send(int receiver, long context, RecordCursor record, long logical, long physical, long actor) {
        if (open) {
            send(receiver, inStretch(context), record.tag(), logical, physical, actor, record.size());
        }
    }

    private void send(int receiver, long context, int tag, long logical, long physical, long actor, long size) {
        if (receiver != NOBODY && plan.pairs(task.index(), receiver)) {
            fill(task.index(), receiver, context, tag, sends++, logical, physical, actor);
            half[Half.SIZE] = size;
            writer.send(half);
        }
    }

    /** A line between two of the task's own threads, whose ends are both known. */
    public void line(long context, int tag, long from, long fromActor, long to, long toActor) {
        send(task.index(), context, tag, from, from, fromActor | Half.NOT_MPI, 0);
        complete(task.index(), context, tag, post(), to, to, toActor, 0);
    }

    /** A receive that is posted and completed by the same call. */
    public void receive(int sender, long context, RecordCursor record, long place, long logical, TracedThread thread) {
        if (open) {
            complete(
                    sender,
                    inStretch(context),
                    record.tag(),
                    place,
                    logical,
                    thread.time(),
                    thread.halfActor(),
                    record.size());
        }
    }

    /** Takes a place in the order of receives, to be passed to {@link #complete}. */
    public long post() {
        return probing ? ~receives++ : receives++;
    }

    /**
     * While an MPI_Mprobe is outstanding, the order of receives is uncertain. Such sequence numbers are stored
     * complemented, so they are negative.
     */
    public void setProbing(boolean nowProbing) {
        probing = nowProbing;
    }

    /** The context to pass to {@link #complete} for a receive that is posted now. */
    public long inStretch(long context) {
        return context + stretch;
    }

    public void complete(
            int sender, long context, int tag, long place, long logical, long physical, long actor, long size) {
        if (sender != NOBODY && plan.pairs(sender, task.index())) {
            long doubt = place >> 63;
            fill(sender, task.index(), context, tag, place ^ doubt, logical, physical, actor | (doubt & Half.PROBED));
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
