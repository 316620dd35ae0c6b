package mpj2prv.internal.merge.models.mpi;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordTypes;
import mpj2prv.internal.merge.models.mpi.DefinitionReader.Definition;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.translate.Reach;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.TaskLocal;
import mpj2prv.internal.merge.translate.TracedTask;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;

/** What a task's communicator handles mean at the time of the current record. */
final class Communicators {
    static final TaskLocal<Communicators> OF_TASK = new TaskLocal<>(Communicators::new);
    static final Rule DEFINITION = new Rule(
                    "communicator",
                    "Part of the definition of a communicator.",
                    (row, record, thread) -> OF_TASK.of(thread).read(record, thread))
            .reaching(Reach.TASK);

    private static final int MOST_UNDEFINED = 1 << 12;

    private final TracedTask task;
    private final DefinitionReader reader;
    private final List<Handle> all = new ArrayList<>();
    private final HandleTable current;

    /** A circular buffer moves old definitions to the end, so there they are read ahead and replayed by time. */
    private final Deque<Definition> replay = new ArrayDeque<>(0);

    private Int2ObjectOpenHashMap<Handle> firstMeanings;
    private Handle undefined;
    private Handle latest;
    private int latestHandle;

    private Communicators(TracedTask task) {
        this.task = task;
        reader = new DefinitionReader(task.plan(), new Losses(task.options().input.salvage, task.tally()));
        current = new HandleTable(task, all);
        if (task.plan().application().isCircular()) {
            replay.addAll(readAhead());
        }
    }

    private void read(RecordCursor record, TracedThread thread) {
        Definition definition = reader.read(thread.number(), record);
        if (definition != null && !task.plan().application().isCircular()) {
            define(definition);
        }
    }

    private void define(Definition definition) {
        latest = null;
        if (current.define(definition) == null) {
            task.tally().count(Anomaly.BROKEN_COMMUNICATOR);
        }
    }

    Handle find(RecordCursor record) {
        while (!replay.isEmpty() && replay.peek().time <= record.time()) {
            define(replay.poll());
        }
        if (latest == null || record.communicator() != latestHandle) {
            latestHandle = record.communicator();
            latest = current.get(latestHandle);
            latest = latest == null ? firstMeaning(latestHandle) : latest;
        }
        return latest;
    }

    Handle numbered(int number) {
        return all.get(number);
    }

    /** A handle that is used before any definition takes its first later one. */
    private Handle firstMeaning(int handle) {
        if (firstMeanings == null) {
            firstMeanings = new Int2ObjectOpenHashMap<>();
            HandleTable later = new HandleTable(task, all);
            for (Definition definition : readAhead()) {
                Handle meaning = later.define(definition);
                if (meaning != null) {
                    firstMeanings.putIfAbsent(definition.handle, meaning);
                }
            }
        }
        Handle meaning = firstMeanings.get(handle);
        // Garbage in this field must not make the table grow with the trace.
        if (meaning == null && (undefined == null || firstMeanings.size() < MOST_UNDEFINED)) {
            undefined = current.undefined(handle);
            firstMeanings.put(handle, undefined);
        }
        return meaning == null ? undefined : meaning;
    }

    private List<Definition> readAhead() {
        List<Definition> definitions = new ArrayList<>();
        DefinitionReader ahead = new DefinitionReader(task.plan(), new Losses(true, new Tally()));
        task.lookAhead((thread, record) -> {
            if (record.type() == RecordTypes.COMMUNICATOR || record.type() == DefinitionReader.MEMBER) {
                Definition definition = ahead.read(thread, record);
                if (definition != null) {
                    definitions.add(definition);
                }
            }
        });
        if (task.plan().application().isCircular()) {
            definitions.sort(Comparator.comparingLong(definition -> definition.time));
        }
        return definitions;
    }
}
