package mpj2prv.internal.verify;

import static mpj2prv.internal.verify.TimeWindows.CPU;
import static mpj2prv.internal.verify.TimeWindows.LENGTH;
import static mpj2prv.internal.verify.TimeWindows.STATE;
import static mpj2prv.internal.verify.TimeWindows.THREAD;
import static mpj2prv.internal.verify.TimeWindows.TIME;
import static mpj2prv.internal.verify.TimeWindows.TYPE;
import static mpj2prv.internal.verify.TimeWindows.VALUE;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.Predicate;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.verify.TimeWindows.Kind;

/** Walks the records of two traces side by side, one window at a time. Each worker has its own. */
final class RecordDiff {
    /** What all workers go by, and none changes. {@code origin} is the time that the records count from. */
    record Terms(
            Roles roles,
            ThreadIds threads,
            Meanings ofA,
            Meanings ofB,
            LabelDiff labels,
            Optional<Sources> sources,
            long origin) {
        boolean bothHave(Predicate<String> meaning) {
            return ofA.hasAny(meaning) && ofB.hasAny(meaning);
        }
    }

    final FindingLog<Aspect> findings = new FindingLog<>(Aspect.class);
    final BitSet usedLabels = new BitSet();
    private final Terms terms;
    private UnlinedSites unlined = new UnlinedSites();
    private long turn;

    RecordDiff(Terms terms) {
        this.terms = terms;
    }

    /** Returns the call sites that can be judged only with those of all other windows. */
    UnlinedSites compare(int window, TimeWindows a, TimeWindows b) {
        unlined = new UnlinedSites();
        for (Kind kind : Kind.values()) {
            walk(kind, a.tuples(window, kind), b.tuples(window, kind));
            a.release(window, kind);
            b.release(window, kind);
        }
        return unlined;
    }

    private void walk(Kind kind, Tuples ofA, Tuples ofB) {
        int keys = kind.keys();
        long[] a = ofA.next();
        long[] b = ofB.next();
        while (a != null || b != null) {
            int order = a == null ? 1 : b == null ? -1 : order(a, b, keys);
            if (order != 0) {
                onlyIn(order < 0 ? "A" : "B", kind, order < 0 ? a : b);
            } else if (kind == Kind.EVENTS) {
                compareValues(a, b);
            }
            if (order <= 0) {
                useLabels(kind, a);
                a = ofA.next();
            }
            if (order >= 0) {
                b = ofB.next();
            }
        }
    }

    /** On so few columns, this is faster than {@code Arrays.compare}. */
    private static int order(long[] a, long[] b, int keys) {
        for (int column = 0; column < keys; column++) {
            if (a[column] != b[column]) {
                return Long.compare(a[column], b[column]);
            }
        }
        return 0;
    }

    private void useLabels(Kind kind, long[] tuple) {
        if (kind == Kind.STATES) {
            terms.labels.useState((int) tuple[STATE], usedLabels);
        } else if (kind == Kind.EVENTS) {
            terms.labels.useEvent((int) tuple[TYPE], tuple[VALUE], usedLabels);
        }
    }

    private String meaning(Meanings meanings, Reference holds, long[] event) {
        return holds == Reference.NONE
                ? null
                : meanings.of(terms.threads.application(event[THREAD]), (int) event[TYPE], holds, event[VALUE]);
    }

    private void compareValues(long[] a, long[] b) {
        Reference holds = terms.roles.of((int) a[TYPE]).holds();
        String inA = meaning(terms.ofA, holds, a);
        String inB = meaning(terms.ofB, holds, b);
        if (Meanings.isUnlined(inA) && Meanings.isUnlined(inB)) {
            unlined.note(a, b);
            return;
        }
        boolean same = inA == null
                ? inB == null && a[VALUE] == b[VALUE]
                : inA.equals(inB)
                        || (terms.sources.isPresent() && terms.sources.get().lack(holds, inA));
        if (!same) {
            findings.add(
                    Aspect.EVENTS,
                    a[TIME],
                    turn++,
                    1,
                    () -> place(a) + ", type " + a[TYPE] + ": " + value(inA, a) + " in A" + line(a) + "; "
                            + value(inB, b) + " in B" + line(b));
        }
    }

    /** Is an {@link UnlinedSites.Judge}. */
    void judgeUnlined(long[] a, long[] b, long count, boolean joinedInA, boolean joinedInB) {
        String inA = meaning(terms.ofA, Reference.LINE, a);
        String inB = meaning(terms.ofB, Reference.LINE, b);
        boolean exact = terms.sources.isEmpty();
        boolean moved = exact && Meanings.hasPosition(inA) && Meanings.hasPosition(inB) && !inA.equals(inB);
        if ((joinedInA && exact) || joinedInB || moved) {
            String how = moved
                    ? value(inA, a) + " in A, " + value(inB, b) + " in B"
                    : "call sites that " + (joinedInB ? "A" : "B") + " tells apart are one in "
                            + (joinedInB ? "B" : "A");
            String lines = lineOf(a) > 0 && lineOf(b) > 0 ? "; lines " + lineOf(a) + " and " + lineOf(b) : "";
            // At one time, these follow all other differences.
            long tie = Long.MAX_VALUE / 2 + a[THREAD];
            findings.add(Aspect.EVENTS, a[TIME], tie, count, () -> place(a) + ", type " + a[TYPE] + ": " + how + lines);
        }
    }

    private void onlyIn(String side, Kind kind, long[] tuple) {
        findings.add(
                Aspect.of(kind),
                tuple[TIME],
                turn++,
                1,
                () -> place(tuple) + ", " + content(kind, tuple) + ": only in " + side + line(tuple));
    }

    private long time(long[] tuple, int column) {
        return terms.origin + tuple[column];
    }

    private String place(long[] tuple) {
        return "at " + time(tuple, TIME) + " on " + thread(tuple[THREAD], tuple[CPU]);
    }

    private String thread(long id, long cpu) {
        return terms.threads.name(id) + " (CPU " + cpu + ")";
    }

    private String content(Kind kind, long[] tuple) {
        return switch (kind) {
            case STATES -> "state " + tuple[STATE] + " until " + (time(tuple, TIME) + tuple[LENGTH]);
            case EVENTS -> "type " + tuple[TYPE] + " with value " + value(null, tuple);
            case MESSAGES ->
                tuple[RecordBatch.SIZE] + " bytes with tag " + tuple[RecordBatch.TAG] + " to "
                        + thread(tuple[RecordBatch.RECEIVER], tuple[RecordBatch.RECEIVER_CPU])
                        + ", sent " + time(tuple, RecordBatch.PHYSICAL_SEND)
                        + ", posted " + time(tuple, RecordBatch.LOGICAL_RECEIVE)
                        + ", received " + time(tuple, RecordBatch.PHYSICAL_RECEIVE);
        };
    }

    private static String value(String meaning, long[] tuple) {
        return meaning == null ? Long.toUnsignedString(tuple[VALUE]) : '"' + meaning + '"';
    }

    private static long lineOf(long[] tuple) {
        return tuple[tuple.length - 1];
    }

    private static String line(long[] tuple) {
        return lineOf(tuple) > 0 ? ", line " + lineOf(tuple) : "";
    }
}
