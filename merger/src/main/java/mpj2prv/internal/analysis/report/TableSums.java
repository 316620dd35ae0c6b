package mpj2prv.internal.analysis.report;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.ThreadTable;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.runtime.numbers.Sum;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.calls.NameTable;

/** The threads' tables, added up. */
final class TableSums implements Serializable {
    /** The sums of one key over all threads. */
    static final class KeySum implements Serializable {
        final Sum inclusive = new Sum();
        final Sum exclusive = new Sum();
        final Sum[] counters;
        long count;
        int threads;
        long least = Long.MAX_VALUE;
        long most = -1;
        int mostThread;

        KeySum(int counters) {
            this.counters = Stream.generate(Sum::new).limit(counters).toArray(Sum[]::new);
        }

        private void addThreads(long moreCount, int moreThreads, long low, long high, int highThread) {
            count += moreCount;
            threads += moreThreads;
            least = Math.min(least, low);
            if (high > most || (high == most && highThread < mostThread)) {
                most = high;
                mostThread = highThread;
            }
        }
    }

    private final transient Vocabulary vocabulary;
    private final List<SortedMap<Long, KeySum>> byDimension = new ArrayList<>();

    TableSums(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        vocabulary.dimensions().forEach(unused -> byDimension.add(new TreeMap<>()));
    }

    SortedMap<Long, KeySum> of(int dimension) {
        return byDimension.get(dimension);
    }

    private KeySum of(int dimension, long key) {
        return of(dimension).computeIfAbsent(key, unused -> new KeySum(vocabulary.counters.length));
    }

    void add(ThreadLog log) {
        for (int dimension = 0; dimension < log.tables.length; dimension++) {
            for (ThreadTable.KeyTime time : log.timesBy(dimension)) {
                KeySum sum = of(dimension, time.key);
                sum.inclusive.add(time.inclusive);
                sum.exclusive.add(time.exclusive);
                sum.addThreads(time.count, 1, time.exclusive, time.exclusive, log.thread);
                for (int counter = 0; counter < sum.counters.length; counter++) {
                    sum.counters[counter].add(time.counters[counter]);
                }
            }
        }
    }

    void add(TableSums other) {
        for (int dimension = 0; dimension < byDimension.size(); dimension++) {
            for (Map.Entry<Long, KeySum> entry : other.of(dimension).entrySet()) {
                KeySum more = entry.getValue();
                KeySum sum = of(dimension, entry.getKey());
                sum.addThreads(more.count, more.threads, more.least, more.most, more.mostThread);
                sum.inclusive.add(more.inclusive);
                sum.exclusive.add(more.exclusive);
                for (int counter = 0; counter < sum.counters.length; counter++) {
                    sum.counters[counter].add(more.counters[counter]);
                }
            }
        }
    }

    /** {@code waiting} is by context. */
    CodeTable table(int dimension, Contexts contexts, long[] waiting) {
        Map<Long, Long> waitingByKey = new HashMap<>();
        Map<Long, Contexts.Calls> callsByKey = new HashMap<>();
        for (int context = 0; context < waiting.length; context++) {
            waitingByKey.merge(contexts.keys(context)[dimension], waiting[context], Long::sum);
            if (dimension == Vocabulary.CALLER) {
                callsByKey
                        .computeIfAbsent(contexts.keys(context)[dimension], unused -> new Contexts.Calls())
                        .add(contexts.calls(context));
            }
        }
        Labels labels = vocabulary.definitions.labels();
        List<CodeTable.Line> lines = new ArrayList<>();
        of(dimension)
                .forEach((key, sum) -> lines.add(new CodeTable.Line(
                        vocabulary.name(dimension, key),
                        sum.count,
                        sum.inclusive.value(),
                        sum.exclusive.value(),
                        sum.threads,
                        sum.least,
                        sum.most,
                        vocabulary.definitions.header().threadName(sum.mostThread),
                        waitingByKey.getOrDefault(key, 0L).doubleValue(),
                        Arrays.stream(sum.counters).map(Sum::value).toList(),
                        !vocabulary.tablesHaveIpc()
                                ? Double.NaN
                                : Efficiency.ratio(
                                        sum.counters[vocabulary.instructions].value(),
                                        sum.counters[vocabulary.cycles].value()),
                        Double.NaN,
                        callsByKey.containsKey(key)
                                ? callsByKey.get(key).longest.asCall()
                                : vocabulary.longest(dimension, key))));
        lines.sort(
                Comparator.comparingDouble(CodeTable.Line::exclusive).reversed().thenComparing(CodeTable.Line::name));
        return new CodeTable(
                Arrays.stream(vocabulary.counters)
                        .mapToObj(type -> NameTable.counterName(labels, type))
                        .toList(),
                lines);
    }
}
