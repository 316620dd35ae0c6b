package mpj2prv.internal.analysis.report;

import java.util.Optional;
import java.util.function.Consumer;
import mpj2prv.internal.analysis.account.Books;
import mpj2prv.internal.analysis.account.Devices;
import mpj2prv.internal.analysis.account.TaskAccount;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.Figures;
import mpj2prv.internal.analysis.activity.MessageMatrix;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.TimeByCode;
import mpj2prv.internal.analysis.activity.Traffic;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.analysis.replay.Replay;
import mpj2prv.internal.analysis.replay.ReplayListener;
import mpj2prv.internal.analysis.replay.ReplayOutline;
import mpj2prv.internal.analysis.replay.Scripts;
import mpj2prv.internal.analysis.samples.Profile;
import mpj2prv.internal.analysis.samples.SampleTypes;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.PerWorker;
import mpj2prv.internal.trace.FunctionNames;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.clocks.Clocks;
import mpj2prv.internal.trace.segments.Trace;

/** The steps from a trace to its report. All but the wording are shared by the ranks. */
public final class Analysis {
    private final Question question;
    private final Trace trace;
    private final Activity activity;
    private final ReplayListener listener;
    private final RankContext context;
    private final Iterations ofRun;
    private final Iterations iterations;

    // Only rank 0 has these.
    private final Optional<ReplayOutline> whole;
    private Optional<ReplayOutline> replayed = Optional.empty();
    private boolean fitsTogether;

    private Analysis(
            Trace trace,
            Question question,
            Activity activity,
            Iterations ofRun,
            Optional<ReplayOutline> whole,
            ReplayListener listener) {
        this.trace = trace;
        this.question = question;
        this.listener = listener;
        this.activity = activity;
        this.ofRun = ofRun;
        this.whole = whole;
        context = activity.context;
        iterations = ofRun.within(activity.scope);
    }

    /** Returns the report on rank 0, and may use the trace up. All ranks call this together. */
    public static Optional<Report> run(Trace trace, Question question, ReplayListener listener) {
        trace.context().stages().begin("analyse");
        trace.facts();
        Clocks clocks = Clocks.ofMessages(trace);
        // Markers and samples are looked for after the reading.
        boolean isSampled = SampleTypes.of(trace.definitions().roles())
                .occurIn(trace.definitions().labels());
        Trace read = question.marker().isEmpty() && !isSampled ? trace.forTheLastTime() : trace;
        return ofWholeTime(read, question, clocks, listener, false).report();
    }

    /** Reads and replays all the time of the question's tasks. */
    static Analysis ofWholeTime(
            Trace trace, Question question, Clocks clocks, ReplayListener listener, boolean isOutlined) {
        Activity.Request request = requestOf(
                trace,
                question,
                new Vocabulary(
                        question.has(Question.Extra.SIGNATURES)
                                ? trace.definitions()
                                : FunctionNames.shortened(trace.definitions()),
                        question.tablesOfCalls(trace.definitions().roles())));
        Activity activity = Activity.read(trace, request, clocks, isOutlined);
        return new Analysis(
                trace,
                question,
                activity,
                Iterations.find(trace, activity, question.marker()),
                Optional.empty(),
                listener);
    }

    /** Reads and replays only around the question's time. */
    static Analysis ofRange(Trace trace, Question question, ReplayListener listener, Outline outline) {
        Activity.Request request = requestOf(trace, question, outline.vocabulary());
        Ranks ranks = trace.context().ranks();
        Span window = ranks.share(() -> outline.replay().orElseThrow().windowFor(request.scope()));
        Activity activity = Activity.read(trace, request, outline.activity(), window);
        return new Analysis(trace, question, activity, outline.iterations(), outline.replay(), listener);
    }

    private static Activity.Request requestOf(Trace trace, Question question, Vocabulary vocabulary) {
        return new Activity.Request(
                observedScope(trace, question),
                vocabulary,
                question.asksForRange(),
                question.has(Question.Extra.DIMEMAS_RULES),
                question.needsSizes());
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
        return Optional.of(new Outline(activity.scope, activity.vocabulary, activity.outline, replayed, ofRun));
    }

    Optional<Report> report() {
        Contexts contexts = activity.joinContexts();
        Scope repeating = iterations.repeatingPart(activity.scope);
        PerWorker<Traffic> withinTasks = new PerWorker<>(context.workers(), () -> new Traffic(activity, new Figures()));
        PerWorker<Books> books =
                new PerWorker<>(context.workers(), () -> new Books(contexts, question.has(Question.Extra.PATHS)));
        Scripts scripts = new Scripts(activity, repeating);
        Devices devices = new Devices(activity);
        activity.forEachTask((worker, task) -> {
            TaskAccount account = new TaskAccount(activity, task, repeating, books.of(worker));
            scripts.write(account, withinTasks.of(worker));
            account.logs().forEach(this::leaveOutUntracedTime);
            account.release();
        });
        activity.forEachThread((log, worker) -> devices.add(log, books.of(worker)));
        CsvRows rows = new CsvRows(activity, question.csv().isPresent());
        Optional<MessageMatrix> matrix = question.has(Question.Extra.MESSAGE_MATRIX)
                ? Optional.of(new MessageMatrix(activity.scope))
                : Optional.empty();
        Consumer<long[]> pairs = pair -> {
            rows.addPair(pair);
            matrix.ifPresent(cells -> cells.addPair(pair));
        };
        activity.folds().forEach(fold -> fold.traffic.finish(pairs));
        withinTasks.all().forEach(own -> own.finish(pairs));
        matrix.ifPresent(cells -> context.ranks().sendToRoot(cells, cells::add));
        int[] byTime = iterations.byTime();
        Optional<SlowIteration> slow = SlowIteration.explain(activity, iterations, byTime);

        RunTotals totals = new RunTotals(activity, contexts, withinTasks.all(), books, devices.finish());

        context.stages().begin("replay");
        Replay replay = new Replay(scripts, contexts, whole);
        replay.run(totals.figures.remainingLag, listener);
        Profile profile = Profile.of(
                trace,
                activity,
                question.tables(),
                context.ranks().share(() -> replay.ledger().lateSites()));
        TimeByCode onPath = replay.path.timeByCode();
        rows.gather();
        activity.release();
        if (!context.ranks().isRoot()) {
            return Optional.empty();
        }

        listener.summed(totals.times);
        replayed = Optional.of(replay.outline);
        totals.books.ledger.add(replay.ledger());
        Assembly assembly = new Assembly(question, activity, totals, replay, profile);
        fitsTogether = assembly.collectivesFit;
        Report report = assembly.report(iterations, byTime, slow, onPath, matrix);
        question.csv().ifPresent(folder -> folder.write(report, activity, totals.times, replay.waits().byThread, rows));
        return Optional.of(report);
    }

    /** A circular buffer may hold older records of a worker thread than of its task's first thread. That older work must not count. */
    private void leaveOutUntracedTime(ThreadLog log) {
        Scope scope = activity.scope;
        activity.logOf(scope.header.firstThreadOf(scope.header.taskOf(log.thread)))
                .filter(first -> first.times.inScope.untraced > 0)
                .ifPresent(first -> {
                    log.times.inScope.useful -= log.running().overlap(first.untraced(), scope);
                    log.times.inFocus.useful -= log.running().overlap(first.untraced(), activity.workforce().focus);
                });
    }
}
