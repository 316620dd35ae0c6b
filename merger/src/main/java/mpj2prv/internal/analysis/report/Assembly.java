package mpj2prv.internal.analysis.report;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.analysis.account.Ledger;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Figures;
import mpj2prv.internal.analysis.activity.KeyedSums;
import mpj2prv.internal.analysis.activity.MessageMatrix;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.SizeClasses;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.activity.TimeByCode;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.analysis.replay.IdealClocks;
import mpj2prv.internal.analysis.replay.Replay;
import mpj2prv.internal.analysis.replay.WaitStates;
import mpj2prv.internal.analysis.samples.Profile;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.State;

/** Makes the report from the sums and the replay on rank 0, and decides which figures the trace supports. */
final class Assembly {
    /** With more of the time in MPI unexplained than this share of the focus, a replay would give false factors. */
    private static final double MOST_UNKNOWN_SHARE = 0.05;

    final boolean collectivesFit;

    private final Question question;
    private final Activity activity;
    private final Vocabulary vocabulary;
    private final Scope scope;
    private final Header header;
    private final RunTotals totals;
    private final Figures figures;
    private final Replay replay;
    private final Profile profile;
    private final SiteNames names;
    private final FocusFigures inFocus;
    private final long to;
    private final Notes notes = new Notes();
    private final Efficiencies efficiencies;
    private final boolean lacksLines;
    private final boolean replayed;

    Assembly(Question question, Activity activity, RunTotals totals, Replay replay, Profile profile) {
        this.profile = profile;
        this.question = question;
        this.activity = activity;
        this.totals = totals;
        this.replay = replay;
        vocabulary = activity.vocabulary;
        scope = activity.scope;
        header = scope.header;
        figures = totals.figures;
        names = new SiteNames(totals, vocabulary);
        inFocus = new FocusFigures(activity, totals, names);
        to = Math.min(scope.to, header.endTime());
        notes.onEdges(
                scope.from,
                to,
                Math.min(question.scope().to, header.endTime()) - question.scope().from - (to - scope.from));
        efficiencies = new Efficiencies(activity, totals.times, times -> times.inScope, to - scope.from);
        notes.all.addAll(efficiencies.notes);
        collectivesFit = replay.verdict().isConsistent() && !anyThread(times -> times.inBursts);
        lacksLines = totals.books.ledger.timeOf(cause -> cause == Cause.NO_MESSAGE_LINE) > 0
                && !anyThread(times -> times.messages > 0);
        Optional<String> obstacle = obstacleToReplay();
        obstacle.ifPresent(notes.all::add);
        replayed = obstacle.isEmpty() && replay.hasScripts() && efficiencies.isWhole();
    }

    private boolean anyThread(Predicate<ThreadTimes> test) {
        return Arrays.stream(totals.times).anyMatch(test);
    }

    private Optional<String> obstacleToReplay() {
        Ledger ledger = totals.books.ledger;
        double most = MOST_UNKNOWN_SHARE * inFocus.total().doubleValue();
        double withoutLines = ledger.timeOf(cause -> cause == Cause.NO_MESSAGE_LINE);
        double unknown = activity.followsDimemas
                ? 0
                : ledger.timeOf(cause -> cause == Cause.UNKNOWN_MEMBERS || cause == Cause.ONE_SIDED);
        if (anyThread(times -> times.inBursts)) {
            return Optional.of(
                    "The run was traced in bursts, so its useful time comes from the tracer's sums of the time in MPI."
                            + " Without the single calls there is no replay, and waits are missing.");
        } else if (!replay.verdict().isConsistent()) {
            return Optional.of(
                    "The tasks' calls do not fit together, as where records are missing or the trace was cut. So there"
                            + " is no replay, critical path or wait at collectives. Try -from and -to on the whole trace.");
        } else if (!efficiencies.isWhole() && anyThread(times -> times.calls > 0)) {
            return Optional.of("With part of the run untraced, there is no replay and no critical path.");
        } else if (lacksLines) {
            return Optional.of(
                    "The sends and receives have no message lines, as after a filter or with -no-messages. So their waits cannot be known, and there is no replay or critical path.");
        } else if (withoutLines > most) {
            return Optional.of(
                    "Calls that take " + Words.time(withoutLines)
                            + " may wait for messages whose lines are missing, as for those that cross the edge of a cut"
                            + " or lead to tasks that are left out. So the waits are incomplete, and there is no replay or critical path.");
        }
        return Optional.of("Whom calls of " + Words.time(unknown)
                        + " waited for cannot be known, so there is no replay or critical path.")
                .filter(unused -> unknown > most);
    }

    private Optional<IdealClocks.Times> ideal(int span) {
        return replayed
                ? Optional.of(replay.idealTimes(
                        span,
                        Arrays.stream(totals.times)
                                .mapToLong(times -> times.lastTime)
                                .max()
                                .orElse(0)))
                : Optional.empty();
    }

    static OptionalLong networkTime(Optional<IdealClocks.Times> ideal) {
        return ideal.stream().mapToLong(IdealClocks.Times::network).findFirst();
    }

    Report report(
            Iterations iterations,
            int[] byTime,
            Optional<SlowIteration> slow,
            TimeByCode onPath,
            Optional<MessageMatrix> matrix) {
        Optional<IdealClocks.Times> ideal = ideal(IdealClocks.SCOPE);
        Efficiency overall = efficiencies.overall(ideal);
        Report.Counters counters = new Report.Counters(figures.instructions.value(), figures.cycles.value());
        Focus focus = inFocus.focus(
                ideal(IdealClocks.FOCUS),
                question.asksForRange()
                        ? counters
                        : new Report.Counters(figures.instructionsInFocus.value(), figures.cyclesInFocus.value()));
        Optional<Report.Repeating> repeating = repeating(iterations, byTime);
        WaitStates waits = replay.waits();
        LatenessTable lateness = new LatenessTable(header, names);
        Report.Causes causes = new Report.Causes(
                Optional.of(lateness.of(waits.lateSenders)).filter(unused -> !lacksLines),
                Optional.of(lateness.of(waits.lateReceivers)).filter(unused -> !lacksLines),
                Optional.of(lateness.of(waits.atCollectives)).filter(unused -> collectivesFit),
                networkTime(ideal),
                replayed && anyThread(times -> times.calls > 0) ? Optional.of(criticalPath(onPath)) : Optional.empty());
        Diagnosis diagnosis = new Diagnosis(question, vocabulary, totals, focus, names, profile);
        if (efficiencies.isWhole()) {
            slow.ifPresent(found -> diagnosis.addSlowIteration(repeating.orElseThrow(), found));
        }
        if (replayed
                && Double.isNaN(focus.efficiency().transfer())
                && !Double.isNaN(focus.efficiency().communication())) {
            notes.all.add("Serialisation or transfer would exceed 100%, so the communication efficiency is not split.");
        }
        if (question.tablesOfCalls(vocabulary.definitions.roles()).size()
                < question.tables().size()) {
            notes.onSamples(
                    profile, focus.useful().total(), totals.books.ledger.timeOf(cause -> cause == Cause.DESCHEDULED));
        }
        notes.onRecords(replay.verdict(), activity.facts);
        if (focus.sharesCores()) {
            notes.all.add(
                    "The threads are off their CPUs for " + Words.time(focus.offCpuInMpi())
                            + " of their time in MPI. If that is because they share cores, then what counts as transfer is waiting for a core, and no network would save it.");
        }
        notes.onIterations(question, iterations);
        notes.onClocks(
                figures,
                activity.outline.clocksOfReplay.largestDifference(header.endTime()),
                Math.max(figures.remainingLag, collectivesFit ? replay.verdict().largestLag() : 0));
        int threads = scope.threads().length;
        List<Finding> findings = diagnosis.findings();
        return new Report(
                question.name(),
                scope.from,
                to,
                scope.tasks().length,
                threads,
                efficiencies.useful(),
                overall,
                efficiencies.factors(overall, ideal),
                counters,
                states((double) (to - scope.from) * threads),
                calls(),
                causes,
                question.needsSizes()
                        ? Optional.of(new Report.Sizes(messages(), classes(figures.bursts)))
                        : Optional.empty(),
                repeating,
                tables(),
                focus,
                findings,
                question.has(Question.Extra.PATHS)
                        ? Optional.of(CodePaths.of(totals, vocabulary, names, profile, diagnosis.pathsOfWork))
                        : Optional.empty(),
                matrix,
                notes.all,
                question.hasFixedTimes());
    }

    private Optional<Report.Repeating> repeating(Iterations iterations, int[] byTime) {
        if (iterations.count() == 0) {
            return Optional.empty();
        }
        Optional<IdealClocks.Times> ideal = ideal(IdealClocks.ITERATIONS);
        Scope part = iterations.repeatingPart(scope);
        Efficiency efficiency = totals.books.unobserved.value() > 0
                ? Efficiency.UNKNOWN
                : new Efficiencies(activity, totals.times, times -> times.inIterations, part.to - part.from)
                        .overall(ideal);
        return Optional.of(new Report.Repeating(
                iterations,
                byTime[0],
                SlowIteration.median(byTime),
                byTime[byTime.length - 1],
                efficiency,
                networkTime(ideal)));
    }

    private Map<String, CodeTable> tables() {
        Map<String, CodeTable> tables = new LinkedHashMap<>();
        for (String name : question.tables()) {
            tables.put(
                    name,
                    !vocabulary.dimensions().contains(name)
                            ? CodeTable.ofSamples(profile.rows(name), header)
                            : totals.tables.table(
                                    vocabulary.dimensions().indexOf(name), totals.contexts, replay.waits().byContext));
        }
        return tables;
    }

    private Report.Critical criticalPath(TimeByCode onPath) {
        TimeByCode.Part[] byTask = replay.path.byTask;
        Map<String, TimeByCode.Part> byName = new TreeMap<>();
        onPath.parts()
                .forEach((code, part) -> byName.computeIfAbsent(code.name(), unused -> new TimeByCode.Part())
                        .add(part));
        return new Report.Critical(
                Arrays.stream(byTask).mapToLong(part -> part.time).sum(),
                largestFirst(IntStream.range(0, byTask.length)
                        .mapToObj(task -> shareOf(header.taskName(task), byTask[task]))),
                largestFirst(byName.entrySet().stream().map(code -> shareOf(code.getKey(), code.getValue()))));
    }

    private static Report.Share shareOf(String name, TimeByCode.Part part) {
        return new Report.Share(name, part.time, part.inFocus, part.longest.asWork());
    }

    private static List<Report.Share> largestFirst(Stream<Report.Share> shares) {
        return shares.filter(share -> share.time() > 0)
                .sorted(Comparator.comparingLong(Report.Share::time).reversed())
                .toList();
    }

    /** Time that no state record covers is idle, as in Paraver. */
    private List<Report.StateTime> states(double threadTime) {
        KeyedSums states = figures.states;
        double uncovered = Math.max(0, threadTime - states.overall().sum.value());
        states.of(State.IDLE.number());
        return states.keys()
                .mapToObj(state -> new Report.StateTime(
                        (int) state,
                        vocabulary.definitions.labels().stateName((int) state),
                        states.of(state).sum.value() + (state == State.IDLE.number() ? uncovered : 0)))
                .filter(state -> state.time() > 0)
                .sorted(Comparator.comparingDouble(Report.StateTime::time).reversed())
                .toList();
    }

    private List<Report.CallTime> calls() {
        KeyedSums calls = figures.calls;
        return calls.keys()
                .mapToObj(key -> new Report.CallTime(
                        vocabulary.name(Vocabulary.CALL, key),
                        calls.of(key).count,
                        calls.of(key).sum.value()))
                .sorted(Comparator.comparingDouble(Report.CallTime::time)
                        .reversed()
                        .thenComparing(Report.CallTime::name))
                .toList();
    }

    private static List<Report.SizeClass> classes(SizeClasses classes) {
        KeyedSums byBits = classes.totals;
        return byBits.keys()
                .mapToObj(bits -> new Report.SizeClass(
                        (1L << bits) >>> 1,
                        (1L << bits) - 1,
                        byBits.of(bits).count,
                        byBits.of(bits).sum.value(),
                        classes.largest[(int) bits]))
                .toList();
    }

    private Report.Messages messages() {
        return new Report.Messages(
                figures.sizes.totals.overall().count,
                figures.sizes.totals.overall().sum.value(),
                figures.backwards,
                classes(figures.sizes),
                figures.heaviest.stream()
                        .map(flow -> new Report.Pair(
                                header.taskName((int) (flow.key() >>> Integer.SIZE)),
                                header.taskName((int) flow.key()),
                                flow.count(),
                                (double) flow.bytes(),
                                flow.largest().asCall()))
                        .toList());
    }
}
