package mpj2prv.internal.merge.edit;

import mpj2prv.internal.merge.match.Halves;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.translate.Pass;
import mpj2prv.internal.merge.translate.TimeMap;
import mpj2prv.internal.merge.translate.Translation;
import mpj2prv.internal.runtime.base.Tally;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.segments.Actor;
import mpj2prv.internal.trace.segments.TaskOutput;
import mpj2prv.internal.trace.segments.TaskThreads;

/** A translation that only shows the events to {@link Markers}. */
final class MarkerPass extends Pass {
    private final Markers markers;
    private final Clocks clocks;

    private MarkerPass(Translation translation, Clocks clocks) {
        super(translation.job().ranks());
        markers = new Markers(
                translation.job().options().cut.markers,
                translation.plan().layout().rows());
        this.clocks = clocks;
    }

    static Span find(Translation translation, Clocks clocks) {
        MarkerPass pass = new MarkerPass(translation, clocks);
        translation.run(pass, new Halves(translation.job(), translation.plan()), new Tally());
        return pass.markers.span(translation.job().ranks());
    }

    @Override
    public TaskOutput newOutput() {
        return new Discard() {
            private int firstRow;

            @Override
            public void start(TaskThreads task, Tally tally) {
                firstRow = task.firstRow();
            }

            @Override
            public void event(long actor, long time, int type, long value, Reference reference) {
                if (reference == Reference.NONE) {
                    markers.event(firstRow + Actor.thread(actor), time, type, value);
                }
            }
        };
    }

    @Override
    public boolean pairs(int sender, int receiver) {
        return false;
    }

    @Override
    public TimeMap timeMap(Task task) {
        return clocks.of(task.index());
    }
}
