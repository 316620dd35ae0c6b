package mpj2prv.internal.merge.match;

import mpj2prv.internal.merge.plan.Task;

/** Stores the halves that one worker finds. */
public final class HalfWriter {
    private final Halves halves;
    private final HalfPacker[] receives;
    private final HalfPacker sends;

    public HalfWriter(Halves halves) {
        this.halves = halves;
        sends = new HalfPacker(halves.newChain(), halves.blockBytes());
        receives = new HalfPacker[halves.groups()];
        for (int group = 0; group < receives.length; group++) {
            receives[group] = new HalfPacker(halves.receives(group), halves.blockBytes());
        }
    }

    public void start(Task task) {
        sends.switchTo(halves.sends(task));
    }

    public void send(long[] half) {
        sends.add(half, Half.SENDER, Half.RECEIVER);
    }

    public void receive(long[] half) {
        receives[halves.groupOf((int) half[Half.SENDER])].add(half, Half.RECEIVER, Half.SENDER);
    }

    public void finishTask() {
        sends.flush();
    }

    public void finish() {
        for (HalfPacker packer : receives) {
            packer.flush();
        }
    }
}
