package mpj2prv.internal.report;

import java.util.Optional;
import mpj2prv.internal.base.Budget;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Units;
import mpj2prv.internal.paraver.Records;
import mpj2prv.internal.paraver.Trace;
import mpj2prv.internal.store.BlockStore;

/** Hands each record to the tallies that it concerns, and joins their results. */
final class Analysis {
    /** More would not fit the caches, and sort no faster. */
    private static final int MAX_TABLE_BYTES = 8 << 20;

    private final Trace trace;
    private final Scope scope;
    private final Budget budget;
    private final StateTimes states;
    private final UsefulCounters counters;
    private final Waits waits;
    private final MpiCalls calls;
    private final Traffic traffic;
    private long latest;

    Analysis(Trace trace, Scope scope, BlockStore store, Budget budget) {
        this.trace = trace;
        this.scope = scope;
        this.budget = budget;
        int tableBytes = (int) Math.min(MAX_TABLE_BYTES, budget.workingBytes() / 4);
        states = new StateTimes(scope);
        counters = new UsefulCounters(scope, trace.labels());
        waits = new Waits(scope, store, tableBytes);
        calls = new MpiCalls(scope, waits);
        traffic = new Traffic(scope, store, tableBytes);
        latest = trace.header().endTime();
    }

    void visit(Records records) {
        while (records.next()) {
            latest = Math.max(latest, records.kind() == Records.STATE ? records.end() : records.time());
            if (!scope.hasThread(records.thread())) {
                continue;
            }
            if (records.kind() == Records.STATE) {
                states.add(records.thread(), records.time(), records.end(), records.state());
                counters.state(records.thread(), records.time(), records.end(), records.state());
            } else if (records.kind() == Records.EVENTS) {
                visitEvents(records);
            } else if (scope.hasThread(records.receiver())) {
                traffic.add(records);
                waits.message(records);
            }
        }
    }

    private void visitEvents(Records records) {
        for (int event = 0; event < records.events(); event++) {
            int type = records.type(event);
            if (MpiCalls.isCall(type)) {
                calls.event(records.thread(), records.time(), type, records.value(event));
            } else {
                counters.event(records.thread(), records.time(), type, records.value(event));
            }
        }
    }

    Report finish(String name) {
        long to = Math.min(scope.to, latest);
        if (scope.from > 0 && scope.from >= to) {
            throw Failure.in(name, "the trace ends at " + Units.time(latest), "give an earlier -from");
        }
        calls.closeAll(latest);
        waits.finish(budget.threads());
        double elapsed = (double) (to - scope.from);
        int tasks = scope.tasks().length;
        int threads = scope.threads().length;
        Report.Useful useful = states.useful();
        Efficiency efficiency = Efficiency.of(useful.total() / threads, useful.most(), elapsed);
        Optional<Report.Factors> factors = Optional.empty();
        if (tasks > 1 && threads > tasks) {
            Efficiency mpi = mpiEfficiency(threads, elapsed);
            factors = Optional.of(new Report.Factors(mpi, efficiency.without(mpi)));
        }
        return new Report(
                name,
                scope.from,
                to,
                tasks,
                threads,
                useful,
                efficiency,
                factors,
                counters.sums(),
                states.table(trace.labels(), elapsed * threads),
                calls.table(trace.labels()),
                waits.lateSenders(),
                waits.lateReceivers(),
                traffic.summary());
    }

    /** Seen from MPI, a task is useful whenever its first thread is active and not in an MPI call. */
    private Efficiency mpiEfficiency(int threads, double elapsed) {
        double total = 0;
        double most = 0;
        for (int task : scope.tasks()) {
            int first = scope.header.firstThreadOf(task);
            double outside = Math.max(0, states.activeTime(first) - calls.timeInside(first));
            total += outside * scope.header.threadsOf(task);
            most = Math.max(most, outside);
        }
        return Efficiency.of(total / threads, most, elapsed);
    }
}
