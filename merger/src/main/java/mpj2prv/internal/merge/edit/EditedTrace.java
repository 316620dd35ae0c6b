package mpj2prv.internal.merge.edit;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import mpj2prv.internal.merge.translate.TimeMap;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.MergedTrace;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Renumbering;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.segments.Actor;
import mpj2prv.internal.trace.segments.TaskOutput;

/**
 * A trace with its clocks repaired, its times cut and its records filtered, by the rules that a merge applies to a
 * run. Tasks keep their numbers here; {@link Renumbering} closes the gaps.
 */
public final class EditedTrace implements MergedTrace {
    private final MergedTrace source;
    private Definitions definitions;
    private final Header header;
    private final CutOptions cut;
    private final Span span;
    private final Clocks clocks;
    private final boolean[] keptTasks;
    private final BitSet usedCpus = new BitSet();
    private long latest;
    private long backward;
    private boolean inOrder;
    private TaskShare share;
    private IntUnaryOperator newThread = IntUnaryOperator.identity();

    public EditedTrace(MergedTrace source, CutOptions cut, Span span, Clocks clocks) {
        this.source = source;
        this.cut = cut;
        this.span = span;
        this.clocks = clocks;
        Definitions whole = source.definitions();
        // A repair moves the end, which the records then show.
        latest = clocks == Clocks.UNCHANGED ? whole.header().endTime() : 0;
        definitions = whole.endingAt(span.clip(latest));
        header = definitions.header();
        keptTasks = cut.tasks.chooseTasks(header.tasks());
        share = source.share();
    }

    /** With the times that the options choose, but none outside {@code limit}. All ranks call this together. */
    public static EditedTrace of(MergedTrace source, CutOptions cut, Span limit, Clocks clocks, Ranks ranks) {
        MergedTrace repaired = new EditedTrace(source, new CutOptions(), Span.ALL, clocks);
        return new EditedTrace(source, cut, Span.of(cut, repaired, ranks).within(limit), clocks);
    }

    /**
     * Makes it as the written cut would be read: the tasks have their new numbers, and the calls that are opened again come
     * first. The CPUs are left out, since only the dealing shows which are kept.
     */
    public EditedTrace asWritten() {
        inOrder = true;
        Renumbering numbers = new Renumbering(definitions, definitions.header().endTime(), keptTasks, new BitSet());
        definitions = new Definitions(numbers.header(), definitions.labels(), numbers.rowNames(), definitions.roles());
        share = share.keeping(keptTasks);
        newThread = numbers::thread;
        return this;
    }

    @Override
    public Definitions definitions() {
        return definitions;
    }

    @Override
    public TaskShare share() {
        return share;
    }

    @Override
    public <F extends Consumer<Records>> List<F> dealByTask(Needs needs, Supplier<F> folds) {
        List<F> made = new ArrayList<>();
        List<Editor> editors = source.dealByTask(new Needs(type -> true, needs.arrivals()), () -> {
            made.add(folds.get());
            return new Editor(made.get(made.size() - 1));
        });
        editors.forEach(Editor::finish);
        return made;
    }

    /** Reads the records once if a repair has moved their end, to put that in the header. All ranks call this together. */
    public EditedTrace withTrueEnd(Ranks ranks) {
        if (clocks != Clocks.UNCHANGED) {
            dealByTask(Needs.EACH_RECORD_ONCE, () -> (Consumer<Records>) records -> {});
            definitions = definitions.endingAt(span.clip(ranks.max(latest)));
        }
        return this;
    }

    /** After the dealing: the definitions without the tasks that are not kept. All ranks call this together. */
    public Renumbering renumbering(Ranks ranks) {
        for (Unpacker in = ranks.allGather(new Packer().putLongs(usedCpus.toLongArray())); in.hasMore(); ) {
            usedCpus.or(BitSet.valueOf(in.getLongs()));
        }
        return new Renumbering(definitions, span.lengthIn(ranks.max(latest)), keptTasks, usedCpus);
    }

    /** After the dealing: how many of this rank's messages between tasks arrive before they leave. */
    public long backwardMessages() {
        return backward;
    }

    @Override
    public boolean comesTaskByTask() {
        return source.comesTaskByTask();
    }

    @Override
    public long readBytes() {
        return source.readBytes();
    }

    @Override
    public long textBytes() {
        double ofTime = (double) definitions.header().endTime()
                / Math.max(
                        1,
                        Math.max(
                                definitions.header().endTime(),
                                source.definitions().header().endTime()));
        return (long) (source.textBytes() * ofTime * definitions.header().threads() / header.threads());
    }

    @Override
    public void release() {
        source.release();
    }

    /** What a cut must remember of one task. */
    private final class TaskCalls {
        final OpenCalls calls = new OpenCalls(definitions.roles());
        final long[] cpus;
        long lastEvent;
        boolean reopened;
        final TaskOutput edges;

        TaskCalls(int task, RecordBatch out) {
            cpus = new long[header.threadsOf(task)];
            edges = new Discard() {
                @Override
                public void event(long actor, long time, int type, long value, Reference reference) {
                    int thread = Actor.virtualThread(actor) - 1;
                    out.event(
                            cpus[thread], newThread.applyAsInt(header.firstThreadOf(task) + thread), time, type, value);
                }
            };
        }

        void reopen() {
            if (!reopened) {
                calls.reopen(edges);
            }
            reopened = true;
        }
    }

    /** Stands between the source and one fold. */
    private final class Editor implements Consumer<Records> {
        private final RecordBatch out;
        private final Int2ObjectLinkedOpenHashMap<TaskCalls> tasks = new Int2ObjectLinkedOpenHashMap<>();
        private final Int2ObjectOpenHashMap<TimeMap> timeMaps = new Int2ObjectOpenHashMap<>();
        private final long[] message = new long[RecordBatch.MESSAGE_WIDTH];
        private final BitSet cpus = new BitSet();
        private final boolean cutsTime = !span.equals(Span.ALL);
        private final boolean dropsEvents = cut.dropsEvents();
        private final boolean dropsTasks = !cut.tasks.isEmpty();
        private final IntFunction<TaskCalls> newTask;
        private long ownLatest;
        private long ownBackward;

        Editor(Consumer<Records> fold) {
            out = new RecordBatch(fold);
            newTask = task -> new TaskCalls(task, out);
        }

        private long moved(int task, long time) {
            return clocks == Clocks.UNCHANGED
                    ? time
                    : timeMaps.computeIfAbsent(task, (IntFunction<TimeMap>) clocks::of)
                            .map(time);
        }

        @Override
        public void accept(Records record) {
            while (record.next()) {
                int task = header.taskOf(record.thread());
                long time = moved(task, record.time());
                long end = record.kind() == Records.STATE ? moved(task, record.end()) : time;
                ownLatest = Math.max(ownLatest, Math.max(time, end));
                if (!keptTasks[task]) {
                    continue;
                }
                noteCpu(record.cpu());
                switch (record.kind()) {
                    // What holds from the very start does so on any clock.
                    case Records.STATE -> state(record, record.time() == 0 ? 0 : time, end);
                    case Records.EVENTS -> events(record, task, time);
                    default -> message(record, task, time);
                }
            }
        }

        private void noteCpu(long cpu) {
            if (dropsTasks && cpu > 0 && cpu <= header.cpus()) {
                cpus.set((int) cpu);
            }
        }

        private void state(Records state, long begin, long end) {
            if (span.clip(begin) < span.clip(end) || (end <= begin && span.contains(begin))) {
                out.state(
                        state.cpu(),
                        newThread.applyAsInt(state.thread()),
                        span.clip(begin),
                        span.clip(end),
                        state.state());
            }
        }

        private void events(Records events, int task, long time) {
            TaskCalls open = cutsTime ? tasks.computeIfAbsent(task, newTask) : null;
            int thread = events.thread() - header.firstThreadOf(task);
            if (open != null) {
                if (inOrder && time > span.from()) {
                    open.reopen();
                }
                open.lastEvent = Math.max(open.lastEvent, time);
                open.cpus[thread] = time < span.to() ? events.cpu() : open.cpus[thread];
            }
            for (int event = 0; event < events.events() && time < span.to(); event++) {
                int type = events.type(event);
                long value = events.value(event);
                boolean wanted = !dropsEvents || !cut.drops(type, definitions.roles());
                if (wanted
                        && (open == null
                                || open.calls.passes(
                                        span, Actor.of(0, thread + 1), time, type, value, Reference.NONE))) {
                    out.event(events.cpu(), newThread.applyAsInt(events.thread()), time - span.from(), type, value);
                }
            }
        }

        private void message(Records record, int sender, long sent) {
            int receiver = header.taskOf(record.receiver());
            long received = moved(receiver, record.physicalReceive());
            ownLatest = Math.max(ownLatest, received);
            if (cut.messages && keptTasks[receiver] && span.holdsMessage(sent, received)) {
                noteCpu(record.receiverCpu());
                ownBackward += received < sent && sender != receiver && record.leavesHere() ? 1 : 0;
                RecordBatch.rowOf(record, message);
                message[RecordBatch.SENDER] = newThread.applyAsInt(record.thread());
                message[RecordBatch.RECEIVER] = newThread.applyAsInt(record.receiver());
                message[RecordBatch.LOGICAL_SEND] = span.clip(sent);
                message[RecordBatch.PHYSICAL_SEND] = span.clip(moved(sender, record.physicalSend()));
                message[RecordBatch.LOGICAL_RECEIVE] = span.clip(moved(receiver, record.logicalReceive()));
                message[RecordBatch.PHYSICAL_RECEIVE] = span.clip(received);
                out.message(message, record.leavesHere(), record.arrivesHere());
            }
        }

        void finish() {
            for (TaskCalls open : tasks.values()) {
                if (open.lastEvent >= span.from()) {
                    open.reopen();
                    open.calls.close(open.edges, span.clip(open.lastEvent));
                }
            }
            out.flush();
            usedCpus.or(cpus);
            backward += ownBackward;
            latest = Math.max(latest, ownLatest);
        }
    }
}
