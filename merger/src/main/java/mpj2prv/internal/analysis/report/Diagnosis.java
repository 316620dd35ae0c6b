package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.TimeByCode;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.analysis.replay.Blame;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Header;

/** Puts the largest losses into sentences. */
final class Diagnosis {
    /**
     * The least share of the threads' time between MPI_Init and MPI_Finalize that makes a finding. Less is the noise of
     * any run.
     */
    static final double LEAST_SHARE = 0.03;

    /** Some time inside calls is unavoidable, so a finding on transfer needs a larger share. */
    private static final double LEAST_SHARE_OF_TRANSFER = 0.1;

    private static final int MOST_FINDINGS = 5;

    private final Question question;
    private final Header header;
    private final Vocabulary vocabulary;
    private final RunTotals totals;
    private final int threads;
    private final double workingTime;
    private final String basis;
    private final List<Finding> findings = new ArrayList<>();

    /** {@code threads} is how many count, and {@code end} is that of the report's time. */
    Diagnosis(Question question, Vocabulary vocabulary, RunTotals totals, int threads, long end) {
        this.question = question;
        this.vocabulary = vocabulary;
        this.totals = totals;
        this.threads = threads;
        header = question.scope().header;
        long begin = Arrays.stream(totals.times)
                .mapToLong(times -> times.endOfInit)
                .filter(time -> time > 0)
                .min()
                .orElse(0);
        long finish = Arrays.stream(totals.times)
                .mapToLong(times -> times.beginOfFinalize)
                .max()
                .orElse(0);
        workingTime = (double) question.scope().overlap(begin, finish > begin ? finish : end) * threads;
        basis = begin > question.scope().from ? " after start-up" : "";
    }

    /** The findings, the largest loss first. */
    List<Finding> findings() {
        return findings.stream()
                .sorted(Comparator.comparingDouble(Finding::time).reversed().thenComparing(Finding::text))
                .limit(MOST_FINDINGS)
                .toList();
    }

    private boolean matters(double lost, double share) {
        return workingTime > 0 && lost >= share * workingTime;
    }

    private String cost(double lost) {
        return Words.time(lost) + " of the threads' time (" + Words.percent(lost / workingTime) + basis + ")";
    }

    private Finding.View view(TimelineLink.Call call) {
        return view(call, call.from(), call.to(), " -colour mpi");
    }

    private Finding.View view(TimelineLink.Work work) {
        return view(work, work.from(), work.to(), "");
    }

    /** A view of that time, with a margin on both sides. */
    private Finding.View view(TimelineLink link, long from, long to, String colouring) {
        long begin = Math.max(0, from - (to - from) / 4);
        long end = to + (to - from) / 4 + 1;
        return new Finding.View(
                link, begin, end, question.viewCommand() + " -from " + begin + "ns -to " + end + "ns" + colouring);
    }

    /** {@code collectives} tells whether the waits at collectives can be trusted. */
    void addWaits(Blame blame, boolean collectives) {
        for (Blame.Cause cause : blame.causes()) {
            if (cause.lateness.isOfMessage() || collectives) {
                addWait(cause);
            }
        }
    }

    private void addWait(Blame.Cause cause) {
        if (cause.byTask.isEmpty()) {
            return;
        }
        int task = cause.byTask
                .keySet()
                .intStream()
                .sorted()
                .reduce((a, b) -> cause.byTask.get(b) > cause.byTask.get(a) ? b : a)
                .orElseThrow();
        // While a task's one calling thread waits, its other threads have no work either.
        double lost = cause.lost.value()
                * threads
                / Math.max(
                        1,
                        Arrays.stream(totals.times)
                                .filter(times -> times.calls > 0)
                                .count());
        if (!matters(lost, LEAST_SHARE)) {
            return;
        }
        long[] site = totals.contexts.keys(cause.site);
        // The call's caller is the best guess at the function, but the work may have been done anywhere before it.
        Optional<String> worked = functionOf(cause, task);
        String function = worked.or(() -> vocabulary.function(site)).orElse("");
        Finding.Kind kind = switch (cause.lateness) {
            case SENDER ->
                4 * cause.delayInChain >= cause.delay && cause.delay > 0
                        ? Finding.Kind.PIPELINE
                        : Finding.Kind.LATE_SENDER;
            case RECEIVER -> Finding.Kind.LATE_RECEIVER;
            case MEMBER -> Finding.Kind.IMBALANCE;
            case ROOT -> Finding.Kind.LATE_ROOT;
        };
        findings.add(new Finding(
                kind,
                lost,
                cause.delay,
                header.taskName(task),
                function,
                vocabulary.site(site),
                sentence(kind, cause, task, worked.orElse("")) + " That costs " + cost(lost) + ".",
                view(cause.longest.asCall())));
    }

    private String sentence(Finding.Kind kind, Blame.Cause cause, int task, String function) {
        String site = vocabulary.site(totals.contexts.keys(cause.site));
        String waiting = vocabulary.site(totals.contexts.keys(cause.longestContext));
        String work = function.isEmpty() ? "" : " after its work in " + function;
        String delay = Words.time((double) cause.delay);
        if (kind == Finding.Kind.PIPELINE) {
            return "Serial pipeline: the tasks work one after another" + (function.isEmpty() ? "" : " in " + function)
                    + ", from task " + header.taskName(task) + " on, and each waits in " + waiting
                    + " for the one before. The stages that others wait for take " + delay + " in all.";
        }
        double share = (double) cause.byTask.get(task) / cause.lost.value();
        String who = share >= 0.5 ? "task " + header.taskName(task) : "one task or another";
        String late = who + " reaches " + site + " late" + work + ", by " + delay + " in "
                + Words.counted(cause.count, "call")
                + (share >= 0.5
                        ? ""
                        : " (task " + header.taskName(task) + " causes most, " + Words.percent(share) + ")");
        return switch (kind) {
            case LATE_SENDER -> "Late sender: " + late + ". Its partners wait in " + waiting + ".";
            case LATE_RECEIVER -> "Late receiver: " + late + ". Its partners wait in " + waiting + ".";
            case LATE_ROOT -> "Late root: " + late + ". The other members wait for it.";
            default -> "Imbalance: " + late + ". The other members wait for it.";
        };
    }

    /** The function in which the late task spends longer than the other tasks, if that explains half the delay. Otherwise the last long function before the late call. */
    private Optional<String> functionOf(Blame.Cause cause, int task) {
        int tasks = question.scope().tasks().length;
        String found = null;
        double largest = cause.delay / 2.0;
        for (Map.Entry<Long, TableSums.KeySum> function :
                totals.tables.of(Vocabulary.FUNCTION).entrySet()) {
            TableSums.KeySum sum = function.getValue();
            double excess = (double) sum.most
                    - (sum.exclusive.value() - (double) sum.most) / Math.max(1, Math.max(tasks, sum.threads) - 1);
            if (header.taskOf(sum.mostThread) == task
                    && excess > largest
                    && cause.delayInChain == 0
                    && !holdsCalls(function.getKey(), excess)) {
                largest = excess;
                found = vocabulary.name(Vocabulary.FUNCTION, function.getKey());
            }
        }
        SortedMap<String, Long> byName = new TreeMap<>();
        cause.byWork
                .keySet()
                .forEach(work -> vocabulary
                        .function(totals.contexts.keys(work))
                        .ifPresent(name -> byName.merge(name, cause.byWork.get(work), Long::sum)));
        return Optional.ofNullable(found)
                .or(() -> byName.entrySet().stream()
                        .max(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey));
    }

    /** Whether the MPI calls that the function makes could explain its excess time. Then the excess is no work. */
    private boolean holdsCalls(long function, double excess) {
        return IntStream.range(0, totals.contexts.count())
                        .filter(context -> totals.contexts.keys(context)[Vocabulary.FUNCTION] == function)
                        .mapToDouble(
                                context -> totals.contexts.calls(context).time.value())
                        .sum()
                > excess / 2;
    }

    void addTransfers(Blame blame, boolean collectives) {
        Map<Integer, Contexts.Calls> calls = new HashMap<>();
        Map<Integer, Long> waited = new HashMap<>();
        for (int context = 0; context < blame.explainedByContext.length; context++) {
            CallKind kind = totals.contexts.kind(context);
            if (!kind.isStartOrEnd() && (collectives || !kind.isCollective())) {
                int site = totals.contexts.siteOf(context);
                calls.computeIfAbsent(site, unused -> new Contexts.Calls()).add(totals.contexts.calls(context));
                waited.merge(site, blame.explainedByContext[context], Long::sum);
            }
        }
        calls.forEach((site, made) -> {
            double lost = made.time.value() - (double) waited.get(site);
            long[] keys = totals.contexts.keys(site);
            if (matters(lost, LEAST_SHARE_OF_TRANSFER)) {
                findings.add(new Finding(
                        Finding.Kind.TRANSFER,
                        lost,
                        made.longest.size,
                        header.taskName(header.taskOf(made.longest.thread)),
                        vocabulary.function(keys).orElse(""),
                        vocabulary.site(keys),
                        "Time inside MPI: " + vocabulary.site(keys) + " takes " + cost(lost) + " in "
                                + Words.counted(made.count, "call")
                                + ", beyond any wait for a late partner that the trace shows. The longest, "
                                + Words.time((double) made.longest.size) + ", is on thread "
                                + header.threadName(made.longest.thread) + ".",
                        view(made.longest.asCall())));
            }
        });
    }

    void addSlowIteration(Report.Repeating part, SlowIteration slow) {
        Iterations all = part.all();
        long delay = all.time(part.slowest()) - all.time(part.median());
        double lost = (double) delay * threads;
        if (matters(lost, LEAST_SHARE)) {
            boolean explained = 2 * slow.excess() >= delay;
            String task = explained ? header.taskName(header.taskOf(slow.thread())) : "";
            String why = explained
                    ? "task " + task + " works " + Words.time((double) slow.excess()) + " longer, " + in(slow.code())
                    : "no task works much longer, so the time passes in MPI";
            findings.add(new Finding(
                    Finding.Kind.SLOW_ITERATION,
                    lost,
                    delay,
                    task,
                    explained ? slow.code().function() : "",
                    explained ? slow.code().name() : "",
                    "Slow iteration: number " + part.slowest() + " takes " + Words.time((double) delay)
                            + " longer than the usual " + Words.time((double) all.time(part.median())) + ", and " + why
                            + ". That costs " + cost(lost) + ".",
                    view(new TimelineLink.Work(slow.thread(), all.begin(part.slowest()), all.end(part.slowest())))));
        }
    }

    private static String in(TimeByCode.Code code) {
        return code.name().startsWith(TimeByCode.BEFORE) || code.name().startsWith(TimeByCode.AFTER)
                ? code.name()
                : "in " + code.name();
    }

    /** {@code serial} holds the time that the tasks' first threads work outside parallel regions. */
    void addSerialParts(TimeByCode serial) {
        serial.parts().forEach((code, part) -> {
            int task = header.taskOf(part.longest.thread);
            double lost = (double) part.time * (header.threadsOf(task) - 1);
            if (matters(lost, LEAST_SHARE)) {
                long delay = part.time / part.threads;
                String who = part.threads == 1
                        ? "task " + header.taskName(task)
                        : "each of " + part.threads + " tasks (longest task " + header.taskName(task) + ")";
                findings.add(new Finding(
                        Finding.Kind.SERIAL_PART,
                        lost,
                        delay,
                        header.taskName(task),
                        code.function(),
                        code.name(),
                        "Serial part: in " + who + " one thread works alone for " + Words.time((double) delay) + ", "
                                + in(code) + ", outside any parallel region. That costs " + cost(lost) + ".",
                        view(part.longest.asWork())));
            }
        });
    }
}
