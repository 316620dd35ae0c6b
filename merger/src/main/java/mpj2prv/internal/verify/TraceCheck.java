package mpj2prv.internal.verify;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import mpj2prv.internal.formats.paraver.LineChecker;
import mpj2prv.internal.formats.paraver.ParsedTrace;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.TraceRecords;

/** Tells whether a trace is well formed, sorted, and consistent with its header. */
public final class TraceCheck implements LineChecker {
    private final FindingLog<Flaw> findings = new FindingLog<>(Flaw.class);
    private final RecordCheck.Totals totals = new RecordCheck.Totals();

    private TraceCheck() {}

    /** With {@code strict}, warnings count as faults. All ranks call this together, and rank 0 gets the verdict. */
    public static Optional<Verdict> of(TraceRecords trace, Path name, boolean strict, Ranks ranks) {
        TraceCheck check = new TraceCheck();
        Header header = trace.definitions().header();

        for (RecordCheck fold : check.read(trace, ranks)) {
            check.findings.addAll(fold.findings);
            check.totals.add(fold.totals);
        }
        ranks.sendToRoot(check.findings, check.findings::addAll);
        ranks.sendToRoot(check.totals, check.totals::add);
        if (!ranks.isRoot()) {
            return Optional.empty();
        }
        check.checkExtent(header.endTime());
        return Optional.of(check.verdict(name, strict));
    }

    private List<RecordCheck> read(TraceRecords trace, Ranks ranks) {
        Header header = trace.definitions().header();
        RecordCheck.LastStates last = new RecordCheck.LastStates(header.threads());
        Supplier<RecordCheck> folds = () -> new RecordCheck(header, last);
        if (!(trace instanceof ParsedTrace parsed)) {
            return trace.dealByTask(Needs.ALL_RECORDS, folds);
        }
        if (ranks.isRoot()) {
            new HeaderCheck(parsed.file(), findings).run();
        }
        return parsed.dealByTask(folds, Optional.of(this));
    }

    @Override
    public void malformed(long line, String cause) {
        findings.add(Flaw.MALFORMED, line, 0, 1, () -> "line " + line + ": " + cause);
    }

    @Override
    public void stepsBack(long line, long time, long latest) {
        findings.add(Flaw.UNSORTED, line, 0, 1, () -> "line " + line + ": time " + time + " follows " + latest);
    }

    private void checkExtent(long end) {
        if (totals.states + totals.events + totals.messages == 0) {
            findings.add(Flaw.NO_RECORDS, () -> "Paraver refuses a trace without records");
        } else if (totals.reach < end) {
            findings.add(Flaw.ENDS_EARLY, () -> TraceFile.endsEarly(totals.reach, end));
        } else if (totals.lastLine > 0 && totals.latestBegin > end && totals.timeOfLastLine <= end) {
            // mpi2prv does this where times step back, as in a run with a circular buffer.
            findings.forget(Flaw.PAST_THE_END);
            findings.add(Flaw.END_OF_LAST_LINE, () -> "line 1: it says " + end + ", but records reach " + totals.reach);
        }
    }

    private Verdict verdict(Path name, boolean strict) {
        StringBuilder text = new StringBuilder();
        boolean valid = true;
        for (Flaw flaw : findings.topics()) {
            Flaw.Severity severity =
                    (strict && flaw.severity == Flaw.Severity.WARNING) ? Flaw.Severity.FAULT : flaw.severity;
            valid &= severity != Flaw.Severity.FAULT;
            String heading = severity.name().toLowerCase(Locale.ROOT) + ": " + flaw.heading;
            text.append(findings.describe(flaw, heading, UnaryOperator.identity()));
        }
        text.append(Terminal.printable(name.toString()))
                .append(valid ? ": valid" : ": NOT valid")
                .append(" (states " + totals.states + ", events " + totals.events + ", messages " + totals.messages)
                .append(")\n");
        return new Verdict(valid, text.toString());
    }
}
