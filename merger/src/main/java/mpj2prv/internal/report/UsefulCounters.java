package mpj2prv.internal.report;

import java.util.Arrays;
import java.util.Set;
import mpj2prv.internal.base.State;
import mpj2prv.internal.paraver.Labels;

/**
 * Sums instructions and cycles over useful time. A reading counts what happened since the one before, so it is useful
 * if it lies inside or at the end of a Running state. Only moments with both counters count, which keeps the IPC
 * right when counter sets rotate.
 */
final class UsefulCounters {
    private static final int PAPI_TOT_INS = 42_000_050;
    private static final int PAPI_TOT_CYC = 42_000_059;

    /** One thread's last two Running states, since the next may be listed before the reading, and its last reading. */
    private static final class Latest {
        long begin;
        long end;
        long earlierBegin;
        long earlierEnd;
        long readAt = -1;
        long instructions;
        long cycles;

        boolean ranUntil(long time) {
            return (begin < time && time <= end) || (earlierBegin < time && time <= earlierEnd);
        }
    }

    private final Scope scope;
    private final int instructionType;
    private final int cycleType;
    private final Latest[] threads;
    private double instructions;
    private double cycles;

    UsefulCounters(Scope scope, Labels labels) {
        this.scope = scope;
        instructionType = type(labels, PAPI_TOT_INS, Set.of("perf::INSTRUCTIONS"));
        cycleType = type(labels, PAPI_TOT_CYC, Set.of("perf::CYCLES", "perf::CPU-CYCLES"));
        threads = new Latest[scope.header.threads()];
        Arrays.setAll(threads, unused -> new Latest());
    }

    /** PAPI's preset has a fixed number; Linux's own counter is known only by its name. */
    private static int type(Labels labels, int preset, Set<String> nativeNames) {
        return labels.types()
                .keySet()
                .intStream()
                .filter(type -> type == preset
                        || nativeNames.contains(labels.types().get(type).label().split(" ", 2)[0]))
                .findFirst()
                .orElse(preset);
    }

    void state(int thread, long begin, long end, int state) {
        if (state == State.RUNNING.number() && begin < end) {
            Latest latest = threads[thread];
            latest.earlierBegin = latest.begin;
            latest.earlierEnd = latest.end;
            latest.begin = begin;
            latest.end = end;
        }
    }

    void event(int thread, long time, int type, long value) {
        // The reading is about the time just before it.
        if ((type != instructionType && type != cycleType) || !scope.hasTime(time - 1)) {
            return;
        }
        Latest latest = threads[thread];
        if (latest.readAt != time) {
            latest.readAt = time;
            latest.instructions = -1;
            latest.cycles = -1;
        } else if (latest.instructions >= 0 && latest.cycles >= 0) {
            return; // A second reading at one time follows an interval of no length.
        }
        if (type == instructionType) {
            latest.instructions = value;
        } else {
            latest.cycles = value;
        }
        if (latest.instructions >= 0 && latest.cycles >= 0 && latest.ranUntil(time)) {
            instructions += (double) latest.instructions;
            cycles += (double) latest.cycles;
        }
    }

    Report.Counters sums() {
        return new Report.Counters(instructions, cycles);
    }
}
