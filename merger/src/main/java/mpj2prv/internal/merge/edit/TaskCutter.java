package mpj2prv.internal.merge.edit;

import java.util.Arrays;
import mpj2prv.internal.merge.plan.Layout;
import mpj2prv.internal.runtime.base.Tally;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.segments.Actor;
import mpj2prv.internal.trace.segments.Segment;
import mpj2prv.internal.trace.segments.TaskOutput;
import mpj2prv.internal.trace.segments.TaskSegments;
import mpj2prv.internal.trace.segments.TaskThreads;

/** Clips a task's states to the span, drops the events that are not wanted, and mends the calls that an edge cuts. */
final class TaskCutter implements TaskOutput {
    private static final long NOTHING_HELD = -1;

    private final TaskSegments output;
    private final CutOptions cut;
    private final Span span;
    private final Layout layout;
    private final Roles roles;
    private final OpenCalls calls;
    private final boolean cutsTime;
    private final boolean dropsTypes;
    private boolean kept;
    private long lastEvent;

    /** Of all the states that a thread takes beyond an edge only the last matters, so it is held back. */
    private long[] heldTimes;

    private long[] heldActors;
    private int[] heldStates;

    TaskCutter(TaskSegments output, CutOptions cut, Span span, Layout layout, Roles roles) {
        this.roles = roles;
        this.output = output;
        this.cut = cut;
        this.span = span;
        this.layout = layout;
        calls = new OpenCalls(roles);
        cutsTime = cut.cutsTime();
        dropsTypes = cut.dropsEvents();
    }

    @Override
    public void start(TaskThreads task, Tally tally) {
        kept = layout.keeps(task.index());
        heldTimes = new long[task.threadCount()];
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
        if (time >= span.to() || !kept || (dropsTypes && cut.drops(type, roles))) {
            return;
        }
        if (!cutsTime || calls.passes(span, actor, time, type, value, reference)) {
            output.event(actor, time - span.from(), type, value, reference);
        }
    }

    /** The usual record takes a shortcut, both before the span and inside it. */
    @Override
    public void stateAndEvent(long actor, long time, int state, int type, long value) {
        int thread = Actor.thread(actor);
        if (time < span.from() && heldTimes[thread] == 0 && !dropsTypes) {
            heldActors[thread] = actor;
            heldStates[thread] = state;
            calls.passes(span, actor, time, type, value, Reference.NONE);
            return;
        }
        if (!kept || dropsTypes || time <= span.from() || time >= span.to() || heldTimes[thread] != NOTHING_HELD) {
            TaskOutput.super.stateAndEvent(actor, time, state, type, value);
            return;
        }
        lastEvent = Math.max(lastEvent, time);
        if (cutsTime) {
            calls.passes(span, actor, time, type, value, Reference.NONE);
        }
        output.stateAndEvent(actor, time - span.from(), state, type, value);
    }

    /** A counter's value does not last, so no reading outside the span matters. */
    @Override
    public void reading(long actor, long time, int[] types, long[] values) {
        if (!kept || time < span.from()) {
            return;
        }
        if (dropsTypes || time >= span.to() || time > lastEvent) {
            TaskOutput.super.reading(actor, time, types, values);
        } else {
            output.reading(actor, time - span.from(), types, values);
        }
    }

    @Override
    public long lastEvent() {
        return lastEvent;
    }

    @Override
    public void finish(long lastTime, long lastEventOfTask) {
        for (int thread = 0; thread < heldTimes.length; thread++) {
            release(thread);
            if (lastTime >= span.to()) {
                // The record that would have ended the thread's state may have been skipped.
                output.state(Actor.of(thread, 0), span.clip(lastTime), 0);
            }
        }
        output.finish(span.clip(lastTime), span.clip(lastEventOfTask));
        if (lastEventOfTask >= span.from()) {
            output.addRun(Segment.Kind.OPENING, () -> calls.reopen(output));
            output.addRun(Segment.Kind.CLOSING, () -> calls.close(output, span.clip(lastEventOfTask)));
        }
    }
}
