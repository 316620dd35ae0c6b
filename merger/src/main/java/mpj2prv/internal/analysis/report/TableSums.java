package mpj2prv.internal.analysis.report;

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
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Sum;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Roles;
import org.apache.commons.lang3.ArrayUtils;

/** The threads' tables, added up. */
final class TableSums {
    /** Of one key. */
    static final class KeySum {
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

    private final Vocabulary vocabulary;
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
                    sum.counters[counter].add(Math.max(0, time.counters[counter]));
                }
            }
        }
    }

    void pack(Packer out) {
        for (SortedMap<Long, KeySum> sums : byDimension) {
            out.putInt(sums.size());
            sums.forEach((key, sum) -> {
                out.putLong(key).putLong(sum.count).putInt(sum.threads);
                out.putLong(sum.least).putLong(sum.most).putInt(sum.mostThread);
                sum.inclusive.pack(out);
                sum.exclusive.pack(out);
                Arrays.stream(sum.counters).forEach(counter -> counter.pack(out));
            });
        }
    }

    void addPacked(Unpacker in) {
        for (int dimension = 0; dimension < byDimension.size(); dimension++) {
            for (int left = in.getInt(); left > 0; left--) {
                KeySum sum = of(dimension, in.getLong());
                sum.addThreads(in.getLong(), in.getInt(), in.getLong(), in.getLong(), in.getInt());
                sum.inclusive.addPacked(in);
                sum.exclusive.addPacked(in);
                Arrays.stream(sum.counters).forEach(counter -> counter.addPacked(in));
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
        int instructions = ArrayUtils.indexOf(vocabulary.counters, Roles.KnownCounter.INSTRUCTIONS.typeIn(labels));
        int cycles = ArrayUtils.indexOf(vocabulary.counters, Roles.KnownCounter.CYCLES.typeIn(labels));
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
                        instructions < 0 || cycles < 0
                                ? Double.NaN
                                : Efficiency.ratio(sum.counters[instructions].value(), sum.counters[cycles].value()),
                        callsByKey.containsKey(key)
                                ? callsByKey.get(key).lead()
                                : vocabulary.longest(dimension, key))));
        lines.sort(
                Comparator.comparingDouble(CodeTable.Line::exclusive).reversed().thenComparing(CodeTable.Line::name));
        return new CodeTable(
                Arrays.stream(vocabulary.counters)
                        .mapToObj(type -> labels.typeLabel(type).orElseThrow().split(" ", 2)[0])
                        .toList(),
                lines);
    }
}
