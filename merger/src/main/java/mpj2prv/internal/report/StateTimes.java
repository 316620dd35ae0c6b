package mpj2prv.internal.report;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Comparator;
import java.util.List;
import mpj2prv.internal.base.State;
import mpj2prv.internal.paraver.Labels;

/** Time per state, and each thread's useful time. */
final class StateTimes {
    private final Scope scope;
    private final Int2DoubleOpenHashMap byState = new Int2DoubleOpenHashMap();
    private final double[] useful;
    private final double[] inOtherActiveStates;

    StateTimes(Scope scope) {
        this.scope = scope;
        useful = new double[scope.header.threads()];
        inOtherActiveStates = new double[scope.header.threads()];
    }

    void add(int thread, long begin, long end, int state) {
        double time = (double) scope.overlap(begin, end);
        byState.addTo(state, time);
        if (state == State.RUNNING.number()) {
            useful[thread] += time;
        } else if (state != State.IDLE.number() && state != State.NOT_CREATED.number()) {
            inOtherActiveStates[thread] += time;
        }
    }

    double activeTime(int thread) {
        return useful[thread] + inOtherActiveStates[thread];
    }

    Report.Useful useful() {
        int[] threads = scope.threads();
        double total = 0;
        int most = threads[0];
        int least = threads[0];
        for (int thread : threads) {
            total += useful[thread];
            most = useful[thread] > useful[most] ? thread : most;
            least = useful[thread] < useful[least] ? thread : least;
        }
        return new Report.Useful(
                total, useful[most], scope.header.threadName(most), useful[least], scope.header.threadName(least));
    }

    /** Time that no state record covers is idle, as in Paraver. */
    List<Report.StateTime> table(Labels labels, double threadTime) {
        double covered = byState.values().doubleStream().sum();
        byState.addTo(State.IDLE.number(), Math.max(0, threadTime - covered));
        return byState.keySet()
                .intStream()
                .sorted()
                .mapToObj(state -> new Report.StateTime(state, labels.stateName(state), byState.get(state)))
                .filter(row -> row.time() > 0)
                .sorted(Comparator.comparingDouble(Report.StateTime::time).reversed())
                .toList();
    }
}
