package mpj2prv.internal.edit.clocks;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.segments.Editor;
import mpj2prv.internal.trace.segments.TraceBuilder;

/**
 * Moves each record to its task's repaired clock. That clock never runs backwards, so a task's records keep their
 * order.
 */
final class TimeShifter extends Editor {
    /**
     * States that only say that nothing is known before a thread's first record. They begin at 0 on any clock, so their
     * begin is not moved.
     */
    private static final IntSet BEFORE_ANY_RECORD =
            IntSet.of(State.IDLE.number(), State.NOT_CREATED.number(), State.NOT_TRACING.number());

    private final Header header;
    private final IntFunction<LongUnaryOperator> newClock;
    private final Int2ObjectOpenHashMap<LongUnaryOperator> clocks = new Int2ObjectOpenHashMap<>();

    TimeShifter(TraceBuilder copy, Header header, IntFunction<LongUnaryOperator> newClock) {
        super(copy);
        this.header = header;
        this.newClock = newClock;
    }

    private long moved(int thread, long time) {
        return clocks.computeIfAbsent(header.taskOf(thread), newClock).applyAsLong(time);
    }

    @Override
    protected void state(Records state) {
        boolean isFromStart = state.time() == 0;
        long begin = isFromStart && BEFORE_ANY_RECORD.contains(state.state()) ? 0 : moved(state.thread(), state.time());
        long end = moved(state.thread(), state.end());
        if (isFromStart && begin > 0) {
            // The thread now starts later than the trace does.
            out.state(state.cpu(), state.thread(), 0, begin, State.NOT_CREATED.number());
        }
        if (end > begin || state.end() <= state.time()) {
            out.state(state.cpu(), state.thread(), begin, end, state.state());
        }
    }

    @Override
    protected void events(Records events) {
        long time = moved(events.thread(), events.time());
        for (int event = 0; event < events.events(); event++) {
            out.event(events.cpu(), events.thread(), time, events.type(event), events.value(event));
        }
    }

    @Override
    protected void message(Records message) {
        RecordBatch.rowOf(message, line);
        line[RecordBatch.LOGICAL_SEND] = moved(message.thread(), message.time());
        line[RecordBatch.PHYSICAL_SEND] = moved(message.thread(), message.physicalSend());
        line[RecordBatch.LOGICAL_RECEIVE] = moved(message.receiver(), message.logicalReceive());
        line[RecordBatch.PHYSICAL_RECEIVE] = moved(message.receiver(), message.physicalReceive());
        out.message(line, message.flags());
    }

    @Override
    protected void finishBundle() {
        // Each clock holds a block of its jumps.
        clocks.clear();
    }
}
