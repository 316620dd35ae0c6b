package mpj2prv.internal.edit;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Renumbering;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.calls.Call;
import mpj2prv.internal.trace.calls.CallStack;
import mpj2prv.internal.trace.calls.EventUse;
import mpj2prv.internal.trace.calls.EventUses;
import mpj2prv.internal.trace.segments.Editor;
import mpj2prv.internal.trace.segments.Trace;
import mpj2prv.internal.trace.segments.TraceBuilder;

/**
 * Cuts a span of time and some tasks out of a trace, and filters its events and messages. The result starts at time 0.
 *
 * <p>States are clipped. Calls that are open at the start are opened again at time 0, and those still open at the end
 * are closed there. For example, a cut from 40 to 70 turns a call from 10 to 50 into one from 0 to 10, and a call from
 * 60 to 90 into one from 20 to 30. This rests on each task's events coming in order of time.
 */
public final class Cutter extends Editor {

    /** What one thread is in, and where it last ran. */
    private static final class ThreadCalls {
        final CallStack stack = new CallStack();
        long cpu;
        boolean isReopened;
        final IntSet readCounters = new IntArraySet();
    }

    private final Header header;
    private final Roles roles;
    private final CutOptions filter;
    private final CutLimits limits;
    private final Span span;
    private final Renumbering numbers;
    private final boolean cutsTime;
    private final boolean dropsEvents;
    private final Int2ObjectLinkedOpenHashMap<ThreadCalls> threads = new Int2ObjectLinkedOpenHashMap<>();
    private final EventUses uses;

    private final boolean[] keptTasks;

    private Cutter(
            TraceBuilder copy,
            Definitions whole,
            CutOptions filter,
            CutLimits limits,
            boolean[] keptTasks,
            Renumbering numbers) {
        super(copy);
        header = whole.header();
        roles = whole.roles();
        uses = EventUses.ofAllLasting(roles);
        this.filter = filter;
        this.limits = limits;
        span = limits.whole;
        this.keptTasks = keptTasks;
        this.numbers = numbers;
        cutsTime = !limits.wanted.equals(Span.ALL);
        dropsEvents = filter.dropsEvents();
    }

    /**
     * The source is used up. All ranks call this together.
     *
     * @param filter gives the tasks, event types and messages to keep, but not the times
     * @param renumbers whether the rows of the other tasks go, or stay empty
     */
    public static Trace cut(Trace source, CutOptions filter, CutLimits limits, boolean renumbers) {
        Span span = limits.whole;
        Definitions whole = source.definitions();
        long end = whole.header().endTime();
        if (span.from() > 0 && span.from() >= end) {
            throw new Failure(
                    "the cut starts at " + Units.time(span.from()) + ", but the run ends at " + Units.time(end));
        }
        boolean[] kept = filter.tasks.chooseTasks(whole.header().tasks());
        Renumbering numbers = renumbers && !filter.tasks.isEmpty()
                ? new Renumbering(whole, end, kept, usedCpus(source, kept))
                : Renumbering.none(whole);
        // A run that is merged for a cut holds only the kept tasks, and little after the cut's end.
        TraceBuilder copy = TraceBuilder.forCopy(
                source, numbers, (double) span.clip(end) / (double) Math.max(1, Math.min(end, span.to())));
        Editor.run(
                source,
                Needs.ALL_RECORDS.ofTasks(task -> kept[task]).leadingIn(span.from()),
                () -> new Cutter(copy, whole, filter, limits, kept, numbers));
        return copy.finish(new Definitions(
                numbers.header().endingAt(limits.keepsEnd ? end : span.clip(end)),
                whole.labels(),
                numbers.rowNames(),
                whole.roles(),
                span.equals(Span.ALL) ? whole.recorded() : Span.ALL));
    }

    /** The CPUs on which the kept tasks have records. All ranks call this together. */
    private static BitSet usedCpus(Trace source, boolean[] kept) {
        Header header = source.definitions().header();
        List<BitSet> byFold = new ArrayList<>();
        source.dealByTask(Needs.ALL_RECORDS.ofTasks(task -> kept[task]), () -> {
            BitSet cpus = new BitSet();
            byFold.add(cpus);
            return record -> {
                while (record.next()) {
                    if (kept[header.taskOf(record.thread())] && record.cpu() > 0 && record.cpu() <= header.cpus()) {
                        cpus.set((int) record.cpu());
                    }
                }
            };
        });
        BitSet used = new BitSet();
        byFold.forEach(used::or);
        return source.context().ranks().union(used);
    }

    @Override
    protected void state(Records state) {
        Span own = limits.ofStates(state.thread());
        long shift = own.from() - span.from();
        long begin = own.clip(state.time()) + shift;
        long end = own.clip(state.end()) + shift;
        boolean isEmptyWithin = state.end() <= state.time() && own.contains(state.time());
        if ((begin < end || isEmptyWithin)
                && keptTasks[header.taskOf(state.thread())]
                && filter.records.keepsState(state.state(), end - begin)) {
            out.state(numbers.cpu(state.cpu()), numbers.thread(state.thread()), begin, end, state.state());
        }
    }

    @Override
    protected void events(Records events) {
        long time = events.time();
        Span own = limits.ofEvents(events.thread());
        if (!keptTasks[header.taskOf(events.thread())] || time >= own.to()) {
            return;
        }
        ThreadCalls calls = cutsTime ? callsOf(events, own) : null;
        // A call that begins or ends right at the start is settled when the calls are opened again.
        boolean isEarly = time <= own.from() && own.from() > 0;
        for (int event = 0; event < events.events(); event++) {
            int type = events.type(event);
            long value = events.value(event);
            if ((dropsEvents && filter.drops(type, roles)) || !filter.records.keepsEvent(type, value)) {
                continue;
            }
            EventUse use = cutsTime ? uses.of(type) : null;
            boolean lasts = use != null && use.marksCalls();
            if (lasts) {
                calls.stack.apply(use, time, value);
            }
            if (time >= own.from() && !(isEarly && lasts)) {
                boolean isCleared = limits.clearsFirstReadings
                        && roles.of(type).role() == Role.COUNTER
                        && calls.readCounters.add(type);
                out.event(
                        numbers.cpu(events.cpu()),
                        numbers.thread(events.thread()),
                        time - span.from(),
                        type,
                        isCleared ? 0 : value);
            }
        }
    }

    private ThreadCalls callsOf(Records events, Span own) {
        ThreadCalls calls =
                threads.computeIfAbsent(events.thread(), (IntFunction<ThreadCalls>) thread -> new ThreadCalls());
        if (events.time() > own.from()) {
            reopen(events.thread(), calls);
        }
        calls.cpu = numbers.cpu(events.cpu());
        return calls;
    }

    private void reopen(int thread, ThreadCalls calls) {
        long from = limits.ofEvents(thread).from();
        if (!calls.isReopened && from > 0) {
            calls.stack
                    .open()
                    .forEach(call ->
                            out.event(calls.cpu, numbers.thread(thread), from - span.from(), call.type(), call.value));
        }
        calls.isReopened = true;
    }

    /** A message stays if it both leaves and arrives within the span. Its other two times are clipped. */
    @Override
    protected void message(Records message) {
        if (filter.messages
                && filter.records.keepsMessage(message.size())
                && limits.wanted.contains(message.time())
                && limits.wanted.contains(message.physicalReceive())
                && keptTasks[header.taskOf(message.thread())]
                && keptTasks[header.taskOf(message.receiver())]) {
            RecordBatch.rowOf(message, line);
            line[RecordBatch.SENDER] = numbers.thread(message.thread());
            line[RecordBatch.SENDER_CPU] = numbers.cpu(message.cpu());
            line[RecordBatch.RECEIVER] = numbers.thread(message.receiver());
            line[RecordBatch.RECEIVER_CPU] = numbers.cpu(message.receiverCpu());
            line[RecordBatch.LOGICAL_SEND] = span.clip(message.time());
            line[RecordBatch.PHYSICAL_SEND] = span.clip(message.physicalSend());
            line[RecordBatch.LOGICAL_RECEIVE] = span.clip(message.logicalReceive());
            line[RecordBatch.PHYSICAL_RECEIVE] = span.clip(message.physicalReceive());
            out.message(line, message.flags());
        }
    }

    /** Closes the open calls at the end of the cut, the innermost first. */
    @Override
    protected void finishBundle() {
        threads.forEach((thread, calls) -> {
            reopen(thread, calls);
            List<Call> open = calls.stack.open();
            for (int i = open.size() - 1; i >= 0; i--) {
                if (open.get(i).use.shape() != EventShape.SETTING) {
                    out.event(
                            calls.cpu,
                            numbers.thread(thread),
                            span.clip(header.endTime()),
                            open.get(i).type(),
                            0);
                }
            }
        });
        threads.clear();
    }
}
