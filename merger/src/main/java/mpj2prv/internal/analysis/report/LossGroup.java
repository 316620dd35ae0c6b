package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.analysis.account.Example;
import mpj2prv.internal.analysis.account.Ledger;
import mpj2prv.internal.analysis.account.Loss;
import mpj2prv.internal.runtime.numbers.Sum;
import mpj2prv.internal.trace.Header;

/** The entries of one cause that make one finding. Every figure of a finding is a sum over them, or over the part that it names. */
final class LossGroup {
    /** A task that causes this much of the waiting at a site is its culprit. Below that, the site is the common cause. */
    private static final double DOMINANT = 0.6;

    private static final double NOISE = 0.02;

    final Cause cause;
    final List<Ledger.Entry> entries;
    final double time;

    private final Header header;
    private final SiteNames names;

    LossGroup(Cause cause, List<Ledger.Entry> entries, Header header, SiteNames names) {
        this.cause = cause;
        this.entries = entries;
        this.header = header;
        this.names = names;
        time = sum(entry -> entry.time);
    }

    double sum(Function<Ledger.Entry, Sum> field) {
        Sum sum = new Sum();
        entries.forEach(entry -> sum.add(field.apply(entry)));
        return sum.value();
    }

    long count() {
        return entries.stream().mapToLong(entry -> entry.count).sum();
    }

    /** For a late task that is the task, and else the thread. */
    int culpritOf(Ledger.Entry entry) {
        return cause.isLateTask() ? header.taskOf(entry.key.culprit()) : entry.key.culprit();
    }

    private String siteNameOf(Ledger.Entry entry) {
        return cause == Cause.OTHER_STATE ? String.valueOf(entry.key.site()) : names.full(entry.key.site());
    }

    /** By falling time. */
    List<LossGroup> byCulprit() {
        return splitBy(this::culpritOf);
    }

    List<LossGroup> bySite() {
        return splitBy(this::siteNameOf);
    }

    private <K extends Comparable<K>> List<LossGroup> splitBy(Function<Ledger.Entry, K> key) {
        return entries.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList())).values().stream()
                .map(this::of)
                .sorted(Comparator.comparingDouble(group -> -group.time))
                .toList();
    }

    private LossGroup of(List<Ledger.Entry> some) {
        return new LossGroup(cause, some, header, names);
    }

    /** Without the sites and culprits that are only noise beside the largest. */
    LossGroup trimmed() {
        LossGroup kept = cause == Cause.PIPELINE || cause.loss == Loss.UNEXPLAINED ? this : withoutNoise(bySite());
        return kept.withoutNoise(kept.byCulprit());
    }

    private LossGroup withoutNoise(List<LossGroup> parts) {
        double least = NOISE * parts.get(0).time;
        LossGroup kept = of(parts.stream()
                .filter(part -> part.time >= least)
                .flatMap(part -> part.entries.stream())
                .toList());
        return kept.time >= (1 - NOISE) * time ? kept : this;
    }

    /** The entry with the worst case. */
    Ledger.Entry worst() {
        Example worst = new Example();
        entries.forEach(entry -> worst.offer(entry.example));
        return entries.stream()
                .filter(entry -> entry.example.record.size == worst.record.size
                        && entry.example.record.thread == worst.record.thread
                        && entry.example.record.from == worst.record.from)
                .min(Comparator.comparing((Ledger.Entry entry) -> entry.example.loser)
                        .thenComparing(this::siteNameOf))
                .orElseThrow();
    }

    /**
     * Divides the entries at the level that explains them. What one task causes wherever it is the culprit makes one group, so one late
     * task at twelve lines is one finding. The rest is grouped by site. Groups that cost less than {@code least} are then joined, since
     * many small losses of one cause add up to a large one.
     */
    List<LossGroup> divide(double least) {
        // A lock's site is only the function around it, so one lock may appear both with a name and without.
        boolean isOneCause = cause == Cause.PIPELINE
                || cause == Cause.TRANSFER
                || (cause.loss == Loss.UNEXPLAINED && cause != Cause.OTHER_STATE)
                || (cause == Cause.THREAD_LOCK && entries.stream().anyMatch(entry -> !names.isNamed(entry.key.site())));
        if (isOneCause) {
            return List.of(this);
        }
        Map<Integer, List<Ledger.Entry>> byTask = new TreeMap<>();
        List<LossGroup> groups = new ArrayList<>();
        for (LossGroup site : bySite()) {
            List<Ledger.Entry> shared = new ArrayList<>();
            double left = site.time;
            for (LossGroup culprit : cause.isLateTask() ? site.byCulprit() : List.of(site)) {
                if (cause.isLateTask() && shared.isEmpty() && culprit.time >= DOMINANT * left) {
                    byTask.computeIfAbsent(culpritOf(culprit.entries.get(0)), unused -> new ArrayList<>())
                            .addAll(culprit.entries);
                    left -= culprit.time;
                } else {
                    shared.addAll(culprit.entries);
                }
            }
            groups.add(of(shared));
        }
        byTask.values().forEach(own -> groups.add(of(own)));
        LossGroup small = of(groups.stream()
                .filter(group -> group.time < least)
                .flatMap(group -> group.entries.stream())
                .toList());
        return Stream.concat(groups.stream().filter(group -> group.time >= least), Stream.of(small))
                .filter(group -> group.time > 0)
                .toList();
    }
}
