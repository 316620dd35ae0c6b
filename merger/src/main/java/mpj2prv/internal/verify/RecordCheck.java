package mpj2prv.internal.verify;

import java.io.Serializable;
import java.util.function.Supplier;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Records;

/** Checks the records of some tasks against the header and against each other. */
final class RecordCheck implements Fold {
    /** Each thread's latest state. The folds share it, since no two have the same thread. */
    static final class LastStates {
        private final long[] begin;
        private final long[] end;

        LastStates(int threads) {
            begin = new long[threads];
            end = new long[threads];
        }
    }

    /** What can be judged only once all records have been seen. */
    static final class Totals implements Serializable {
        long states;
        long events;
        long messages;
        long lastLine;
        long timeOfLastLine;
        long latestBegin;
        long reach;

        void add(Totals other) {
            states += other.states;
            events += other.events;
            messages += other.messages;
            noteLine(other.lastLine, other.timeOfLastLine);
            latestBegin = Math.max(latestBegin, other.latestBegin);
            reach = Math.max(reach, other.reach);
        }

        private void noteLine(long line, long time) {
            if (line > lastLine) {
                lastLine = line;
                timeOfLastLine = time;
            }
        }
    }

    final FindingLog<Flaw> findings = new FindingLog<>(Flaw.class);
    final Totals totals = new Totals();
    private final Header header;
    private final LastStates last;

    RecordCheck(Header header, LastStates last) {
        this.header = header;
        this.last = last;
    }

    @Override
    public void accept(Records record) {
        while (record.next()) {

            if (record.hasOddFields()) {
                found(Flaw.ODD_FIELDS, record, () -> "it was read as Paraver reads it");
            }
            checkCpu(record, record.thread(), record.cpu());
            switch (record.kind()) {
                case Records.STATE -> checkState(record);
                case Records.MESSAGE -> checkMessage(record);
                default -> totals.events += record.events();
            }
            checkTime(record);
        }
    }

    private void checkState(Records state) {
        totals.states++;
        int thread = state.thread();
        if (state.end() < state.time()) {
            found(Flaw.REVERSED_STATE, state, () -> "from " + state.time() + " to " + state.end());
        } else if (Math.max(state.time(), last.begin[thread]) < Math.min(state.end(), last.end[thread])) {
            found(Flaw.OVERLAPPING_STATES, state, () -> "the state before lasts until " + last.end[thread]);
        }
        last.begin[thread] = state.time();
        last.end[thread] = state.end();
    }

    private void checkMessage(Records message) {
        totals.messages++;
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
        long latest = record.latestTime();
        totals.noteLine(record.line(), record.time());
        totals.latestBegin = Math.max(totals.latestBegin, record.time());
        totals.reach = Math.max(totals.reach, latest);
        if (latest > header.endTime()) {
            found(Flaw.PAST_THE_END, record, () -> "time " + latest + " is after " + header.endTime());
        }
    }

    private void found(Flaw flaw, Records record, Supplier<String> words) {
        long place = record.line() > 0 ? record.line() : record.time();
        findings.add(flaw, place, record.thread(), 1, () -> where(record) + ": " + words.get());
    }

    private String where(Records record) {
        return record.line() > 0
                ? "line " + record.line()
                : "at " + record.time() + " on " + header.threadName(record.thread());
    }
}
