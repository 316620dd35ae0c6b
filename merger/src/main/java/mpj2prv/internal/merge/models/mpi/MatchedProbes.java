package mpj2prv.internal.merge.models.mpi;

import java.util.ArrayDeque;
import java.util.Deque;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.merge.translate.Mailbox;
import mpj2prv.internal.merge.translate.TaskLocal;
import mpj2prv.internal.merge.translate.TracedThread;

/**
 * A task's matched probes whose receives have not come yet. The probe chooses the message, so its receive takes the
 * probe's place in the order of receives. No record says which probe a receive belongs to: the oldest of its thread
 * and communicator is assumed, and pairing corrects that where the sizes show otherwise.
 */
final class MatchedProbes implements TaskLocal.Awaiting {
    static final TaskLocal<MatchedProbes> OF_TASK = new TaskLocal<>(task -> new MatchedProbes(task.mailbox()));

    /** Probes whose receives were not traced must not pile up. */
    private static final int MOST = 4_096;

    private record Probe(int thread, int communicator, long place, long time) {}

    private final Mailbox mailbox;
    private final Deque<Probe> waiting = new ArrayDeque<>();

    private MatchedProbes(Mailbox mailbox) {
        this.mailbox = mailbox;
    }

    void add(RecordCursor probe, TracedThread thread) {
        if (waiting.size() == MOST) {
            waiting.removeFirst();
        }
        mailbox.setProbing(true);
        waiting.add(new Probe(thread.number(), probe.communicator(), mailbox.post(), thread.time()));
    }

    @Override
    public boolean awaitsSince(long time) {
        return !waiting.isEmpty() && waiting.peek().time < time;
    }

    /** Returns the place, as {@link Mailbox#post} does. */
    long takeFor(RecordCursor receive, TracedThread thread) {
        Probe chosen = null;
        for (Probe probe : waiting) {
            if (probe.communicator == receive.communicator() && (chosen == null || probe.thread == thread.number())) {
                chosen = probe;
                if (probe.thread == thread.number()) {
                    break;
                }
            }
        }
        if (chosen == null) {
            return mailbox.post();
        }
        waiting.remove(chosen);
        mailbox.setProbing(!waiting.isEmpty());
        return chosen.place;
    }
}
