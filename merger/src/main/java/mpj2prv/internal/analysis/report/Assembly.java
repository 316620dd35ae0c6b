package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Figures;
import mpj2prv.internal.analysis.activity.KeyedSums;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.SizeClasses;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.activity.TimeByCode;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.analysis.replay.Blame;
import mpj2prv.internal.analysis.replay.Replay;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.segments.Facts;

/** Makes the report from the sums and the replay on rank 0, and decides which figures the trace supports. */
final class Assembly {
    private static final int CULPRITS = 5;

    private final Question question;
    private final Vocabulary vocabulary;
    private final Scope scope;
    private final Header header;
    private final Facts facts;
    private final RunTotals totals;
    private final Figures figures;
    private final Replay replay;
    private final long to;
    private final long elapsed;
    private final List<String> notes = new ArrayList<>();
    private final Efficiencies efficiencies;
    final boolean collectivesFit;
    private final boolean replayed;

    Assembly(Question question, Activity activity, RunTotals totals, Replay replay) {
        this.question = question;
        this.totals = totals;
        this.replay = replay;
        vocabulary = activity.vocabulary;
        scope = activity.scope;
        header = scope.header;
        figures = totals.figures;
        to = Math.min(scope.to, header.endTime());
        elapsed = to - scope.from;
        facts = activity.facts;
        noteUnobservedEdges(Math.min(question.scope().to, header.endTime()));
        efficiencies = new Efficiencies(scope, facts, totals.times, elapsed, notes);
        collectivesFit = replay.verdict().isConsistent() && !anyThread(times -> times.inBursts);
        replayed = collectivesFit && efficiencies.isWhole() && anyThread(times -> times.calls > 0);
    }

    private void noteUnobservedEdges(long askedTo) {
        long unobserved = askedTo - question.scope().from - elapsed;
        if (unobserved > 0) {
            notes.add("The figures are of the time from " + Units.time(scope.from) + " to " + Units.time(to)
                    + ". They leave out " + Units.time(unobserved)
                    + " at the edges, in which records are missing or tracing was off.");
        }
    }

    private boolean anyThread(Predicate<ThreadTimes> test) {
        return Arrays.stream(totals.times).anyMatch(test);
    }

    Report report(Iterations iterations, Optional<SlowIteration> slow, TimeByCode serialParts, TimeByCode onPath) {
        OptionalLong ideal = ifReplayed(replay.idealTime());
        Efficiency overall = efficiencies.overall(ideal);
        Optional<Report.Repeating> repeating = repeating(iterations);
        Report.Causes causes = new Report.Causes(
                lateness(replay.blame.lateSenders),
                lateness(replay.blame.lateReceivers),
                collectivesFit ? Optional.of(lateness(replay.blame.atCollectives)) : Optional.empty(),
                ideal,
                replayed ? Optional.of(criticalPath(onPath)) : Optional.empty());
        Diagnosis diagnosis = new Diagnosis(question, vocabulary, totals, efficiencies.threads(), to);
        diagnosis.addWaits(replay.blame, collectivesFit);
        diagnosis.addTransfers(replay.blame, collectivesFit);
        diagnosis.addSerialParts(serialParts);
        if (efficiencies.isWhole()) {
            slow.ifPresent(found -> diagnosis.addSlowIteration(repeating.orElseThrow(), found));
        }
        addNotes(causes, overall, iterations);
        int threads = scope.threads().length;
        return new Report(
                question.name(),
                scope.from,
                to,
                scope.tasks().length,
                threads,
                efficiencies.useful(),
                overall,
                efficiencies.factors(overall, ideal),
                new Report.Counters(figures.instructions.value(), figures.cycles.value()),
                states((double) elapsed * threads),
                calls(),
                causes,
                messages(),
                classes(figures.bursts),
                repeating,
                tables(),
                diagnosis.findings(),
                notes,
                question.hasFixedTimes());
    }

    private OptionalLong ifReplayed(long time) {
        return replayed ? OptionalLong.of(time) : OptionalLong.empty();
    }

    private void addNotes(Report.Causes causes, Efficiency overall, Iterations iterations) {
        if (anyThread(times -> times.inBursts)) {
            notes.add(
                    "The run was traced in bursts, so its useful time comes from the tracer's sums of the time in MPI."
                            + " Without the single calls there is no replay, and waits are missing.");
        } else if (!replay.verdict().isConsistent()) {
            notes.add(
                    "The tasks' calls do not fit together, as where records are missing or the trace was cut. So there"
                            + " is no replay, critical path or wait at collectives. Try -from and -to on the whole trace.");
        } else if (!replayed && anyThread(times -> times.calls > 0)) {
            notes.add("With part of the run untraced, there is no replay and no critical path.");
        } else if (replayed && Double.isNaN(overall.transfer()) && !Double.isNaN(overall.communication())) {
            notes.add("Serialisation or transfer would exceed 100%, so the communication efficiency is not split.");
        }
        if (replay.verdict().unknownCollectives() > 0) {
            notes.add("The trace does not say who took part in "
                    + Words.counted(replay.verdict().unknownCollectives(), "collective call")
                    + ". They wait for nobody here.");
        }
        if (facts.overlappingStates() > 0) {
            notes.add(
                    "The trace has " + Words.counted(facts.overlappingStates(), "state")
                            + " that began before the thread's last had ended. Such time is counted once, for the later state.");
        }
        if (question.marker().isPresent() && iterations.count() == 0) {
            notes.add("No whole iteration is marked by events of type "
                    + Integer.toUnsignedString(question.marker().getAsInt()) + ".");
        }
        int interrupted = iterations.countInterrupted();
        if (interrupted > 0) {
            notes.add("Tracing was off during " + Words.counted(interrupted, "iteration")
                    + ", where several may count as one. "
                    + (interrupted < iterations.count()
                            ? "The median, least and most are of the others."
                            : "No other is left to go by."));
        }
        long lag =
                Math.max(figures.largestLag, collectivesFit ? replay.verdict().largestLag() : 0);
        if (lag > 0) {
            long waits = Stream.concat(
                            Stream.of(causes.lateSenders(), causes.lateReceivers()), causes.collectiveWaits().stream())
                    .mapToLong(Report.Lateness::calls)
                    .sum();
            notes.add("The clocks disagree, by up to " + Units.time(lag) + " as far as the trace shows"
                    + (figures.backwards > 0
                            ? ": " + Words.counted(figures.backwards, "message") + " arrived before being sent"
                            : "")
                    + ". Each wait may be off by that much, those found by at most "
                    + Words.time((double) lag * (double) waits)
                    + " together, and with them the critical path and the findings. Useful times and call times are not affected."
                    + (figures.backwards > 0 ? " Add -repair-clocks." : ""));
        }
    }

    private Optional<Report.Repeating> repeating(Iterations iterations) {
        if (iterations.count() == 0) {
            return Optional.empty();
        }
        int[] byTime = iterations.byTime();
        OptionalLong ideal = ifReplayed(replay.idealTimeRepeating());
        Scope part = iterations.repeatingPart(scope);
        return Optional.of(new Report.Repeating(
                iterations,
                byTime[0],
                SlowIteration.median(byTime),
                byTime[byTime.length - 1],
                efficiencies.repeating(part.to - part.from, ideal),
                ideal));
    }

    private Map<String, CodeTable> tables() {
        Map<String, CodeTable> tables = new LinkedHashMap<>();
        for (String name : question.tables()) {
            tables.put(
                    name,
                    totals.tables.table(
                            vocabulary.dimensions().indexOf(name), totals.contexts, replay.blame.byContext));
        }
        return tables;
    }

    private Report.Critical criticalPath(TimeByCode onPath) {
        long[] byTask = replay.path.timeByTask;
        Map<String, TimeByCode.Part> byName = new TreeMap<>();
        onPath.parts()
                .forEach((code, part) -> byName.computeIfAbsent(code.name(), unused -> new TimeByCode.Part())
                        .add(part));
        return new Report.Critical(
                Arrays.stream(byTask).sum(),
                largestFirst(IntStream.range(0, byTask.length)
                        .mapToObj(task -> new Report.Share(
                                header.taskName(task), byTask[task], replay.path.longestByTask[task].asWork()))),
                largestFirst(byName.entrySet().stream()
                        .map(code -> new Report.Share(
                                code.getKey(),
                                code.getValue().time,
                                code.getValue().longest.asWork()))));
    }

    private static List<Report.Share> largestFirst(Stream<Report.Share> shares) {
        return shares.filter(share -> share.time() > 0)
                .sorted(Comparator.comparingLong(Report.Share::time).reversed())
                .toList();
    }

    private Report.Lateness lateness(Blame.Waits waits) {
        KeyedSums byTask = waits.byTask;
        List<Report.Culprit> culprits = byTask.keys()
                .boxed()
                .sorted(Comparator.comparingDouble(task -> -byTask.of(task).sum.value()))
                .limit(CULPRITS)
                .map(task -> new Report.Culprit(
                        header.taskName(task.intValue()),
                        byTask.of(task).sum.value(),
                        siteOf(task, waits),
                        waits.longest.get(task.intValue()).asCall()))
                .toList();
        return new Report.Lateness(byTask.overall().count, byTask.overall().sum.value(), culprits);
    }

    private String siteOf(long task, Blame.Waits waits) {
        SortedMap<String, Long> bySite = new TreeMap<>();
        waits.byTaskAndSite
                .keySet()
                .longStream()
                .filter(key -> key >>> Integer.SIZE == task)
                .forEach(key -> bySite.merge(
                        vocabulary.site(totals.contexts.keys((int) key)), waits.byTaskAndSite.get(key), Long::sum));
        return Collections.max(bySite.entrySet(), Map.Entry.comparingByValue()).getKey();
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
                                new TimelineLink.Work(
                                        header.firstThreadOf((int) (flow.key() >>> Integer.SIZE)), scope.from, to)))
                        .toList());
    }
}
