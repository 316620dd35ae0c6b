package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.analysis.account.Ledger;
import mpj2prv.internal.analysis.account.Loss;
import mpj2prv.internal.analysis.activity.Largest;
import mpj2prv.internal.analysis.activity.TimeByCode;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.analysis.samples.LateWork;
import mpj2prv.internal.analysis.samples.Profile;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Span;

/** Chooses the findings: the groups of the ledger's entries that cost most. */
final class Diagnosis {
    /** The least share of the threads' time in the focus that makes a finding. Less is the noise of any run. */
    static final double LEAST_SHARE = 0.03;

    /** Some time inside calls is unavoidable, so a finding on transfer needs a larger share. */
    private static final double LEAST_SHARE_OF_TRANSFER = 0.1;

    /** A run that loses more than this gets a finding, however small its largest single cause. */
    private static final double MOST_SHARE_WITHOUT_FINDING = 0.1;

    private static final int MOST_FINDINGS = 5;

    private final Question question;
    private final Header header;
    private final Vocabulary vocabulary;
    private final RunTotals totals;
    private final Focus focus;
    private final SiteNames names;
    private final Profile profile;
    private final List<Finding> findings = new ArrayList<>();

    /** For the entries of late tasks whose findings name the work that made them late, the path to that work. */
    final Map<Ledger.Entry, List<String>> pathsOfWork = new HashMap<>();

    Diagnosis(
            Question question, Vocabulary vocabulary, RunTotals totals, Focus focus, SiteNames names, Profile profile) {
        this.profile = profile;
        this.question = question;
        this.vocabulary = vocabulary;
        this.totals = totals;
        this.focus = focus;
        this.names = names;
        header = question.scope().header;
    }

    /** The findings, the largest loss first. */
    List<Finding> findings() {
        double total = focus.account().total().doubleValue();
        List<LossGroup> causes = totals.books.ledger.entries().stream()
                .collect(Collectors.groupingBy(Ledger.Entry::cause, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(some -> new LossGroup(some.getKey(), some.getValue(), header, names))
                .toList();
        for (LossGroup cause : causes) {
            double least = total * (cause.cause == Cause.TRANSFER ? LEAST_SHARE_OF_TRANSFER : LEAST_SHARE);
            if (cause.time >= least) {
                cause.divide(least).stream()
                        .filter(group -> group.time >= least)
                        .map(LossGroup::trimmed)
                        .forEach(this::add);
            }
        }
        if (findings.isEmpty() && total - focus.account().useful().doubleValue() > MOST_SHARE_WITHOUT_FINDING * total) {
            add(Collections.max(causes, Comparator.comparingDouble(cause -> cause.time)));
        }
        return findings.stream()
                .sorted(Comparator.comparingDouble(Finding::time).reversed().thenComparing(Finding::text))
                .limit(MOST_FINDINGS)
                .toList();
    }

    private void add(LossGroup group) {
        Sentences sentences = new Sentences(group, focus, vocabulary.definitions, names);
        Ledger.Entry worst = sentences.worst;
        Largest example = worst.example.record;
        int site = group.cause == Cause.OTHER_STATE ? 0 : worst.key.site();
        boolean isSerial = group.cause.loss == Loss.SERIAL_PART;
        // The call's caller is the best guess at the function, but the work may have been done anywhere before it.
        int culprit = sentences.lead.culpritOf(worst);
        Optional<LateWork> work = group.cause.isLateTask() ? workOf(group, culprit) : Optional.empty();
        work.ifPresent(found -> group.entries.stream()
                .filter(entry -> group.culpritOf(entry) == culprit)
                .forEach(entry -> pathsOfWork.put(entry, found.path())));
        TimelineLink link = linkTo(worst, names);
        findings.add(new Finding(
                group.cause.loss.word,
                group.time,
                Math.round((isSerial ? sentences.lead : group).sum(entry -> entry.delay)),
                header.taskName(header.taskOf(example.thread)),
                work.map(LateWork::function).orElseGet(() -> names.function(site)),
                !names.isNamed(site)
                        ? ""
                        : (group.cause == Cause.SERIAL_BEFORE ? TimeByCode.BEFORE : "") + names.plain(site),
                work.map(LateWork::path)
                        .filter(path -> path.size() > 1 || !names.path(site).contains(path.get(0)))
                        .orElseGet(() -> names.path(site)),
                sentences.text(work.map(LateWork::name).orElse("")),
                view(
                        link,
                        example.thread,
                        new Span(example.from, example.to),
                        Math.min(worst.example.since, example.from),
                        link instanceof TimelineLink.Call && !group.cause.isLateTask())));
    }

    /** The link to an entry's worst case. */
    static TimelineLink linkTo(Ledger.Entry entry, SiteNames names) {
        Largest record = entry.example.record;
        return switch (entry.key.cause()) {
            case FLUSH, THREAD_LOCK, OTHER_STATE -> record.asPause();
            case SERIAL_IN, SERIAL_BEFORE, NOT_RUNNING -> record.asWork();
            default -> names.linkTo(entry.key.site(), record);
        };
    }

    /** A view from {@code since} to the example's end, with a margin on both sides. A late task works meanwhile, which only the states show. */
    private Finding.View view(TimelineLink link, int thread, Span example, long since, boolean showsCalls) {
        long margin = (example.to() - since) / 4;
        long begin = Math.max(0, since - margin);
        long end = example.to() + margin + 1;
        return new Finding.View(
                link,
                header.threadName(thread),
                example,
                begin,
                end,
                question.viewCommand() + " -from " + begin + "ns -to " + end + "ns" + " -thread "
                        + header.threadName(thread) + (showsCalls ? " -colour mpi" : ""));
    }

    /** The work on which the late task spends longer than the others before the late calls. Otherwise the last long function before them. */
    private Optional<LateWork> workOf(LossGroup group, int task) {
        LossGroup own = group.byCulprit().stream()
                .filter(some -> some.culpritOf(some.entries.get(0)) == task)
                .findFirst()
                .orElseThrow();
        SortedMap<String, Double> byName = new TreeMap<>();
        group.entries.forEach(entry -> vocabulary
                .function(totals.contexts.keys(entry.key.work()))
                .ifPresent(name -> byName.merge(name, entry.time.value(), Double::sum)));
        return LateWork.find(
                        profile,
                        own.entries.stream()
                                .mapToInt(entry -> entry.key.site())
                                .distinct()
                                .sorted()
                                .toArray(),
                        thread -> header.taskOf(thread) == task,
                        question.scope().tasks().length,
                        own.sum(entry -> entry.delay))
                .filter(unused -> group.cause != Cause.PIPELINE)
                .or(() -> byName.entrySet().stream()
                        .filter(function -> 2 * function.getValue() >= group.time)
                        .max(Map.Entry.comparingByValue())
                        .map(function -> LateWork.in(function.getKey())));
    }

    /** An iteration that is slow for any other reason than work is left to the findings on that reason. */
    void addSlowIteration(Report.Repeating part, SlowIteration slow) {
        Iterations all = part.all();
        long delay = all.time(part.slowest()) - all.time(part.median());
        double lost = (double) delay * (double) totals.books.threads;
        if (focus.share(lost) >= LEAST_SHARE && 2 * slow.excess() >= delay) {
            String task = header.taskName(header.taskOf(slow.thread()));
            Span span = new Span(all.begin(part.slowest()), all.end(part.slowest()));
            findings.add(new Finding(
                    Finding.SLOW_ITERATION,
                    lost,
                    delay,
                    task,
                    slow.code().function(),
                    slow.code().name(),
                    slow.code().function().isEmpty()
                            ? List.of()
                            : List.of(slow.code().function()),
                    "Slow iteration: number " + part.slowest() + " takes " + Words.time((double) delay)
                            + " longer than the usual " + Words.time((double) all.time(part.median())) + ", and task "
                            + task + " works " + Words.time((double) slow.excess()) + " longer, " + in(slow.code())
                            + ". That costs " + Words.time(lost) + " of the threads' time ("
                            + Words.percent(focus.share(lost)) + ").",
                    view(
                            new TimelineLink.Work(slow.thread(), span.from(), span.to()),
                            slow.thread(),
                            span,
                            span.from(),
                            false)));
        }
    }

    private static String in(TimeByCode.Code code) {
        return code.name().startsWith(TimeByCode.BEFORE) || code.name().startsWith(TimeByCode.AFTER)
                ? code.name()
                : "in " + code.name();
    }
}
