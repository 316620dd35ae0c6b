package mpj2prv.internal.merge.edit;

import mpj2prv.internal.runtime.base.Tally;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.segments.TaskOutput;
import mpj2prv.internal.trace.segments.TaskThreads;

/** Keeps nothing. Subclasses look at what passes. */
public class Discard implements TaskOutput {
    @Override
    public void start(TaskThreads task, Tally tally) {}

    @Override
    public void state(long actor, long time, int state) {}

    @Override
    public void event(long actor, long time, int type, long value, Reference reference) {}

    @Override
    public void finish(long lastTime, long lastEvent) {}
}
