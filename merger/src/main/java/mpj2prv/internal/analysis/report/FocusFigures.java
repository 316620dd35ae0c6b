package mpj2prv.internal.analysis.report;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.account.Books;
import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.analysis.account.Ledger;
import mpj2prv.internal.analysis.account.Loss;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.replay.IdealClocks;
import mpj2prv.internal.runtime.numbers.Sum;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Trait;

/** Makes the figures of the {@link Focus} from the books of all ranks. */
final class FocusFigures {
    private final Activity activity;
    private final Scope focus;
    private final RunTotals totals;
    private final Books books;
    private final SiteNames names;

    FocusFigures(Activity activity, RunTotals totals, SiteNames names) {
        this.activity = activity;
        this.totals = totals;
        this.names = names;
        focus = activity.workforce().focus;
        books = totals.books;
    }

    /** The time of all threads that count, as far as it was traced. */
    BigInteger total() {
        return BigInteger.valueOf(books.threads)
                .multiply(BigInteger.valueOf(focus.to - focus.from))
                .subtract(books.unobserved.exact());
    }

    Focus focus(Optional<IdealClocks.Times> ideal, Report.Counters counters) {
        Efficiencies efficiencies =
                new Efficiencies(activity, totals.times, times -> times.inFocus, focus.to - focus.from);
        Efficiency overall = efficiencies.overall(ideal);
        Report.Factors factors = efficiencies.factors(overall, ideal);
        Vocabulary vocabulary = activity.vocabulary;
        Long2ObjectMap<Books.Calls> calls = new Long2ObjectOpenHashMap<>();
        IntStream.range(0, books.mpiCalls.length)
                .filter(site -> books.mpiCalls[site] != null)
                .forEach(site -> calls.put(site, books.mpiCalls[site]));
        LongFunction<String> nameOfCall =
                site -> vocabulary.name(Vocabulary.CALL, totals.contexts.keys((int) site)[Vocabulary.CALL]);
        return new Focus(
                focus.from,
                focus.to,
                account(),
                efficiencies.useful(),
                overall,
                factors,
                efficiencies.hasTeams() && efficiencies.isWhole() && !activity.workforce().worksInTasks
                        ? Optional.of(threadFactors(
                                efficiencies, factors.threads().orElse(overall).parallel()))
                        : Optional.empty(),
                counters,
                Assembly.networkTime(ideal),
                table(calls, 0, nameOfCall),
                totals.figures.offCpuInMpi.value(),
                table(books.fileAccesses, Integer.SIZE, site -> names.closed((int) site)),
                totals.devices.isEmpty()
                        ? Optional.empty()
                        : Optional.of(gpus(efficiencies.usefulOutsideMpi(), table(books.onDevices, 0, nameOfCall))));
    }

    private Focus.Account account() {
        List<Focus.Lost> losses = new ArrayList<>();
        books.ledger.entries().stream()
                .collect(Collectors.groupingBy(entry -> entry.cause().loss, TreeMap::new, Collectors.toList()))
                .forEach((kind, entries) -> {
                    Sum time = new Sum();
                    entries.forEach(entry -> time.add(entry.time));
                    LossGroup largest = entries.stream()
                            .collect(Collectors.groupingBy(Ledger.Entry::cause, TreeMap::new, Collectors.toList()))
                            .entrySet()
                            .stream()
                            .map(some -> new LossGroup(some.getKey(), some.getValue(), focus.header, names))
                            .max(Comparator.comparingDouble(group -> group.time))
                            .orElseThrow();
                    losses.add(new Focus.Lost(
                            kind,
                            time.exact(),
                            Optional.of(largest.worst())
                                    .filter(entry -> entry.example.record.size >= 0)
                                    .map(entry -> Diagnosis.linkTo(entry, names))));
                });
        losses.sort(Comparator.comparing(Focus.Lost::time).reversed());
        return new Focus.Account(total(), books.useful.exact(), losses);
    }

    /** As in TALP, each factor is the time before its loss is added, over the time after. */
    private Focus.ThreadFactors threadFactors(Efficiencies efficiencies, double parallel) {
        double useful = efficiencies.useful().total();
        double withSerial = useful + books.ledger.timeOf(cause -> cause.loss == Loss.SERIAL_PART);
        double withImbalance = withSerial
                + books.ledger.timeOf(cause -> cause.loss == Loss.THREAD_IMBALANCE || cause.loss == Loss.TASK_SHORTAGE);
        double withScheduling = withImbalance
                + books.ledger.timeOf(cause -> cause == Cause.THREAD_LOCK || cause == Cause.THREAD_OVERHEAD);
        return new Focus.ThreadFactors(
                parallel,
                Efficiency.ratio(useful, withSerial),
                Efficiency.ratio(withSerial, withImbalance),
                Efficiency.ratio(withImbalance, withScheduling),
                Efficiency.ratio(parallel * withScheduling, useful));
    }

    private Focus.Gpus gpus(double offload, List<Focus.Work> work) {
        DoubleSummaryStatistics computing = totals.devices.stream()
                .mapToDouble(device -> (double) device.computing())
                .summaryStatistics();
        double mostActive = totals.devices.stream()
                .mapToDouble(device -> (double) device.active())
                .max()
                .orElseThrow();
        double elapsed = (double) (focus.to - focus.from);
        return new Focus.Gpus(
                totals.devices.size(),
                Efficiency.ratio(computing.getAverage(), elapsed),
                Efficiency.ratio(computing.getAverage(), computing.getMax()),
                Efficiency.ratio(computing.getMax(), mostActive),
                Efficiency.ratio(mostActive, elapsed),
                offload,
                work);
    }

    /** Joins the calls of one name, by falling time. A key is a site, above so many bits that give a file. */
    private List<Focus.Work> table(Long2ObjectMap<Books.Calls> byKey, int fileBits, LongFunction<String> nameOfSite) {
        Map<String, List<Long>> keysByName = byKey.keySet()
                .longStream()
                .boxed()
                .collect(Collectors.groupingBy(
                        key -> nameOfSite.apply(key >>> fileBits), TreeMap::new, Collectors.toList()));
        Definitions definitions = activity.vocabulary.definitions;
        int fileType = definitions.roles().typesWith(Trait.FILE_NAME)[0];
        List<Focus.Work> rows = new ArrayList<>();
        keysByName.forEach((name, keys) -> {
            Books.Calls all = new Books.Calls();
            Map<String, Double> timeByFile = new TreeMap<>();
            for (long key : keys) {
                all.add(byKey.get(key));
                long fileId = key & ((1L << fileBits) - 1);
                definitions
                        .labels()
                        .valueLabel(fileType, fileId)
                        .filter(unused -> fileId != 0)
                        .ifPresent(file ->
                                timeByFile.merge(file, byKey.get(key).time.value(), Double::sum));
            }
            List<String> files = timeByFile.keySet().stream()
                    .sorted(Comparator.comparingDouble(file -> -timeByFile.get(file)))
                    .toList();
            rows.add(new Focus.Work(
                    name,
                    all.count,
                    all.time.value(),
                    all.bytes.value(),
                    files,
                    names.linkTo((int) (keys.get(0) >>> fileBits), all.longest)));
        });
        rows.sort(Comparator.comparingDouble(work -> -work.time()));
        return rows;
    }
}
