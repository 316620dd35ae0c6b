package mpj2prv.internal.analysis.report;

import java.util.Optional;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Figures;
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
import mpj2prv.internal.analysis.replay.ReplayListener;
import mpj2prv.internal.analysis.replay.ReplayOutline;
import mpj2prv.internal.analysis.replay.Scripts;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.PerWorker;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.segments.Trace;

/** The steps from a trace to its report. All but the replay and the wording are shared by the ranks. */
public final class Analysis {
    private final Question question;
    private final Activity activity;
    private final ReplayListener listener;
    private final RankContext context;
    private final Iterations ofRun;
    private final Iterations iterations;
    private final Scripts scripts;
    private final TimeByCode serialParts = new TimeByCode();

    // Only rank 0 has these.
    private final Optional<ReplayOutline> whole;
    private Optional<Replay> replay = Optional.empty();
    private boolean fitsTogether;

    private Analysis(
            Question question,
            Activity activity,
            Iterations ofRun,
            Optional<ReplayOutline> whole,
            ReplayListener listener) {
        this.question = question;
        this.listener = listener;
        this.activity = activity;
        this.ofRun = ofRun;
        this.whole = whole;
        context = activity.context;
        iterations = ofRun.within(activity.scope);
        scripts = new Scripts(activity);
    }

    /** Returns the report on rank 0, and may use the trace up. All ranks call this together. */
    public static Optional<Report> run(Trace trace, Question question, ReplayListener listener) {
        trace.facts();
        // The markers are looked for after the reading.
        Trace read = question.marker().isEmpty() ? trace.forTheLastTime() : trace;
        return ofWholeTime(read, question, listener, false).report();
    }

    /** Reads and replays all the time of the question's tasks. */
    static Analysis ofWholeTime(Trace trace, Question question, ReplayListener listener, boolean isOutlined) {
        trace.context().progress().begin("analyse");
        Activity activity = Activity.read(
                trace,
                observedScope(trace, question),
                new Vocabulary(trace.definitions(), question.tables()),
                isOutlined);
        return new Analysis(
                question, activity, Iterations.find(trace, activity, question.marker()), Optional.empty(), listener);
    }

    /** Reads and replays only around the question's time. */
    static Analysis ofRange(Trace trace, Question question, ReplayListener listener, Outline outline) {
        Scope scope = observedScope(trace, question);
        Ranks ranks = trace.context().ranks();
        Span window = ranks.share(() -> outline.replay().orElseThrow().windowFor(scope));
        Activity activity = Activity.read(trace, scope, outline.vocabulary(), outline.activity(), window);
        return new Analysis(question, activity, outline.iterations(), outline.replay(), listener);
    }

    static Scope observedScope(Trace trace, Question question) {
        Scope asked = question.scope();
        long end = trace.definitions().header().endTime();
        if (asked.from > 0 && asked.from >= end) {
            throw Failure.in(question.name(), "the trace ends at " + Units.time(end), "give an earlier -from");
        }
        Span observed = trace.facts().observedPart(new Span(asked.from, asked.to), asked::hasThread);
        // A call of no length at the very end still counts.
        return asked.during(observed.from(), observed.to() >= end ? asked.to : observed.to());
    }

    /** After the report. Empty where a range needs all that came before it: in burst mode, or where the calls do not fit together. */
    Optional<Outline> outline() {
        activity.outline.share();
        if (!context.ranks().share(() -> fitsTogether)) {
            activity.outline.release();
            return Optional.empty();
        }
        return Optional.of(new Outline(
                activity.scope, activity.vocabulary, activity.outline, replay.map(played -> played.outline), ofRun));
    }

    Optional<Report> report() {
        PerWorker<Traffic> withinTasks =
                new PerWorker<>(context.workers(), () -> new Traffic(activity.scope, context, new Figures()));
        Scope repeating = iterations.repeatingPart(activity.scope);
        activity.forEachThread((log, worker) -> {
            scripts.write(log, repeating, withinTasks.of(worker));
            log.times.usefulRepeating = log.running().overlap(repeating.from, repeating.to);
            findSerialParts(log);
            leaveOutUntracedTime(log);
        });
        CsvRows rows = new CsvRows(activity, question.csv().isPresent());
        activity.folds().forEach(fold -> fold.traffic.finish(rows::addPair));
        withinTasks.all().forEach(own -> own.finish(rows::addPair));
        serialParts.gather(context.ranks());
        Optional<SlowIteration> slow = SlowIteration.explain(activity, iterations);
        RunTotals totals = new RunTotals(activity, withinTasks.all());

        context.progress().begin("replay");
        scripts.gather();
        replay = context.ranks().isRoot() ? Optional.of(replay(totals)) : replay;
        TimeByCode onPath = replay.map(played -> played.path)
                .orElseGet(() -> new CriticalPath(activity))
                .timeByCode();
        rows.gather();

        activity.release();
        return replay.map(played -> {
            Assembly assembly = new Assembly(question, activity, totals, played);
            fitsTogether = assembly.collectivesFit;
            Report report = assembly.report(iterations, slow, serialParts, onPath);
            question.csv()
                    .ifPresent(folder -> folder.write(report, activity, totals.times, played.blame.byThread, rows));
            return report;
        });
    }

    /** A circular buffer may hold older records of a worker thread than of its task's first thread. That older work must not count. */
    private void leaveOutUntracedTime(ThreadLog log) {
        Scope scope = activity.scope;
        activity.logOf(scope.header.firstThreadOf(scope.header.taskOf(log.thread)))
                .filter(first -> first.times.untraced > 0)
                .ifPresent(first -> log.times.useful -= log.running().overlap(first.untraced(), scope));
    }

    /** Adds up the time that a task's first thread works outside parallel regions. Work before MPI_Init and after MPI_Finalize is start-up, and gives no finding. */
    private void findSerialParts(ThreadLog log) {
        Scope scope = activity.scope;
        ThreadTimes times = log.times;
        int task = scope.header.taskOf(log.thread);
        if (times.regions > 0 && log.thread == scope.header.firstThreadOf(task) && scope.header.threadsOf(task) > 1) {
            Stretches running = log.running();
            serialParts.add(log, activity.vocabulary, scope, step -> {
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
        Replay played = new Replay(activity, totals.contexts, totals.figures.largestLag, listener);
        for (int thread = 0; thread < totals.times.length; thread++) {
            if (totals.contextNumbers[thread] != null) {
                played.add(scripts, thread, totals.contextNumbers[thread], totals.times[thread]);
            }
        }
        played.run(whole);
        listener.summed(totals.times);
        return played;
    }
}
