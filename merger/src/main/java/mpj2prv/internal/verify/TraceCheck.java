package mpj2prv.internal.verify;

import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.runtime.base.Terminal;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Records;

/** Tells whether a trace is well formed, sorted, and consistent with its header. */
public final class TraceCheck {
    private final Header header;
    private final FindingLog<Flaw> findings = new FindingLog<>(UnaryOperator.identity());
    private final long[] stateBegin;
    private final long[] stateEnd;
    private long states;
    private long events;
    private long messages;
    private long lastTime;
    private long latestTime;
    private long reach;

    private TraceCheck(Header header) {
        this.header = header;
        stateBegin = new long[header.threads()];
        stateEnd = new long[header.threads()];
    }

    /** With {@code strict}, warnings count as faults. */
    public static Verdict of(TraceFile trace, int threads, boolean strict) {
        TraceCheck check = new TraceCheck(trace.header());
        new HeaderCheck(trace, check.findings).run();
        trace.read(
                threads,
                check::visit,
                (line, cause) -> check.findings.add(Flaw.MALFORMED, () -> "line " + line + ": " + cause));
        check.checkExtent();
        return check.verdict(trace.path(), strict);
    }

    private void visit(Records record) {
        while (record.next()) {
            lastTime = record.time();
            if (lastTime < latestTime) {
                found(Flaw.UNSORTED, record, () -> "time " + lastTime + " follows " + latestTime);
            }
            latestTime = Math.max(latestTime, lastTime);
            if (record.hasOddFields()) {
                found(Flaw.ODD_FIELDS, record, () -> "it was read as Paraver reads it");
            }
            checkCpu(record, record.thread(), record.cpu());
            switch (record.kind()) {
                case Records.STATE -> checkState(record);
                case Records.MESSAGE -> checkMessage(record);
                default -> events += record.events();
            }
            checkTime(record);
        }
    }

    private void checkState(Records state) {
        states++;
        int thread = state.thread();
        if (state.end() < state.time()) {
            found(Flaw.REVERSED_STATE, state, () -> "from " + state.time() + " to " + state.end());
        } else if (Math.max(state.time(), stateBegin[thread]) < Math.min(state.end(), stateEnd[thread])) {
            found(Flaw.OVERLAPPING_STATES, state, () -> "the state before lasts until " + stateEnd[thread]);
        }
        stateBegin[thread] = state.time();
        stateEnd[thread] = state.end();
    }

    private void checkMessage(Records message) {
        messages++;
        checkCpu(message, message.receiver(), message.receiverCpu());
        if (message.physicalReceive() < message.time()) {
            found(
                    Flaw.BACKWARD_MESSAGE,
                    message,
                    () -> "sent at " + message.time() + ", received at " + message.physicalReceive());
        }
    }

    private void checkCpu(Records record, int thread, long cpu) {
        if (cpu != 0 && header.nodes() > 0 && !header.hasCpu(header.nodeOf(header.taskOf(thread)), cpu)) {
            found(Flaw.WRONG_CPU, record, () -> "thread " + header.threadName(thread) + " on CPU " + cpu);
        }
    }

    private void checkTime(Records record) {
        long latest = latestTimeOf(record);
        reach = Math.max(reach, latest);
        if (latest > header.endTime()) {
            found(Flaw.PAST_THE_END, record, () -> "time " + latest + " is after " + header.endTime());
        }
    }

    private static long latestTimeOf(Records record) {
        return switch (record.kind()) {
            case Records.STATE -> Math.max(record.time(), record.end());
            case Records.MESSAGE ->
                Math.max(
                        Math.max(record.time(), record.physicalSend()),
                        Math.max(record.logicalReceive(), record.physicalReceive()));
            default -> record.time();
        };
    }

    private void found(Flaw flaw, Records record, Supplier<String> words) {
        findings.add(flaw, () -> "line " + record.line() + ": " + words.get());
    }

    private void checkExtent() {
        long end = header.endTime();
        if (states + events + messages == 0) {
            findings.add(Flaw.NO_RECORDS, () -> "Paraver refuses a trace without records");
        } else if (reach < end) {
            findings.add(
                    Flaw.ENDS_EARLY,
                    () -> "the records end at " + reach + " of " + end
                            + "; unless it was filtered, the file is cut short");
        } else if (latestTime > end && lastTime <= end) {
            // mpi2prv does this where times step back, as in a run with a circular buffer.
            findings.forget(Flaw.PAST_THE_END);
            findings.add(Flaw.END_OF_LAST_LINE, () -> "line 1: it says " + end + ", but records reach " + reach);
        }
    }

    private Verdict verdict(Path path, boolean strict) {
        StringBuilder text = new StringBuilder();
        boolean valid = true;
        for (Flaw flaw : findings.topics()) {
            Flaw.Severity severity =
                    (strict && flaw.severity == Flaw.Severity.WARNING) ? Flaw.Severity.FAULT : flaw.severity;
            valid &= severity != Flaw.Severity.FAULT;
            text.append(findings.describe(flaw, severity.name().toLowerCase(Locale.ROOT) + ": " + flaw.heading));
        }
        text.append(Terminal.printable(path.toString()))
                .append(valid ? ": valid" : ": NOT valid")
                .append(" (states " + states + ", events " + events + ", messages " + messages + ")\n");
        return new Verdict(valid, text.toString());
    }
}
