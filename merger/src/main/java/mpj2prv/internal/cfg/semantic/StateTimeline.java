package mpj2prv.internal.cfg.semantic;

import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import mpj2prv.internal.runtime.store.Tuples;

/** An interval begins with each state, and with each end of a state at which none begins. Such a gap is state 0. */
final class StateTimeline extends Timeline {
    interface Rule {
        double of(StateTimeline interval);
    }

    final ThreadInput input;
    long state;

    /** That of the state's record, or of the gap. */
    long length;

    private final Rule rule;
    private final Tuples states;
    private long[] following;

    /** The latest state's end, or -1 once that has passed. The ends of earlier states that overlap it wait in the queue. */
    private long latestEnd = -1;

    private final LongHeapPriorityQueue earlierEnds = new LongHeapPriorityQueue(0);

    StateTimeline(ThreadInput input, Rule rule) {
        this.input = input;
        this.rule = rule;
        states = input.records().states(input.thread());
        following = states.next();
        end = nextTime();
    }

    private long nextTime() {
        long time = following == null ? input.traceEnd() : following[ThreadRecords.TIME];
        time = latestEnd < 0 ? time : Math.min(time, latestEnd);
        return earlierEnds.isEmpty() ? time : Math.min(time, earlierEnds.firstLong());
    }

    @Override
    public void next() {
        begin = end;
        while (!earlierEnds.isEmpty() && earlierEnds.firstLong() <= begin) {
            earlierEnds.dequeueLong();
        }
        latestEnd = latestEnd <= begin ? -1 : latestEnd;
        if (following != null && following[ThreadRecords.TIME] == begin) {
            if (latestEnd >= 0) {
                earlierEnds.enqueue(latestEnd);
            }
            state = following[ThreadRecords.VALUE];
            cpu = (int) following[ThreadRecords.CPU];
            length = following[ThreadRecords.LENGTH];
            latestEnd = begin + length;
            following = states.next();
            end = nextTime();
        } else {
            state = 0;
            end = nextTime();
            length = (following == null ? input.traceEnd() : following[ThreadRecords.TIME]) - begin;
        }
        value = rule.of(this);
    }

    boolean isBeforeGap() {
        return following == null || following[ThreadRecords.TIME] > end;
    }
}
