package mpj2prv.internal.analysis.report;

import java.util.Optional;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Figures;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Stretches;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.activity.TimeByCode;
import mpj2prv.internal.analysis.activity.Traffic;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.analysis.replay.CriticalPath;
import mpj2prv.internal.analysis.replay.Replay;
import mpj2prv.internal.analysis.replay.Scripts;
import mpj2prv.internal.analysis.replay.Witness;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.PerWorker;
import mpj2prv.internal.runtime.base.Units;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.MergedTrace;

/** The steps from a trace to its report. All but the replay and the wording are shared by the ranks. */
public final class Analysis {
    private final Question question;
    private final Activity activity;
    private final Witness witness;
    private final RankContext context;
    private final Iterations iterations;
    private final Scripts scripts;
    private final TimeByCode serialParts = new TimeByCode();

    /** The messages within tasks, as one worker finds them. */
    private record WithinTasks(Figures figures, Traffic traffic) {}

    private Analysis(Question question, Activity activity, Witness witness) {
        this.question = question;
        this.witness = witness;
        this.activity = activity;
        context = activity.context;
        iterations = Iterations.find(activity, question.marker().isPresent()).within(activity.scope);
        scripts = new Scripts(activity);
    }

    /** Returns the report on rank 0. All ranks call this together. */
    public static Optional<Report> run(MergedTrace trace, Question question, Witness witness, RankContext context) {
        Scope scope = question.scope();
        context.progress().begin("analyse");
        Activity activity = Activity.read(
                trace, scope, new Vocabulary(trace.definitions(), question.tables(), question.marker()), context);
        if (scope.from > 0 && scope.from >= activity.endTime()) {
            throw Failure.in(
                    question.name(), "the trace ends at " + Units.time(activity.endTime()), "give an earlier -from");
        }
        Optional<Report> report = new Analysis(question, activity, witness).report();
        activity.release();
        return report;
    }

    private Optional<Report> report() {
        PerWorker<WithinTasks> withinTasks = new PerWorker<>(context.workers(), () -> {
            Figures figures = new Figures(activity.vocabulary);
            return new WithinTasks(
                    figures, new Traffic(activity.scope, context.store(), Recorder.tableBytes(context), figures));
        });
        Scope repeating = iterations.repeatingPart(activity.scope);
        activity.forEachThread((log, worker) -> {
            scripts.write(log, repeating, withinTasks.of(worker).traffic);
            log.times.usefulRepeating = log.running().overlap(repeating.from, repeating.to);
            findSerialParts(log);
        });
        CsvRows rows = new CsvRows(activity, question.csv().isPresent());
        activity.folds().forEach(fold -> fold.traffic.finish(rows::addPair));
        withinTasks.all().forEach(own -> own.traffic.finish(rows::addPair));
        serialParts.gather(context.ranks());
        Optional<SlowIteration> slow = SlowIteration.explain(activity, iterations);
        Optional<RunTotals> totals = RunTotals.gather(
                activity, withinTasks.all().stream().map(WithinTasks::figures).toList());

        context.progress().begin("replay");
        scripts.gather();
        Optional<Replay> replay = totals.map(this::replay);
        TimeByCode onPath = replay.map(played -> played.path)
                .orElseGet(() -> new CriticalPath(activity))
                .timeByCode();
        rows.gather();

        return totals.map(all -> {
            Report report = new Assembly(question, activity, all, replay.orElseThrow())
                    .report(iterations, slow, serialParts, onPath);
            question.csv()
                    .ifPresent(folder ->
                            folder.write(report, activity, all.times, replay.orElseThrow().blame.byThread, rows));
            return report;
        });
    }

    /** What a program does before MPI_Init and after MPI_Finalize is its start-up, and no finding. */
    private void findSerialParts(ThreadLog log) {
        Scope scope = activity.scope;
        ThreadTimes times = log.times;
        int task = scope.header.taskOf(log.thread);
        if (times.regions > 0 && log.thread == scope.header.firstThreadOf(task) && scope.header.threadsOf(task) > 1) {
            Stretches running = log.running();
            serialParts.add(log, activity.vocabulary, scope.to, step -> {
                boolean alone = !step.isCall && log.contexts.keys(step.context)[Vocabulary.REGION] == 0;
                long time = alone ? running.overlap(Math.max(step.begin, scope.from), Math.min(step.end, scope.to)) : 0;
                times.serial += time;
                return step.end <= times.endOfInit || (times.beginOfFinalize > 0 && step.begin >= times.beginOfFinalize)
                        ? 0
                        : time;
            });
        }
    }

    private Replay replay(RunTotals totals) {
        Replay replay = new Replay(activity, totals.contexts, totals.figures.largestLag, witness);
        for (int thread = 0; thread < totals.times.length; thread++) {
            if (totals.contextNumbers[thread] != null) {
                replay.add(scripts, thread, totals.contextNumbers[thread], totals.times[thread]);
            }
        }
        replay.run();
        witness.summed(totals.times);
        return replay;
    }
}
