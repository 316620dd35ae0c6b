package mpj2prv.internal.verify;

import java.util.HashMap;
import java.util.Map;

/**
 * Compares call sites that have no source line. Their labels say little and differ between mergers, so what counts is
 * which events they tell apart: within one thread and type, one value of A must go with one value of B.
 */
final class UnlinedSites {
    private record Use(long thread, int type, long value) {}

    private final Map<Use, Long> partnerInB = new HashMap<>();
    private final Map<Use, Long> partnerInA = new HashMap<>();

    /** Whether B gives this event a value that it also gave to another site of A. */
    boolean joinedInB(long thread, int type, long inA, long inB) {
        return partnerInA.computeIfAbsent(new Use(thread, type, inB), unused -> inA) != inA;
    }

    boolean joinedInA(long thread, int type, long inA, long inB) {
        return partnerInB.computeIfAbsent(new Use(thread, type, inA), unused -> inB) != inB;
    }
}
