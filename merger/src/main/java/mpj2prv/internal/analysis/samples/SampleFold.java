package mpj2prv.internal.analysis.samples;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.CallSites;
import mpj2prv.internal.analysis.activity.Stretches;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Records;

/** Counts each thread's samples by their stacks, and adds them to a profile once the thread is complete. */
final class SampleFold implements Fold {

    /** One thread's samples. A stack has the function and the line of each depth, the innermost first. */
    private static final class OfThread {
        final Stretches running;
        final Map<LongList, Hits> byStack = new HashMap<>();
        final LongArrayList stack = new LongArrayList();
        long time;

        OfThread(Stretches running) {
            this.running = running;
        }

        void finishSample() {
            if (!stack.isEmpty() && running.overlap(time, time + 1) > 0) {
                Hits hits = byStack.computeIfAbsent(new LongArrayList(stack), unused -> new Hits());
                hits.exclusive++;
                hits.firstTime = Math.min(hits.firstTime, time);
            }
            stack.clear();
        }
    }

    final Profile profile = new Profile();

    private final Activity activity;
    private final Labels labels;
    private final SampleTypes types;
    private final List<String> tables;
    private final Map<Integer, OfThread> threads = new HashMap<>();

    SampleFold(Activity activity, SampleTypes types, List<String> tables) {
        this.activity = activity;
        this.types = types;
        this.tables = tables;
        labels = activity.vocabulary.definitions.labels();
    }

    @Override
    public void accept(Records record) {
        while (record.next()) {
            for (int event = 0; record.kind() == Records.EVENTS && event < record.events(); event++) {
                if (types.has(record.type(event)) && record.value(event) != 0) {
                    add(record.thread(), record.time(), record.type(event), record.value(event));
                }
            }
        }
    }

    private void add(int thread, long time, int type, long value) {
        OfThread own = threads.computeIfAbsent(
                thread,
                unused -> new OfThread(
                        activity.logOf(thread).map(ThreadLog::running).orElseGet(() -> new Stretches(() -> null))));
        if (time != own.time) {
            own.finishSample();
            own.time = time;
        }
        int place = placeOf(type);
        own.stack.size(Math.max(own.stack.size(), (place | 1) + 1));
        own.stack.set(place, value);
    }

    private int placeOf(int type) {
        return type < types.firstLine() ? 2 * (type - types.firstFunction()) : 2 * (type - types.firstLine()) + 1;
    }

    @Override
    public void finishTasks() {
        threads.forEach((thread, own) -> {
            own.finishSample();
            Header header = activity.scope.header;
            if (thread == header.firstThreadOf(header.taskOf(thread))) {
                // The timer's signal may reach a helper thread of MPI, whose sample the tracer takes for one of the
                // first thread.
                own.byStack
                        .keySet()
                        .removeIf(stack -> functions(stack).anyMatch(CallSites.STARTS_THREAD.asMatchPredicate()));
            }
            if (!own.byStack.isEmpty()) {
                addThread(thread, own.byStack);
            }
        });
        threads.clear();
    }

    private void addThread(int thread, Map<LongList, Hits> byStack) {
        long useful = activity.logOf(thread).orElseThrow().times.inFocus.useful;
        long all = byStack.values().stream().mapToLong(hits -> hits.exclusive).sum();
        profile.samples += all;
        profile.sampledThreads++;
        profile.sampledTime.add(useful);
        for (String table : tables) {
            Map<String, Hits> byName = new HashMap<>();
            byStack.forEach((stack, hits) -> {
                List<String> names = namesIn(table, stack);
                // A function that calls itself counts once.
                for (String name : Set.copyOf(names)) {
                    Hits ofName = byName.computeIfAbsent(name, unused -> new Hits());
                    ofName.inclusive += hits.exclusive;
                    ofName.exclusive += name.equals(names.get(0)) ? hits.exclusive : 0;
                    ofName.firstTime = Math.min(ofName.firstTime, hits.firstTime);
                }
            });
            byName.forEach((name, hits) -> profile.row(table, name).add(thread, useful, hits, all));
        }
    }

    /** The rows that a stack counts for. It counts exclusively for the first. */
    private List<String> namesIn(String table, LongList stack) {
        int[] depths = IntStream.range(0, stack.size() / 2)
                .filter(depth -> depth == 0
                        || (stack.getLong(2 * depth) != 0
                                && !CallSites.STARTS_CODE
                                        .matcher(function(stack, depth))
                                        .matches()))
                .toArray();
        return switch (table) {
            case "sample" ->
                Arrays.stream(depths).mapToObj(depth -> function(stack, depth)).toList();
            case "line" ->
                Arrays.stream(depths).mapToObj(depth -> line(stack, depth)).toList();
            case "path" ->
                IntStream.range(0, depths.length)
                        .mapToObj(innermost -> IntStream.iterate(
                                        depths.length - 1, index -> index >= innermost, index -> index - 1)
                                .mapToObj(index -> function(stack, depths[index]))
                                .collect(Collectors.joining(" > ")))
                        .toList();
            default -> {
                int type = Integer.parseUnsignedInt(table);
                yield placeOf(type) < stack.size() && stack.getLong(placeOf(type)) != 0
                        ? List.of(Labels.fullName(labels.valueName(type, stack.getLong(placeOf(type)))))
                        : List.of();
            }
        };
    }

    private Stream<String> functions(LongList stack) {
        return IntStream.range(0, stack.size() / 2).mapToObj(depth -> function(stack, depth));
    }

    private String function(LongList stack, int depth) {
        long id = stack.getLong(2 * depth);
        String name =
                id == 0 ? CallSites.NO_NAME : Labels.fullName(labels.valueName(types.firstFunction() + depth, id));
        return CallSites.UNNAMED.matcher(name).matches() ? CallSites.NO_NAME : name;
    }

    private String line(LongList stack, int depth) {
        long id = stack.getLong(2 * depth + 1);
        return function(stack, depth)
                + (id == 0 ? "" : " (" + CallSites.placeOf(labels.valueName(types.firstLine() + depth, id)) + ")");
    }
}
