package mpj2prv.internal.analysis.samples;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.CallSites;
import mpj2prv.internal.analysis.activity.Largest;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.runtime.numbers.Sum;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.segments.Trace;

/**
 * The useful time in the focus, divided by what the samples found. Each thread's useful time is shared equally among the samples that were taken
 * during it. So a sample never stands for time in MPI, and a thread that got fewer samples than another still counts in full.
 */
public final class Profile implements Serializable {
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
        private final Sum inclusiveVariance = new Sum();

        /** Adds a thread that had so many of all its samples here. */
        void add(int thread, long useful, Hits hits, long all) {
            long time = Math.round((double) useful * (double) hits.exclusive / (double) all);
            long withCallees = Math.round((double) useful * (double) hits.inclusive / (double) all);
            exclusive.add(time);
            inclusive.add(withCallees);
            variance.add(varianceOf(useful, hits.exclusive, all));
            inclusiveVariance.add(varianceOf(useful, hits.inclusive, all));
            most.offer(time, thread, hits.firstTime, hits.firstTime + 1);
            mostInclusive.offer(withCallees, thread, hits.firstTime, hits.firstTime + 1);
            samples += hits.exclusive;
            threads++;
            least = Math.min(least, time);
        }

        /** Binomial, with two hits and two misses added as Agresti and Coull do. Otherwise one sample would make a thread's time seem certain. */
        private static long varianceOf(long useful, long hits, long all) {
            double share = ((double) hits + 2) / ((double) all + 4);
            return Math.round(
                    Math.pow((double) useful / NANOS_PER_MICROSECOND, 2) * share * (1 - share) / ((double) all + 4));
        }

        void add(Row other) {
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

        private static double errorOf(double squareMicroseconds) {
            return DEVIATIONS * NANOS_PER_MICROSECOND * Math.sqrt(squareMicroseconds);
        }
    }

    /** The useful time of the threads that have samples. That of the others is in no row. */
    public final Sum sampledTime = new Sum();

    public long samples;
    public long sampledThreads;

    /** By the table's name, and then by the row's. */
    private final Map<String, SortedMap<String, Row>> tables = new TreeMap<>();

    /** Returns the profile on rank 0. It always has the table by function, and is empty for a trace without samples. All ranks call this together. */
    public static Profile of(Trace trace, Activity activity, List<String> tables) {
        SampleTypes types = SampleTypes.of(trace.definitions().roles());
        Profile all = new Profile();
        if (types.occurIn(trace.definitions().labels())) {
            Scope focus = activity.workforce().focus;
            List<String> wanted = Stream.concat(
                            Stream.of(SampleTypes.TABLES.get(0)),
                            tables.stream().filter(types::makeTable))
                    .distinct()
                    .toList();
            Needs needs = Needs.only(types::has)
                    .ofTasks(focus::hasTask)
                    .during(new Span(focus.from, focus.to), (thread, out) -> {});
            trace.dealByTask(needs, () -> new SampleFold(activity, types, wanted))
                    .forEach(fold -> all.add(fold.profile));
            activity.context.ranks().sendToRoot(all, all::add);
        }
        return all;
    }

    /** By name. */
    public SortedMap<String, Row> rows(String table) {
        return tables.computeIfAbsent(table, unused -> new TreeMap<>());
    }

    Row row(String table, String name) {
        return rows(table).computeIfAbsent(name, unused -> new Row());
    }

    private void add(Profile other) {
        sampledTime.add(other.sampledTime);
        samples += other.samples;
        sampledThreads += other.sampledThreads;
        other.tables.forEach(
                (table, rows) -> rows.forEach((name, row) -> row(table, name).add(row)));
    }

    /**
     * The function in which a late task spends longer than the others, by about its delay and by more than the sampling's error. A caller of that
     * function, and a routine that it shares with others, have the same excess. So of several it is the one with the least time.
     */
    public Optional<String> functionOfExcess(IntPredicate threadsOfTask, double delay) {
        return rows(SampleTypes.TABLES.get(0)).entrySet().stream()
                .filter(function -> {
                    Row row = function.getValue();
                    double own = (double) row.mostInclusive.size;
                    double excess = own - (row.inclusive.value() - own) / (double) Math.max(1, sampledThreads - 1);
                    double error = Row.errorOf(2 * row.inclusiveVariance.value() / row.threads);
                    return sampledThreads > 1
                            && threadsOfTask.test(row.mostInclusive.thread)
                            && excess > Math.max(error, delay / 2)
                            && excess < 2 * delay;
                })
                .min(Comparator.comparingLong(
                                (Map.Entry<String, Row> function) -> function.getValue().mostInclusive.size)
                        .thenComparingDouble(
                                function -> -function.getValue().exclusive.value()))
                .map(Map.Entry::getKey)
                .filter(name -> !name.equals(CallSites.NO_NAME));
    }
}
