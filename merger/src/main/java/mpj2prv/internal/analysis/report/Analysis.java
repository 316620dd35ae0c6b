package mpj2prv.internal.analysis.report;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Units;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.MergedTrace;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.State;

/** Sums a trace up: each rank folds its tasks, and rank 0 adds the folds' figures together. */
public final class Analysis {
    /** More would not fit the caches, and sort no faster. */
    private static final int MAX_TABLE_BYTES = 8 << 20;

    private final Definitions definitions;
    private final Scope scope;
    private final RankContext context;
    private final int[] callTypes;
    /** Each is made and changed by the one fold that has the thread. */
    private final ThreadProgress[] threads;

    // On rank 0, by thread.
    private double[] useful;
    private double[] outsideMpi;

    private Analysis(Definitions definitions, Scope scope, RankContext context) {
        this.definitions = definitions;
        this.scope = scope;
        this.context = context;
        callTypes = definitions.roles().typesOf(Role.MPI_CALL);
        threads = new ThreadProgress[scope.header.threads()];
    }

    /** Returns the report on rank 0. {@code name} is what the user calls the trace. All ranks call this together. */
    public static Optional<Report> run(MergedTrace trace, String name, Scope scope, RankContext context) {
        Analysis analysis = new Analysis(trace.definitions(), scope, context);
        IntSet types = new IntOpenHashSet(analysis.callTypes);
        for (Roles.KnownCounter counter : Roles.KnownCounter.values()) {
            types.add(counter.typeIn(trace.definitions().labels()));
        }
        List<Fold> folds = trace.dealByTask(new Needs(types::contains, true), () -> analysis.new Fold());
        long latest = context.ranks()
                .max(folds.stream().mapToLong(fold -> fold.latest).reduce(scope.header.endTime(), Math::max));
        long to = Math.min(scope.to, latest);
        if (scope.from > 0 && scope.from >= to) {
            throw Failure.in(name, "the trace ends at " + Units.time(latest), "give an earlier -from");
        }
        folds.forEach(fold -> fold.own.forEach(thread -> fold.calls.closeAll(thread, latest)));
        context.workers()
                .forEach(
                        2 * folds.size(),
                        (worker, index) -> folds.get(index / 2).waits.join(index % 2 == 0));
        Packer out = new Packer();
        folds.forEach(fold -> fold.pack(out));
        List<Unpacker> all = context.ranks().gather(out);
        return all.isEmpty() ? Optional.empty() : Optional.of(analysis.report(analysis.join(all), name, to));
    }

    /** Hands each record to the tallies that it concerns. */
    private final class Fold implements Consumer<Records> {
        final int tableBytes = Math.min(MAX_TABLE_BYTES, context.budget().bytesPerWorker() / 4);
        final Figures figures = new Figures(callTypes.length);
        final List<ThreadProgress> own = new ArrayList<>();
        final UsefulCounters counters = new UsefulCounters(scope, definitions.labels(), figures);
        final Waits waits = new Waits(scope, context.store(), tableBytes, figures);
        final MpiCalls calls = new MpiCalls(scope, callTypes, definitions.roles(), waits, figures);
        final Traffic traffic = new Traffic(scope, context.store(), tableBytes, figures);
        long latest;

        @Override
        public void accept(Records records) {
            long end = latest;
            while (records.next()) {
                end = Math.max(end, records.kind() == Records.STATE ? records.end() : records.time());
                if (!scope.hasThread(records.thread())) {
                    continue;
                }
                if (records.kind() == Records.STATE) {
                    state(progressOf(records.thread()), records.time(), records.end(), records.state());
                } else if (records.kind() == Records.EVENTS) {
                    events(progressOf(records.thread()), records);
                } else if (scope.hasThread(records.receiver())) {
                    traffic.add(records);
                    waits.message(records);
                }
            }
            latest = end;
        }

        private ThreadProgress progressOf(int thread) {
            if (threads[thread] == null) {
                threads[thread] = new ThreadProgress(thread, callTypes.length);
                own.add(threads[thread]);
            }
            return threads[thread];
        }

        private void state(ThreadProgress thread, long begin, long end, int state) {
            long time = scope.overlap(begin, end);
            figures.states.of(state).add(time);
            if (state == State.RUNNING.number()) {
                thread.useful.add(time);
                thread.counters.noteRunning(begin, end);
            }
            if (state != State.IDLE.number() && state != State.NOT_CREATED.number()) {
                thread.active.add(time);
            }
        }

        private void events(ThreadProgress thread, Records records) {
            for (int event = 0; event < records.events(); event++) {
                int type = records.type(event);
                if (!calls.event(thread, records.time(), type, records.value(event))) {
                    counters.event(thread.counters, records.time(), type, records.value(event));
                }
            }
        }

        void pack(Packer out) {
            traffic.finish();
            figures.pack(out);
            out.putInt(own.size());
            for (ThreadProgress thread : own) {
                out.putInt(thread.thread).putLong(Double.doubleToLongBits(thread.useful.value()));
                out.putLong(Double.doubleToLongBits(Math.max(0, thread.active.value() - thread.inMpi.value())));
            }
        }
    }

    private Figures join(List<Unpacker> ranks) {
        Figures figures = new Figures(callTypes.length);
        useful = new double[threads.length];
        outsideMpi = new double[threads.length];
        for (Unpacker in : ranks) {
            while (in.hasMore()) {
                figures.addPacked(in);
                for (int left = in.getInt(); left > 0; left--) {
                    int thread = in.getInt();
                    useful[thread] = Double.longBitsToDouble(in.getLong());
                    outsideMpi[thread] = Double.longBitsToDouble(in.getLong());
                }
            }
        }
        return figures;
    }

    private Report report(Figures figures, String name, long to) {
        double elapsed = (double) (to - scope.from);
        int tasks = scope.tasks().length;
        int threadCount = scope.threads().length;
        Report.Useful usefulTime = usefulTime();
        Efficiency efficiency = Efficiency.of(usefulTime.total() / threadCount, usefulTime.most(), elapsed);
        Optional<Report.Factors> factors = Optional.empty();
        if (tasks > 1 && threadCount > tasks) {
            Efficiency mpi = mpiEfficiency(threadCount, elapsed);
            factors = Optional.of(new Report.Factors(mpi, efficiency.without(mpi)));
        }
        return new Report(
                name,
                scope.from,
                to,
                tasks,
                threadCount,
                usefulTime,
                efficiency,
                factors,
                new Report.Counters(figures.instructions.value(), figures.cycles.value()),
                figures.stateTable(definitions.labels(), elapsed * threadCount),
                figures.callTable(definitions.labels(), callTypes),
                Figures.lateness(figures.lateSenders, scope.header),
                Figures.lateness(figures.lateReceivers, scope.header),
                figures.messages(scope.header));
    }

    private Report.Useful usefulTime() {
        int[] chosen = scope.threads();
        double total = 0;
        int most = chosen[0];
        int least = chosen[0];
        for (int thread : chosen) {
            total += useful[thread];
            most = useful[thread] > useful[most] ? thread : most;
            least = useful[thread] < useful[least] ? thread : least;
        }
        return new Report.Useful(
                total, useful[most], scope.header.threadName(most), useful[least], scope.header.threadName(least));
    }

    /** Seen from MPI, a task is useful whenever its first thread is active and not in an MPI call. */
    private Efficiency mpiEfficiency(int threadCount, double elapsed) {
        double total = 0;
        double most = 0;
        for (int task : scope.tasks()) {
            double outside = outsideMpi[scope.header.firstThreadOf(task)];
            total += outside * scope.header.threadsOf(task);
            most = Math.max(most, outside);
        }
        return Efficiency.of(total / threadCount, most, elapsed);
    }
}
