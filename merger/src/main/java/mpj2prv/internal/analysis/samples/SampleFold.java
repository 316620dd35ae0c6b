package mpj2prv.internal.analysis.samples;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.CallSites;
import mpj2prv.internal.analysis.activity.Stretches;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.SourceLine;

/** Counts each thread's samples by their stacks, and adds them to a profile once the thread is complete. */
final class SampleFold implements Fold {

    /** A stack has the function and the line of each depth, the innermost first. {@code site} is that of the late call which it leads up to. */
    private record Sample(int site, LongList stack) {}

    /** One thread's samples. */
    private static final class OfThread {
        final Stretches running;
        final LateCalls next;
        final Map<Sample, Hits> found = new HashMap<>();
        final LongArrayList stack = new LongArrayList();
        long time;

        OfThread(Stretches running, LateCalls next) {
            this.running = running;
            this.next = next;
        }

        void finishSample() {
            if (!stack.isEmpty() && running.overlap(time, time + 1) > 0) {
                next.advanceTo(time);
                found.computeIfAbsent(new Sample(next.site, new LongArrayList(stack)), unused -> new Hits())
                        .add(1, time);
            }
            stack.clear();
        }
    }

    final Profile profile = new Profile();

    private final Activity activity;
    private final Labels labels;
    private final SampleTypes types;
    private final List<String> tables;
    private final BitSet lateSites;
    private final Map<Integer, OfThread> threads = new HashMap<>();

    SampleFold(Activity activity, SampleTypes types, List<String> tables, BitSet lateSites) {
        this.lateSites = lateSites;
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
                unused -> activity.logOf(thread)
                        .map(log ->
                                new OfThread(log.running(), new LateCalls(log, lateSites, activity.workforce().focus)))
                        .orElse(null));
        if (own == null) {
            return;
        }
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
                own.found
                        .keySet()
                        .removeIf(
                                sample -> functions(sample.stack).anyMatch(CallSites.STARTS_THREAD.asMatchPredicate()));
            }
            if (!own.found.isEmpty()) {
                addThread(thread, own.found);
            }
        });
        threads.clear();
    }

    private void addThread(int thread, Map<Sample, Hits> found) {
        long useful = activity.logOf(thread).orElseThrow().times.inFocus.useful;
        long all = found.values().stream().mapToLong(hits -> hits.exclusive).sum();
        profile.samples += all;
        profile.sampledTime.add(useful);
        for (String table : tables) {
            Map<String, Hits> byName = new HashMap<>();
            found.forEach((sample, hits) -> hits.addTo(byName, namesIn(table, sample.stack)));
            byName.forEach((name, hits) -> profile.row(table, name).add(thread, useful, hits, all));
        }
        Map<Integer, Map<List<String>, Hits>> bySite = new HashMap<>();
        found.forEach((sample, hits) -> hits.addTo(
                bySite.computeIfAbsent(sample.site, unused -> new HashMap<>()),
                List.of(notePath(sample.stack, hits.exclusive))));
        profile.addPaths(bySite, (row, hits) -> row.add(thread, useful, hits, all));
    }

    /** Returns the stack's path, and notes the lines and the user's own functions on it. */
    private List<String> notePath(LongList stack, long samples) {
        List<String> path = new ArrayList<>();
        int[] depths = depthsOf(stack);
        for (int index = depths.length - 1; index >= 0; index--) {
            int depth = depths[index];
            path.add(function(stack, depth));
            profile.noteLine(path, line(stack, depth), samples);
            if (SourceLine.of(lineLabel(stack, depth)).filter(SourceLine::isOwn).isPresent()) {
                profile.ownFunctions.add(function(stack, depth));
            }
        }
        return path;
    }

    /** The rows that a stack counts for. It counts exclusively for the first. */
    private List<String> namesIn(String table, LongList stack) {
        int[] depths = depthsOf(stack);
        return switch (table) {
            case "sample" ->
                Arrays.stream(depths).mapToObj(depth -> function(stack, depth)).toList();
            case "line" ->
                Arrays.stream(depths).mapToObj(depth -> line(stack, depth)).toList();

            default -> {
                int type = Integer.parseUnsignedInt(table);
                yield placeOf(type) < stack.size() && stack.getLong(placeOf(type)) != 0
                        ? List.of(Labels.fullName(labels.valueName(type, stack.getLong(placeOf(type)))))
                        : List.of();
            }
        };
    }

    /** The frames that count, the innermost first. Those within the tracer make one, and callers that have no name or start the program none. */
    private int[] depthsOf(LongList stack) {
        int innermost = IntStream.range(0, stack.size() / 2)
                .filter(depth -> isOfTracer(stack, depth))
                .max()
                .orElse(0);
        return IntStream.range(innermost, stack.size() / 2)
                .filter(depth -> depth == innermost
                        || (!function(stack, depth).equals(CallSites.NO_NAME)
                                && !CallSites.STARTS_CODE
                                        .matcher(function(stack, depth))
                                        .matches()))
                .toArray();
    }

    private boolean isOfTracer(LongList stack, int depth) {
        return SourceLine.isOfTracer(lineLabel(stack, depth));
    }

    private String lineLabel(LongList stack, int depth) {
        return labels.valueName(types.firstLine() + depth, stack.getLong(2 * depth + 1));
    }

    private Stream<String> functions(LongList stack) {
        return IntStream.range(0, stack.size() / 2).mapToObj(depth -> function(stack, depth));
    }

    private String function(LongList stack, int depth) {
        if (isOfTracer(stack, depth)) {
            return Profile.TRACING;
        }
        long id = stack.getLong(2 * depth);
        String name =
                id == 0 ? CallSites.NO_NAME : Labels.fullName(labels.valueName(types.firstFunction() + depth, id));
        return CallSites.UNNAMED.matcher(name).matches() ? CallSites.NO_NAME : name;
    }

    private String line(LongList stack, int depth) {
        long id = stack.getLong(2 * depth + 1);
        return function(stack, depth)
                + (id == 0 || isOfTracer(stack, depth) ? "" : " (" + CallSites.placeOf(lineLabel(stack, depth)) + ")");
    }
}
