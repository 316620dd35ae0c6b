package mpj2prv.internal.match;

import mpj2prv.internal.plan.Task;
import mpj2prv.internal.store.RowWriter;

/** Stores the halves that one worker finds. */
public final class HalfWriter {
    private final Halves halves;
    private final RowWriter[] receives;
    private RowWriter sends;

    public HalfWriter(Halves halves) {
        this.halves = halves;
        receives = new RowWriter[halves.groups()];
        for (int group = 0; group < receives.length; group++) {
            receives[group] = new RowWriter(halves.receives(group), Half.RECEIVE_WIDTH, halves.blockBytes());
        }
    }

    public void start(Task task) {
        sends = new RowWriter(halves.sends(task), Half.SEND_WIDTH, halves.blockBytes());
    }

    public void send(long[] half) {
        sends.add(half);
    }

    public void receive(long[] half) {
        receives[halves.groupOf((int) half[Half.SENDER])].add(half);
    }

    public void finishTask() {
        sends.flush();
    }

    public void finish() {
        for (RowWriter writer : receives) {
            writer.flush();
        }
    }
}
