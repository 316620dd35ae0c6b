package mpj2prv.internal.verify;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import mpj2prv.internal.runtime.base.ByteText;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.PerWorker;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.MergedTrace;
import mpj2prv.internal.trace.TimeWindows;

/** Tells whether two traces, A and B, mean the same. Both are dealt out by time, and compared window by window. */
public final class TraceDiff {
    private TraceDiff() {}

    /**
     * The traces' labels must be undecoded. With {@code sources}, functions and lines that A places outside them match
     * anything, as long as B does not join call sites that A tells apart. {@code origin} is added to the times that
     * are shown. All ranks call this together, and rank 0 gets the verdict.
     */
    public static Optional<Verdict> of(
            MergedTrace a, MergedTrace b, Optional<Sources> sources, long origin, RankContext context) {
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
        all.findings.gather(ranks);
        for (Unpacker in : ranks.gather(new Packer().putLongs(all.usedLabels.toLongArray()))) {
            all.usedLabels.or(BitSet.valueOf(in.getLongs()));
        }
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
            MergedTrace a, MergedTrace b, RecordDiff.Terms terms, RankContext context) {
        long end = Math.max(
                a.definitions().header().endTime(), b.definitions().header().endTime());
        TimeWindows inA = TimeWindows.collect(a, end, terms.threads().ofA(), context);
        a.release();
        TimeWindows inB = TimeWindows.collect(b, end, terms.threads().ofB(), context);
        b.release();
        TimeWindows.share(context, inA, inB);

        PerWorker<RecordDiff> byWorker = new PerWorker<>(context.workers(), () -> new RecordDiff(terms));
        UnlinedSites unlined = new UnlinedSites();
        context.workers()
                .forEach(
                        inA.count(),
                        (worker, window) -> unlined.addAll(byWorker.of(worker).compare(window, inA, inB)));
        RecordDiff all = new RecordDiff(terms);
        unlined.judge(context.ranks(), all::judgeUnlined);
        for (RecordDiff part : byWorker.all()) {
            all.findings.addAll(part.findings);
            all.usedLabels.or(part.usedLabels);
        }
        return all;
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
