package mpj2prv.internal.edit;

import java.util.Arrays;
import mpj2prv.internal.base.Tally;
import mpj2prv.internal.options.CutOptions;
import mpj2prv.internal.plan.Layout;
import mpj2prv.internal.plan.Task;
import mpj2prv.internal.runs.Actor;
import mpj2prv.internal.runs.Reference;
import mpj2prv.internal.runs.Run;
import mpj2prv.internal.runs.TaskOutput;
import mpj2prv.internal.runs.TaskRuns;
import mpj2prv.internal.translate.Catalog;

/** Clips a task's states to the span, drops the events that are not wanted, and mends the calls that an edge cuts. */
final class TaskCutter implements TaskOutput {
    private static final long NOTHING_HELD = -1;

    private final TaskRuns output;
    private final CutOptions cut;
    private final Span span;
    private final Layout layout;
    private final OpenCalls calls;
    private final boolean cutsTime;
    private final boolean dropsTypes;
    private boolean kept;
    private long lastEvent;

    /** Of all the states that a thread takes beyond an edge only the last matters, so it is held back. */
    private long[] heldTimes;

    private long[] heldActors;
    private int[] heldStates;

    TaskCutter(TaskRuns output, CutOptions cut, Span span, Layout layout, Catalog catalog) {
        this.output = output;
        this.cut = cut;
        this.span = span;
        this.layout = layout;
        calls = new OpenCalls(catalog);
        cutsTime = cut.cutsTime();
        dropsTypes = !cut.droppedTypes.isEmpty();
    }

    @Override
    public void start(Task task, Tally tally) {
        kept = layout.keeps(task.index());
        heldTimes = new long[task.threads().size()];
        heldActors = new long[heldTimes.length];
        heldStates = new int[heldTimes.length];
        Arrays.fill(heldTimes, NOTHING_HELD);
        lastEvent = 0;
        calls.clear();
        output.start(task, tally);
    }

    @Override
    public void state(long actor, long time, int state) {
        if (!kept) {
            return;
        }
        int thread = Actor.thread(actor);
        long clipped = span.clip(time);
        if (heldTimes[thread] != clipped) {
            release(thread);
        }
        if (span.contains(time)) {
            heldTimes[thread] = NOTHING_HELD;
            output.state(actor, clipped, state);
        } else {
            heldTimes[thread] = clipped;
            heldActors[thread] = actor;
            heldStates[thread] = state;
        }
    }

    private void release(int thread) {
        if (heldTimes[thread] != NOTHING_HELD) {
            output.state(heldActors[thread], heldTimes[thread], heldStates[thread]);
            heldTimes[thread] = NOTHING_HELD;
        }
    }

    @Override
    public void event(long actor, long time, int type, long value, Reference reference) {
        lastEvent = Math.max(lastEvent, time);
        if (time >= span.to() || !kept || (dropsTypes && cut.droppedTypes.contains(Integer.toUnsignedLong(type)))) {
            return;
        }
        // A call that begins or ends right at the start is settled by the opening run.
        boolean early = time <= span.from() && span.from() > 0;
        boolean tracked = cutsTime && calls.note(actor, time, type, value, reference, early);
        if (time >= span.from() && !(early && tracked)) {
            output.event(actor, time - span.from(), type, value, reference);
        }
    }

    @Override
    public void finish(long lastTime) {
        for (int thread = 0; thread < heldTimes.length; thread++) {
            release(thread);
        }
        output.finish(span.clip(lastTime));
        if (lastEvent >= span.from()) {
            output.addRun(Run.Kind.OPENING, () -> calls.reopen(output));
            output.addRun(Run.Kind.CLOSING, () -> calls.close(output, span.clip(lastEvent)));
        }
    }
}
