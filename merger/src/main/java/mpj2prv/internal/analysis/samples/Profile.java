package mpj2prv.internal.analysis.samples;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Largest;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Stretches;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.runtime.numbers.Sum;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.segments.Trace;

/**
 * The useful time in the focus, divided by what the samples found. Each thread's useful time is shared equally among the samples that were taken
 * during it. So a sample never stands for time in MPI, and a thread that got fewer samples than another still counts in full.
 */
public final class Profile implements Serializable {
    /** The name of all the tracer's own code. */
    static final String TRACING = "(tracing)";

    public static final String BETWEEN_FRAMES = " > ";
    private static final String BY_PATH = "path";

    /** The sums of one function, line or path. Times are estimates. */
    public static final class Row implements Serializable {
        /** Of a normal distribution, 95% lie within so many standard deviations. */
        private static final double DEVIATIONS = 1.96;

        private static final double NANOS_PER_MICROSECOND = 1_000;

        public final Sum inclusive = new Sum();
        public final Sum exclusive = new Sum();

        /** The thread with the most exclusive time, and that with the most inclusive time, each with the time of its first such sample. */
        public final Largest most = new Largest();

        public final Largest mostInclusive = new Largest();

        /** The samples in which it was itself running. */
        public long samples;

        public int threads;
        public long least = Long.MAX_VALUE;

        // In square microseconds, since sums of whole numbers do not depend on their order.
        private final Sum variance = new Sum();
        final Sum inclusiveVariance = new Sum();

        private final SortedMap<String, Long> samplesByLine = new TreeMap<>();

        /** Adds a thread that had so many of all its samples here. */
        void add(int thread, long useful, Hits hits, long all) {
            add(
                    thread,
                    Math.round((double) useful * (double) hits.exclusive / (double) all),
                    Math.round((double) useful * (double) hits.inclusive / (double) all),
                    hits.firstTime);
            variance.add(varianceOf(useful, hits.exclusive, all));
            inclusiveVariance.add(varianceOf(useful, hits.inclusive, all));
            samples += hits.exclusive;
        }

        private void add(int thread, long time, long withCallees, long firstTime) {
            exclusive.add(time);
            inclusive.add(withCallees);
            most.offer(time, thread, firstTime, firstTime + 1);
            mostInclusive.offer(withCallees, thread, firstTime, firstTime + 1);
            threads++;
            least = Math.min(least, time);
        }

        /** Of a path: the line of its last function that most samples found on the stack. */
        public Optional<String> busiestLine() {
            return samplesByLine.entrySet().stream()
                    .max(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey);
        }

        /** Binomial, with two hits and two misses added as Agresti and Coull do. Otherwise one sample would make a thread's time seem certain. */
        private static long varianceOf(long useful, long hits, long all) {
            double share = ((double) hits + 2) / ((double) all + 4);
            return Math.round(
                    Math.pow((double) useful / NANOS_PER_MICROSECOND, 2) * share * (1 - share) / ((double) all + 4));
        }

        void add(Row other) {
            other.samplesByLine.forEach((line, more) -> samplesByLine.merge(line, more, Long::sum));
            exclusive.add(other.exclusive);
            inclusive.add(other.inclusive);
            variance.add(other.variance);
            inclusiveVariance.add(other.inclusiveVariance);
            most.offer(other.most);
            mostInclusive.offer(other.mostInclusive);
            samples += other.samples;
            threads += other.threads;
            least = Math.min(least, other.least);
        }

        /** By how much the exclusive time may be off, at a confidence of 95%. */
        public double error() {
            return errorOf(variance.value());
        }

        static double errorOf(double squareMicroseconds) {
            return DEVIATIONS * NANOS_PER_MICROSECOND * Math.sqrt(squareMicroseconds);
        }
    }

    /** The useful time of the threads that have samples. That of the others is in no row. */
    public final Sum sampledTime = new Sum();

    public long samples;

    /** By the table's name, and then by the row's. */
    private final Map<String, SortedMap<String, Row>> tables = new TreeMap<>();

    private final Map<List<String>, Row> paths = new HashMap<>();

    /** The same for the work that leads up to the calls of each late site. */
    private final Map<Integer, Map<List<String>, Row>> beforeLateCalls = new HashMap<>();

    /** The sampled functions that are in the user's own code. */
    final Set<String> ownFunctions = new HashSet<>();

    /** Returns the profile on rank 0. {@code lateSites} are those at which tasks are often late. All ranks call this together. */
    public static Profile of(Trace trace, Activity activity, List<String> tables, BitSet lateSites) {
        SampleTypes types = SampleTypes.of(trace.definitions().roles());
        Profile all = new Profile();
        if (types.occurIn(trace.definitions().labels())) {
            Scope focus = activity.workforce().focus;
            List<String> wanted = tables.stream()
                    .filter(table -> types.makeTable(table) && !table.equals(BY_PATH))
                    .toList();
            Needs needs = Needs.only(types::has)
                    .ofTasks(focus::hasTask)
                    .during(new Span(focus.from, focus.to), (thread, out) -> {});
            trace.dealByTask(needs, () -> new SampleFold(activity, types, wanted, lateSites))
                    .forEach(fold -> all.add(fold.profile));
        } else {
            activity.forEachThread((log, worker) -> all.addFunctions(log, activity, lateSites));
        }
        activity.context.ranks().sendToRoot(all, all::add);
        return all;
    }

    /** Without samples, the instrumented functions give the paths, with exact times. */
    private void addFunctions(ThreadLog log, Activity activity, BitSet lateSites) {
        if (log.functions == null) {
            return;
        }
        Scope focus = activity.workforce().focus;
        Stretches running = log.running();
        LateCalls next = new LateCalls(log, lateSites, focus);
        // The key's upper 32 bits are the site, and its lower 32 the path's number.
        Long2ObjectOpenHashMap<Hits> byKey = new Long2ObjectOpenHashMap<>();
        Tuples changes = log.read(ThreadLog.Track.FUNCTION_PATHS);
        for (long[] change = changes.next(); change != null; ) {
            long from = Math.max(change[0], focus.from);
            long number = change[1];
            change = changes.next();
            for (long end = change == null ? focus.to : Math.min(change[0], focus.to); from < end; from = next.until) {
                next.advanceTo(from);
                long time = running.overlap(from, Math.min(end, next.until));
                if (time > 0) {
                    byKey.computeIfAbsent((long) next.site << Integer.SIZE | number, (LongFunction<Hits>)
                                    unused -> new Hits())
                            .add(time, from);
                }
            }
        }
        Map<Integer, Map<List<String>, Hits>> bySite = new HashMap<>();
        byKey.forEach((key, hits) -> hits.addTo(
                bySite.computeIfAbsent((int) (key >>> Integer.SIZE), unused -> new HashMap<>()),
                List.of(log.functions
                        .functionsOf((int) key)
                        .longStream()
                        .mapToObj(function -> activity.vocabulary.name(Vocabulary.FUNCTION, function))
                        .toList())));
        synchronized (this) {
            addPaths(bySite, (row, hits) -> row.add(log.thread, hits.exclusive, hits.inclusive, hits.firstTime));
        }
    }

    /** A path's functions begin with the outermost. Each path that leads to another has a row too. */
    public Map<List<String>, Row> paths() {
        return paths;
    }

    Row path(List<String> functions) {
        return paths.computeIfAbsent(functions, unused -> new Row());
    }

    Map<List<String>, Row> pathsBefore(int site) {
        return beforeLateCalls.computeIfAbsent(site, unused -> new HashMap<>());
    }

    private Row pathBefore(int site, List<String> functions) {
        return pathsBefore(site).computeIfAbsent(functions, unused -> new Row());
    }

    /** Adds one thread's hits, which are by the site that they lead up to and by their path. */
    void addPaths(Map<Integer, Map<List<String>, Hits>> bySite, BiConsumer<Row, Hits> adder) {
        Map<List<String>, Hits> all = new HashMap<>();
        bySite.forEach((site, byPath) -> {
            Map<List<String>, Hits> own = new HashMap<>();
            byPath.forEach((path, hits) -> {
                hits.addToPaths(all, path);
                hits.addToPaths(own, site == LateCalls.NONE ? List.of() : path);
            });
            own.forEach((path, hits) -> adder.accept(pathBefore(site, path), hits));
        });
        all.forEach((path, hits) -> adder.accept(path(path), hits));
    }

    void noteLine(List<String> path, String line, long itsSamples) {
        path(List.copyOf(path)).samplesByLine.merge(line, itsSamples, Long::sum);
    }

    /** By name. */
    public SortedMap<String, Row> rows(String table) {
        if (table.equals(BY_PATH) && samples > 0) {
            SortedMap<String, Row> byName = new TreeMap<>();
            paths.forEach((path, row) -> byName.put(String.join(BETWEEN_FRAMES, path), row));
            return byName;
        }
        return tables.computeIfAbsent(table, unused -> new TreeMap<>());
    }

    Row row(String table, String name) {
        return rows(table).computeIfAbsent(name, unused -> new Row());
    }

    private void add(Profile other) {
        sampledTime.add(other.sampledTime);
        samples += other.samples;
        other.beforeLateCalls.forEach((site, rows) ->
                rows.forEach((path, row) -> pathBefore(site, path).add(row)));
        ownFunctions.addAll(other.ownFunctions);
        other.paths.forEach((path, row) -> path(path).add(row));
        other.tables.forEach(
                (table, rows) -> rows.forEach((name, row) -> row(table, name).add(row)));
    }
}
