package mpj2prv.internal.merge.models.runtime;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.IntStream;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordTypes;
import mpj2prv.internal.merge.match.Half;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.translate.Mailbox;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Reach;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.TaskLocal;
import mpj2prv.internal.merge.translate.TracedTask;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.runtime.diagnostics.Limits;
import mpj2prv.internal.trace.Reference;

/** What a program writes through the tracer's API, as OmpSs does: events, messages and virtual threads. */
final class UserEvents {
    private static final TaskLocal<UserEvents> OF_TASK = new TaskLocal<>(UserEvents::new);
    private static final int OWN_TASK = -1;

    private static final Rule EVENT = new Rule(
                    "user event",
                    "Writes the parameter under the type in the value.",
                    (row, record, thread) -> OF_TASK.of(thread).event((int) record.value(), record.param(), thread))
            .reaching(Reach.THREAD_AND_IDS);
    private static final Rule STACKED = new Rule(
            "stacked type",
            "The type in the value now follows its virtual thread.",
            (row, record, thread) -> OF_TASK.of(thread).registerStacked((int) record.value()));
    private static final Rule LOCATION = new Rule(
            "address types",
            "The types in the value and the parameter hold a function and its line.",
            (row, record, thread) -> OF_TASK.of(thread).registerPair((int) record.value(), (int) record.param()));
    private static final Rule RESUME = new Rule(
            "resume",
            "The thread runs this virtual thread, whose stacked values are written again.",
            (row, record, thread) -> OF_TASK.of(thread).resume(record, thread));
    private static final Rule SUSPEND = new Rule(
            "suspend",
            "Writes 0 for each stacked value of the current virtual thread.",
            (row, record, thread) -> OF_TASK.of(thread).replay(thread, false));
    private static final Rule SEND = new Rule(
                    "user send",
                    "Starts a line, known by its tag and id.",
                    (row, record, thread) -> thread.task()
                            .mailbox()
                            .send(
                                    partner(record, thread),
                                    record.aux(),
                                    record,
                                    thread.time(),
                                    thread.time(),
                                    thread.halfActor() | Half.NOT_MPI))
            .reaching(Reach.TASK);
    private static final Rule RECEIVE = new Rule("user receive", "Ends such a line.", (row, record, thread) -> {
                Mailbox mailbox = thread.task().mailbox();
                mailbox.receive(partner(record, thread), record.aux(), record, mailbox.post(), thread.time(), thread);
            })
            .reaching(Reach.TASK);

    private final TracedTask task;
    private final IntOpenHashSet stackedTypes = new IntOpenHashSet(0);
    private final Int2IntOpenHashMap functionTypeByLineType = new Int2IntOpenHashMap(0);

    /** By virtual thread, the open values of each type, in the order that the types were first used. */
    private final Int2ObjectOpenHashMap<Int2ObjectLinkedOpenHashMap<LongArrayList>> stacks =
            new Int2ObjectOpenHashMap<>(0);

    /** By real thread. Null until the task's first resume. */
    private int[] running;

    private UserEvents(TracedTask task) {
        this.task = task;
    }

    static void addTo(Model model) {
        model.row(RecordTypes.USER_EVENT, EVENT);
        model.row(40_000_021, SEND);
        model.row(40_000_022, RECEIVE);
        model.row(40_000_023, RESUME);
        model.row(40_000_024, SUSPEND);
        model.row(40_000_025, STACKED);
        model.row(40_000_026, LOCATION);
    }

    private static int partner(RecordCursor record, TracedThread thread) {
        Task own = thread.task().plan();
        return record.partner() == OWN_TASK
                ? own.index()
                : thread.task().mailbox().partner(own.application(), record.partner());
    }

    private void registerStacked(int type) {
        if (stackedTypes.add(type)) {
            task.findings().countRegistration(type);
        }
    }

    private void registerPair(int functionType, int lineType) {
        if (!functionTypeByLineType.containsKey(lineType)) {
            functionTypeByLineType.put(lineType, functionType);
            task.symbols().declare(functionType, Reference.FUNCTION);
            task.symbols().declare(lineType, Reference.LINE);
            task.findings().countRegistration(lineType);
        }
    }

    private void event(int type, long value, TracedThread thread) {
        thread.updateState();
        boolean isLine = !functionTypeByLineType.isEmpty() && functionTypeByLineType.containsKey(type);
        if (isLine) {
            thread.emitAddress(functionTypeByLineType.get(type), type, value, false);
        } else {
            thread.emitAsType(type, value);
        }
        if (running != null) {
            stack(type, value, thread);
            if (isLine) {
                stack(functionTypeByLineType.get(type), value, thread);
            }
        }
    }

    private void stack(int type, long value, TracedThread thread) {
        if (stackedTypes.contains(type)) {
            LongArrayList open = stacks.computeIfAbsent(
                            running[thread.number()], unused -> new Int2ObjectLinkedOpenHashMap<>(2))
                    .computeIfAbsent(type, unused -> new LongArrayList(2));
            if (value != 0) {
                open.add(value);
            } else if (!open.isEmpty()) {
                open.popLong();
            }
        }
    }

    private void resume(RecordCursor record, TracedThread thread) {
        if (record.value() < 1 || record.value() > Limits.VIRTUAL_THREADS) {
            task.countInvalid(record);
        } else if (task.options().taskView) {
            thread.showAs((int) record.value());
        } else {
            if (running == null) {
                // Virtual threads move between the real ones, and every user event may now change their stacks.
                task.keepThreadsInStep();
                running = IntStream.rangeClosed(1, task.threadCount()).toArray();
            }
            running[thread.number()] = (int) record.value();
            replay(thread, true);
        }
    }

    private void replay(TracedThread thread, boolean opening) {
        Int2ObjectLinkedOpenHashMap<LongArrayList> own = running == null ? null : stacks.get(running[thread.number()]);
        if (own != null) {
            for (Int2ObjectMap.Entry<LongArrayList> stack : own.int2ObjectEntrySet()) {
                for (int i = 0; i < stack.getValue().size(); i++) {
                    thread.emitAsType(
                            stack.getIntKey(), opening ? stack.getValue().getLong(i) : 0);
                }
            }
        }
    }
}
