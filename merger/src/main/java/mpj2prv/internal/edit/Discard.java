package mpj2prv.internal.edit;

import mpj2prv.internal.base.Tally;
import mpj2prv.internal.plan.Task;
import mpj2prv.internal.runs.Reference;
import mpj2prv.internal.runs.TaskOutput;

/** Keeps nothing. Subclasses look at what passes. */
public class Discard implements TaskOutput {
    @Override
    public void start(Task task, Tally tally) {}

    @Override
    public void state(long actor, long time, int state) {}

    @Override
    public void event(long actor, long time, int type, long value, Reference reference) {}

    @Override
    public void finish(long lastTime) {}
}
