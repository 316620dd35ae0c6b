package mpj2prv.internal.edit;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.function.IntFunction;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Renumbering;
import mpj2prv.internal.trace.SameNames;
import mpj2prv.internal.trace.segments.Editor;
import mpj2prv.internal.trace.segments.Facts;
import mpj2prv.internal.trace.segments.Trace;
import mpj2prv.internal.trace.segments.TraceBuilder;

/**
 * Gives a trace one meaning where its records allow several, so that no analysis or export has to choose.
 *
 * <p>A thread is in one state at a time. Where states overlap, the one that began last holds, and the one before goes
 * on after it: Running from 0 to 90 with I/O from 30 to 50 becomes Running, I/O and Running again. Also, the ids of
 * functions and lines that have the same label become one id.
 */
public final class Disambiguator extends Editor {
    private record OpenState(long end, int state, long cpu) {}

    /**
     * One thread's states that have begun and may last on. The nearer to the top of the stack, the sooner a state ends.
     */
    private static final class Overlap {
        final ObjectArrayList<OpenState> stack = new ObjectArrayList<>(2);
        long writtenUntil;
    }

    private final SameNames names;
    private final boolean hasOverlaps;
    private final Int2ObjectLinkedOpenHashMap<Overlap> threads = new Int2ObjectLinkedOpenHashMap<>();

    private Disambiguator(TraceBuilder copy, SameNames names, boolean hasOverlaps) {
        super(copy);
        this.names = names;
        this.hasOverlaps = hasOverlaps;
    }

    /** Returns the source itself if it is unambiguous, as most are. All ranks call this together. */
    public static Trace apply(Trace source, boolean keepsSource) {

        Facts facts = source.facts();
        SameNames names = new SameNames(source.definitions());
        if (names.isEmpty() && facts.overlappingStates() == 0) {
            return source;
        }
        TraceBuilder copy = TraceBuilder.forCopy(source, Renumbering.none(source.definitions()), 1);
        Trace read = keepsSource ? source : source.forTheLastTime();
        read.dealByTask(Needs.ALL_RECORDS, () -> new Disambiguator(copy, names, facts.overlappingStates() > 0));
        return copy.finish(source.definitions()).withFacts(facts);
    }

    @Override
    protected void state(Records state) {
        if (!hasOverlaps) {
            out.state(state.cpu(), state.thread(), state.time(), state.end(), state.state());
        } else if (state.end() > state.time()) {
            Overlap open = threads.computeIfAbsent(state.thread(), (IntFunction<Overlap>) thread -> new Overlap());
            writeUntil(state.time(), state.thread(), open);
            while (!open.stack.isEmpty() && open.stack.top().end <= state.end()) {
                open.stack.pop();
            }
            open.stack.push(new OpenState(state.end(), state.state(), state.cpu()));
        }
    }

    private void writeUntil(long time, int thread, Overlap open) {
        while (!open.stack.isEmpty() && open.writtenUntil < time) {
            OpenState top = open.stack.top();
            long end = Math.min(top.end, time);
            out.state(top.cpu, thread, open.writtenUntil, end, top.state);
            open.writtenUntil = end;
            if (end == top.end) {
                open.stack.pop();
            }
        }
        open.writtenUntil = time;
    }

    @Override
    protected void events(Records events) {
        for (int event = 0; event < events.events(); event++) {
            int type = events.type(event);
            out.event(events.cpu(), events.thread(), events.time(), type, names.idOf(type, events.value(event)));
        }
    }

    @Override
    protected void finishBundle() {
        threads.forEach((thread, open) -> writeUntil(Long.MAX_VALUE, thread, open));
        threads.clear();
    }
}
