package mpj2prv.internal.cfg.semantic;

import java.util.function.IntToDoubleFunction;

/** An interval begins with each begin and end of a state, and with each event that passes the filter. */
final class RecordTimeline extends Timeline {
    private final IntToDoubleFunction ofCpu;
    private final StateTimeline states;
    private final Timeline events;

    /** Whether the end of the state before the next begin has had its interval. */
    private boolean hasEnded = true;

    RecordTimeline(ThreadInput input, IntToDoubleFunction ofCpu) {
        this.ofCpu = ofCpu;
        states = new StateTimeline(input, interval -> 1);
        events = new EventTimeline(input, interval -> 0);
        value = ofCpu.applyAsDouble(0);
        end = Math.min(states.end, events.end);
    }

    @Override
    public void next() {
        begin = end;
        if (states.end == begin && !hasEnded) {
            hasEnded = true;
            cpu = states.cpu;
            skipGap();
        } else if (events.end == begin) {
            events.next();
            cpu = events.cpu;
        } else {
            states.next();
            hasEnded = false;
            cpu = states.cpu;
        }
        value = ofCpu.applyAsDouble(cpu);
        end = Math.min(states.end, events.end);
    }

    private void skipGap() {
        if (states.isBeforeGap()) {
            states.next();
        }
    }
}
