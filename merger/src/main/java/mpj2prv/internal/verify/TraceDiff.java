package mpj2prv.internal.verify;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.PerWorker;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.TraceRecords;

/**
 * Tells whether two traces, A and B, mean the same. The windows of time whose digests differ are dealt out and
 * compared.
 */
public final class TraceDiff {
    private TraceDiff() {}

    /**
     * The traces' labels must be undecoded. With {@code sources}, functions and lines that A places outside them match
     * anything, as long as B does not join call sites that A tells apart. {@code origin} is added to the times that
     * are shown. All ranks call this together, and rank 0 gets the verdict.
     */
    public static Optional<Verdict> of(
            TraceRecords a, TraceRecords b, Optional<Sources> sources, long origin, RankContext context) {
        Definitions ofA = a.definitions();
        Definitions ofB = b.definitions();
        RecordDiff.Terms terms = new RecordDiff.Terms(
                ofA.roles(),
                new ThreadIds(ofA.header(), ofB.header()),
                new Meanings(ofA),
                new Meanings(ofB),
                new LabelDiff(ofA.labels(), ofB.labels(), ofA.roles()),
                sources,
                origin);
        RecordDiff all = compareRecords(a, b, terms, context);
        Ranks ranks = context.ranks();
        ranks.sendToRoot(all.findings, all.findings::addAll);
        ranks.sendToRoot(all.usedLabels, all.usedLabels::or);
        if (!ranks.isRoot()) {
            return Optional.empty();
        }
        terms.labels().report(all.usedLabels, all.findings);
        HeaderDiff headers = new HeaderDiff(all.findings);
        headers.compareHeaders(ofA.header(), ofB.header());
        headers.compareCommunicators(terms.ofA(), terms.ofB());
        headers.compareRows(ofA.rowNames(), ofB.rowNames());
        return Optional.of(verdict(all.findings, origin));
    }

    private static RecordDiff compareRecords(
            TraceRecords a, TraceRecords b, RecordDiff.Terms terms, RankContext context) {
        RecordDiff all = new RecordDiff(terms);
        long endOfA = a.definitions().header().endTime();
        long endOfB = b.definitions().header().endTime();
        TimeGrid grid = TimeGrid.upTo(Math.max(endOfA, endOfB));
        // Traces that end at different times are of different runs, as a rule, and then every digest would differ.
        BitSet windows = endOfA == endOfB ? differingWindows(a, b, terms, grid, all.usedLabels, context.ranks()) : null;
        if (windows != null && windows.isEmpty()) {
            return all;
        }
        // A call site without a line is judged by all its uses.
        if (windows == null || terms.bothHave(Meanings::isUnlined)) {
            windows = new BitSet();
            windows.set(0, TimeGrid.WINDOWS);
        }
        TimeWindows inA = TimeWindows.collect(a, grid, windows, terms.threads().ofA(), context);
        a.release();
        TimeWindows inB = TimeWindows.collect(b, grid, windows, terms.threads().ofB(), context);
        b.release();
        TimeWindows.share(context, inA, inB);

        PerWorker<RecordDiff> byWorker = new PerWorker<>(context.workers(), () -> new RecordDiff(terms));
        UnlinedSites unlined = new UnlinedSites();
        context.workers()
                .forEach(
                        inA.count(),
                        (worker, window) -> unlined.addAll(byWorker.of(worker).compare(window, inA, inB)));
        unlined.judge(context.ranks(), all::judgeUnlined);
        for (RecordDiff part : byWorker.all()) {
            all.findings.addAll(part.findings);
            all.usedLabels.or(part.usedLabels);
        }
        return all;
    }

    private static BitSet differingWindows(
            TraceRecords a, TraceRecords b, RecordDiff.Terms terms, TimeGrid grid, BitSet usedLabels, Ranks ranks) {
        boolean byPosition = terms.sources().isEmpty()
                && terms.bothHave(meaning -> Meanings.isUnlined(meaning) && Meanings.hasPosition(meaning));
        int[] idsOfA = terms.threads().ofA();
        int[] idsOfB = terms.threads().ofB();
        long[] balance = new long[TimeGrid.WINDOWS];
        long[] doubts = new long[TimeGrid.WINDOWS];
        for (Digests fold :
                a.dealByTask(Needs.ALL_RECORDS, () -> new Digests(terms, terms.ofA(), idsOfA, grid, byPosition))) {
            Arrays.setAll(balance, window -> balance[window] + fold.sums[window]);
            Arrays.setAll(doubts, window -> doubts[window] + fold.doubts[window]);
            usedLabels.or(fold.usedLabels);
        }
        for (Digests fold :
                b.dealByTask(Needs.ALL_RECORDS, () -> new Digests(terms, terms.ofB(), idsOfB, grid, byPosition))) {
            Arrays.setAll(balance, window -> balance[window] - fold.sums[window]);
            Arrays.setAll(doubts, window -> doubts[window] + fold.doubts[window]);
        }
        BitSet differing = new BitSet();
        for (long[] totals : List.of(ranks.reduce(balance, Long::sum), ranks.reduce(doubts, Long::sum))) {
            IntStream.range(0, totals.length)
                    .filter(window -> totals[window] != 0)
                    .forEach(differing::set);
        }
        return differing;
    }

    private static Verdict verdict(FindingLog<Aspect> findings, long origin) {
        StringBuilder text = new StringBuilder();
        StringJoiner summary = new StringJoiner(", ", "different: ", "").setEmptyValue("same");
        for (Aspect aspect : findings.topics()) {
            String name = aspect.name().toLowerCase(Locale.ROOT);
            text.append(findings.describe(aspect, name, ByteText::decode));
            summary.add(name + " " + findings.count(aspect));
        }
        OptionalLong first = Arrays.stream(TimeWindows.Kind.values())
                .map(Aspect::of)
                .filter(findings.topics()::contains)
                .mapToLong(findings::firstPlace)
                .min();
        String when = first.isPresent() ? "; first at " + (origin + first.getAsLong()) + " ns" : "";
        return new Verdict(findings.topics().isEmpty(), text + summary.toString() + when + "\n");
    }
}
