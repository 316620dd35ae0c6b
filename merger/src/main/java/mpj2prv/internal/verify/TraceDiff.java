package mpj2prv.internal.verify;

import static mpj2prv.internal.verify.SortedRecords.CPU;
import static mpj2prv.internal.verify.SortedRecords.END;
import static mpj2prv.internal.verify.SortedRecords.LOGICAL_RECEIVE;
import static mpj2prv.internal.verify.SortedRecords.PHYSICAL_RECEIVE;
import static mpj2prv.internal.verify.SortedRecords.PHYSICAL_SEND;
import static mpj2prv.internal.verify.SortedRecords.RECEIVER;
import static mpj2prv.internal.verify.SortedRecords.RECEIVER_CPU;
import static mpj2prv.internal.verify.SortedRecords.SIZE;
import static mpj2prv.internal.verify.SortedRecords.STATE;
import static mpj2prv.internal.verify.SortedRecords.TAG;
import static mpj2prv.internal.verify.SortedRecords.THREAD;
import static mpj2prv.internal.verify.SortedRecords.TIME;
import static mpj2prv.internal.verify.SortedRecords.TYPE;
import static mpj2prv.internal.verify.SortedRecords.VALUE;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.runtime.base.Budget;
import mpj2prv.internal.runtime.base.ByteText;
import mpj2prv.internal.runtime.base.Workers;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Roles;

/**
 * Tells whether two traces, A and B, mean the same. Both are sorted in bounded memory and then walked side by side, so
 * differences are found in the order of time.
 */
public final class TraceDiff {
    /** More would not fit the caches, and sort no faster. */
    private static final int MAX_SORTER_BYTES = 24 << 20;

    private final FindingLog<Aspect> findings = new FindingLog<>(ByteText::decode);
    private final UnlinedSites unlined = new UnlinedSites();
    private final Optional<Sources> sources;
    private final Roles roles;
    private final ThreadIds threads;
    private final Meanings meaningsOfA;
    private final Meanings meaningsOfB;
    private final LabelDiff labels;
    private long firstDifference = Long.MAX_VALUE;

    private TraceDiff(TraceFile a, TraceFile b, Optional<Sources> sources) {
        this.sources = sources;
        roles = a.definitions().roles();
        threads = new ThreadIds(a.header(), b.header());
        meaningsOfA = new Meanings(a);
        meaningsOfB = new Meanings(b);
        labels = new LabelDiff(a.labels(), b.labels(), roles, findings);
    }

    /**
     * The traces must be opened undecoded. With {@code sources}, functions and lines that A places outside them match
     * anything, as long as B does not join call sites that A tells apart.
     */
    public static Verdict of(TraceFile a, TraceFile b, Optional<Sources> sources, Budget budget, Path spillFolder) {
        TraceDiff diff = new TraceDiff(a, b, sources);
        HeaderDiff headers = new HeaderDiff(diff.findings);
        headers.compareHeaders(a.header(), b.header());
        headers.compareCommunicators(diff.meaningsOfA, diff.meaningsOfB);
        headers.compareRows(a.rowNames(), b.rowNames());
        try (BlockStore store = new BlockStore(budget.storeBytes(), spillFolder);
                Workers workers = new Workers(budget.threads())) {
            int memory = (int) Math.min(MAX_SORTER_BYTES, budget.workingBytes() / 2);
            SortedRecords inA = new SortedRecords(diff.threads.ofA(), store, memory);
            SortedRecords inB = new SortedRecords(diff.threads.ofB(), store, memory);
            int readers = Math.max(1, budget.threads() / 2);
            workers.forEach(2, (worker, side) -> (side == 0 ? a : b).read(readers, (side == 0 ? inA : inB)::visit));
            for (Aspect kind : List.of(Aspect.STATES, Aspect.EVENTS, Aspect.MESSAGES)) {
                diff.walk(kind, inA.table(kind), inB.table(kind));
            }
        }
        return diff.verdict();
    }

    private void walk(Aspect kind, SortedRecords.Table tableOfA, SortedRecords.Table tableOfB) {
        Tuples rowsOfA = tableOfA.sorted();
        Tuples rowsOfB = tableOfB.sorted();
        int keys = tableOfA.keys;
        long[] a = rowsOfA.next();
        long[] b = rowsOfB.next();
        while (a != null || b != null) {
            int order = a == null ? 1 : b == null ? -1 : Arrays.compare(a, 0, keys, b, 0, keys);
            if (order != 0) {
                onlyIn(order < 0 ? "A" : "B", kind, order < 0 ? a : b);
            } else if (kind == Aspect.EVENTS) {
                compareValues(a, b);
            }
            if (order <= 0) {
                useLabels(kind, a);
                a = rowsOfA.next();
            }
            if (order >= 0) {
                b = rowsOfB.next();
            }
        }
    }

    private void useLabels(Aspect kind, long[] row) {
        if (kind == Aspect.STATES) {
            labels.useState((int) row[STATE]);
        } else if (kind == Aspect.EVENTS) {
            labels.useEvent((int) row[TYPE], row[VALUE]);
        }
    }

    private void compareValues(long[] a, long[] b) {
        int application = threads.application(a[THREAD]);
        int type = (int) a[TYPE];
        String inA = meaningsOfA.of(application, type, a[VALUE]);
        String inB = meaningsOfB.of(application, type, b[VALUE]);
        if (Meanings.isUnlined(inA) && Meanings.isUnlined(inB)) {
            compareUnlined(a, inA, b, inB);
            return;
        }
        boolean same = inA == null
                ? inB == null && a[VALUE] == b[VALUE]
                : inA.equals(inB)
                        || (sources.isPresent()
                                && sources.get().lack(roles.of(type).holds(), inA));
        if (!same) {
            differs(
                    Aspect.EVENTS,
                    a,
                    () -> place(a) + ", type " + type + ": " + value(inA, a) + " in A, line " + line(a) + "; "
                            + value(inB, b) + " in B, line " + line(b));
        }
    }

    private void compareUnlined(long[] a, String inA, long[] b, String inB) {
        int type = (int) a[TYPE];
        boolean joinedInB = unlined.joinedInB(a[THREAD], type, a[VALUE], b[VALUE]);
        boolean joinedInA = unlined.joinedInA(a[THREAD], type, a[VALUE], b[VALUE]) && sources.isEmpty();
        boolean moved = sources.isEmpty() && Meanings.hasPosition(inA) && Meanings.hasPosition(inB) && !inA.equals(inB);
        if (joinedInA || joinedInB || moved) {
            String how = moved
                    ? value(inA, a) + " in A, " + value(inB, b) + " in B"
                    : "call sites that " + (joinedInB ? "A" : "B") + " tells apart are one in "
                            + (joinedInB ? "B" : "A");
            differs(
                    Aspect.EVENTS,
                    a,
                    () -> place(a) + ", type " + type + ": " + how + "; lines " + line(a) + " and " + line(b));
        }
    }

    private void onlyIn(String side, Aspect kind, long[] row) {
        differs(kind, row, () -> place(row) + ", " + content(kind, row) + ": only in " + side + ", line " + line(row));
    }

    private void differs(Aspect kind, long[] row, Supplier<String> words) {
        firstDifference = Math.min(firstDifference, row[TIME]);
        findings.add(kind, words);
    }

    private String place(long[] row) {
        return "at " + row[TIME] + " on " + thread(row[THREAD], row[CPU]);
    }

    private String thread(long id, long cpu) {
        return threads.name(id) + " (CPU " + cpu + ")";
    }

    private String content(Aspect kind, long[] row) {
        return switch (kind) {
            case STATES -> "state " + row[STATE] + " until " + row[END];
            case EVENTS -> "type " + row[TYPE] + " with value " + value(null, row);
            default ->
                row[SIZE] + " bytes with tag " + row[TAG] + " to " + thread(row[RECEIVER], row[RECEIVER_CPU])
                        + ", sent " + row[PHYSICAL_SEND] + ", posted " + row[LOGICAL_RECEIVE] + ", received "
                        + row[PHYSICAL_RECEIVE];
        };
    }

    private static String value(String meaning, long[] row) {
        return meaning == null ? Long.toUnsignedString(row[VALUE]) : '"' + meaning + '"';
    }

    private static long line(long[] row) {
        return row[row.length - 1];
    }

    private Verdict verdict() {
        StringBuilder text = new StringBuilder();
        StringJoiner summary = new StringJoiner(", ", "different: ", "").setEmptyValue("same");
        for (Aspect aspect : findings.topics()) {
            String name = aspect.name().toLowerCase(Locale.ROOT);
            text.append(findings.describe(aspect, name));
            summary.add(name + " " + findings.count(aspect));
        }
        String first = firstDifference == Long.MAX_VALUE ? "" : "; first at " + firstDifference + " ns";
        return new Verdict(findings.topics().isEmpty(), text + summary.toString() + first + "\n");
    }
}
