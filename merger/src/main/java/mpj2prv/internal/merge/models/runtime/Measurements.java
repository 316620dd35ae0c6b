package mpj2prv.internal.merge.models.runtime;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordTypes;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.merge.translate.CounterTypes;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Reach;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.merge.translate.TaskLocal;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Role;

/** Counter sets, resource usage, and the statistics of bursts. */
final class Measurements {
    private static final int RESOURCES = 45_000_000;
    private static final int HEAP = 46_000_000;
    private static final int STATISTICS = 54_000_000;
    private static final int LAST_STATISTIC = STATISTICS + 200;
    private static final int TOP_DOWN = 41_100_001;
    private static final int FIRST_LEVEL_METRICS = 4;

    private static final List<String> RESOURCE_TITLES = List.of(
            "User time used",
            "System time used",
            "Maximum resident set size (in kilobytes)",
            "Text segment memory shared with other processes (kilobyte-seconds)",
            "Data segment memory used (kilobyte-seconds)",
            "Stack memory used (kilobyte-seconds)",
            "Soft page faults",
            "Hard page faults",
            "Times a process was swapped out of physical memory",
            "Input operations via the file system",
            "Output operations via the file system",
            "IPC messages sent",
            "IPC messages received",
            "Signals delivered",
            "Voluntary context switches",
            "Involuntary context switches");
    private static final List<String> HEAP_TITLES = List.of(
            "Total bytes allocated with brk/sbrk",
            "Total bytes allocated with mmap",
            "Total sbrk memory in use",
            "Total sbrk memory free",
            "Total memory in use");
    private static final List<String> TOP_DOWN_TITLES = List.of(
            "Retiring",
            "Bad Speculation",
            "FE Bound",
            "BE Bound",
            "Heavy Ops",
            "Light Ops",
            "Br Mispredict",
            "Machine Clears",
            "Fetch Latency",
            "Fetch Bandwidth",
            "Mem Bound",
            "Core Bound");

    /** From 4.2 on the same types mean other things, and the symbol files name them. */
    private static final List<String> OLD_STATISTIC_TITLES = List.of(
            "Number of P2P MPI calls",
            "Bytes sent in P2P MPI calls",
            "Bytes received in P2P MPI calls",
            "Number of GLOBAL MPI calls",
            "Bytes sent in GLOBAL MPI calls",
            "Bytes received in GLOBAL MPI calls",
            "Elapsed time in MPI",
            "Number of incoming P2P MPI calls",
            "Number of outgoing P2P MPI calls",
            "Number of partners in incoming communications",
            "Number of partners in outgoing communications",
            "Elapsed time in OTHER MPI calls",
            "Elapsed time in P2P MPI calls",
            "Elapsed time in GLOBAL MPI calls",
            "Number of OTHER MPI calls");

    private static final TaskLocal<BitSet> TITLED_STATISTICS = new TaskLocal<>(task -> new BitSet());

    private static final Rule DEFINE =
            new Rule("counter set", "Defines a set of counters for the task.", (row, record, thread) -> {
                if (!thread.task().counterSets().define(record)) {
                    thread.task().countInvalid(record);
                }
            });
    private static final Rule CHANGE = new Rule(
            "counter change",
            "Switches the thread to a set; writes its number from 1, and 0 for each new counter.",
            (row, record, thread) -> {
                thread.counters().switchTo(record.value());
                thread.task().justSwitchedTracing(false);
            });
    private static final Rule TRIGGERS = new Rule(
            "counter triggers",
            "Marks the counters that drive sampling, which are then left out.",
            (row, record, thread) -> {
                thread.updateState();
                thread.counters().markTriggers(record);
            });
    private static final Rule USAGE = new Rule(
                    "usage", "Writes the parameter under the type plus the record's value.", Measurements::usage)
            .reaching(Reach.THREAD);
    private static final Rule STATISTIC = new Rule(
                    "statistic",
                    "Writes the value under the record's own type.",
                    (row, record, thread) -> thread.emit(record.type(), record.value()))
            .reaching(Reach.THREAD);
    private static final Rule OLD_STATISTIC = new Rule(
            "old statistic", "Writes the parameter under 54000000 plus the record's value.", (row, record, thread) -> {
                thread.updateState();
                if (!emitOldStatistic(record, thread)) {
                    thread.task().countInvalid(record);
                }
            });
    private static final Rule METRICS = new Rule(
                    "top-down",
                    "Writes each used counter slot under the type plus its position.",
                    Measurements::topDown)
            .reaching(Reach.THREAD);
    private static final Rule CPU = new Rule(
                    "value plus one",
                    "Writes the record's value plus one.",
                    (row, record, thread) -> thread.emit(row.type(), record.value() + 1))
            .reaching(Reach.THREAD);

    private Measurements() {}

    static void addTo(Model model) {
        model.row(40_000_007, DEFINE).withoutCounters();
        model.row(40_000_008, CHANGE)
                .as(model.type(CounterTypes.ACTIVE_SET, "Active hardware counter set")
                        .role(Role.COUNTER_SET)
                        .shape(EventShape.SETTING)
                        .colour(CounterTypes.COLOUR));
        model.row(31_000_000, TRIGGERS).withoutCounters();
        model.row(40_000_016, USAGE)
                .as(declare(model, RESOURCES, "", RESOURCE_TITLES).get(0));
        model.row(40_000_020, USAGE).as(declare(model, HEAP, "", HEAP_TITLES).get(0));
        model.row(RecordTypes.OLD_BURST_STATISTIC, OLD_STATISTIC).during(Releases.before("4.2.0"));
        model.row(STATISTICS, STATISTIC).through(LAST_STATISTIC);
        model.range(STATISTICS, LAST_STATISTIC, Role.OTHER, Reference.NONE);
        model.range(CounterTypes.PRESETS, CounterTypes.LAST, Role.COUNTER, Reference.NONE);
        List<EventType> metrics = declare(model, TOP_DOWN, "TopDown ", TOP_DOWN_TITLES);
        model.row(41_100_013, METRICS).as(metrics.get(0));
        model.row(41_100_014, METRICS).as(metrics.get(FIRST_LEVEL_METRICS));
        model.type(41_100_000, "TopDown Level")
                .values(1, "Backend Bound", "Frontend Bound")
                .values(4, "Bad Speculation")
                .values(8, "Retiring");
        model.row(
                CPU,
                model.type(40_000_033, "Executing CPU")
                        .shape(EventShape.SETTING)
                        .colour(6));
        model.row(
                Rules.VALUE,
                model.type(40_000_133, "CPU-Event sampling interval").colour(6));
    }

    private static List<EventType> declare(Model model, int first, String prefix, List<String> titles) {
        List<EventType> types = new ArrayList<>();
        for (String title : titles) {
            types.add(model.type(first + types.size(), prefix + title));
        }
        return types;
    }

    private static void usage(EventEntry row, RecordCursor record, TracedThread thread) {
        thread.updateState();
        if (isIndex(record.value(), row.type() == HEAP ? HEAP_TITLES : RESOURCE_TITLES)) {
            thread.emit(row.type() + (int) record.value(), record.param());
        } else {
            thread.task().countInvalid(record);
        }
    }

    /** Returns whether the record's value is the number of a statistic. */
    static boolean emitOldStatistic(RecordCursor record, TracedThread thread) {
        if (!isIndex(record.value(), OLD_STATISTIC_TITLES)) {
            return false;
        }
        int index = (int) record.value();
        if (!TITLED_STATISTICS.of(thread).get(index)) {
            TITLED_STATISTICS.of(thread).set(index);
            thread.task()
                    .findings()
                    .labels()
                    .addBuiltIn(STATISTICS + index, OLD_STATISTIC_TITLES.get(index), 0, Reference.NONE);
        }
        thread.emit(STATISTICS + index, record.param());
        return true;
    }

    private static boolean isIndex(long value, List<String> titles) {
        return value >= 0 && value < titles.size();
    }

    private static void topDown(EventEntry row, RecordCursor record, TracedThread thread) {
        int metrics = row.type() == TOP_DOWN ? FIRST_LEVEL_METRICS : TOP_DOWN_TITLES.size() - FIRST_LEVEL_METRICS;
        for (int slot = 0; slot < Math.min(metrics, record.slots()); slot++) {
            if (record.slot(slot) != -1) {
                thread.emit(row.type() + slot, record.slot(slot));
            }
        }
    }
}
