package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Sum;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.State;

/** What a fold finds. Those of all folds add up to that of the trace, from which rank 0 makes the report. */
final class Figures {
    private static final int CULPRITS = 5;
    private static final int HEAVIEST_PAIRS = 10;

    /** The messages from one task to another. The key holds the sending task above the receiving one. */
    record Flow(long key, long count, long bytes) {}

    final KeyedSums states = new KeyedSums();
    /** By type of MPI call, in the order of {@link Analysis#callTypes}. */
    final List<KeyedSums> calls;
    // By the task that was late.
    final KeyedSums lateSenders = new KeyedSums();
    final KeyedSums lateReceivers = new KeyedSums();
    /** Class n holds the sizes of n bits. */
    final KeyedSums sizes = new KeyedSums();

    final Sum instructions = new Sum();
    final Sum cycles = new Sum();
    long backwards;

    /** All messages of a pair are seen by one fold, so the heaviest of the trace are among the folds' heaviest. */
    private final TreeSet<Flow> heaviest = new TreeSet<>(Comparator.<Flow>comparingLong(flow -> -flow.bytes)
            .thenComparingLong(flow -> -flow.count)
            .thenComparingLong(Flow::key));

    Figures(int callTypes) {
        calls = Stream.generate(KeyedSums::new).limit(callTypes).toList();
    }

    void add(Flow flow) {
        heaviest.add(flow);
        if (heaviest.size() > HEAVIEST_PAIRS) {
            heaviest.pollLast();
        }
    }

    private List<KeyedSums> tables() {
        return Stream.concat(Stream.of(states, lateSenders, lateReceivers, sizes), calls.stream())
                .toList();
    }

    void pack(Packer out) {
        tables().forEach(table -> table.pack(out));
        instructions.pack(out);
        cycles.pack(out);
        out.putLong(backwards).putInt(heaviest.size());
        heaviest.forEach(flow -> out.putLong(flow.key).putLong(flow.count).putLong(flow.bytes));
    }

    void addPacked(Unpacker in) {
        tables().forEach(table -> table.addPacked(in));
        instructions.addPacked(in);
        cycles.addPacked(in);
        backwards += in.getLong();
        for (int left = in.getInt(); left > 0; left--) {
            add(new Flow(in.getLong(), in.getLong(), in.getLong()));
        }
    }

    /** Time that no state record covers is idle, as in Paraver. */
    List<Report.StateTime> stateTable(Labels labels, double threadTime) {
        double uncovered = Math.max(0, threadTime - states.overall().sum.value());
        states.of(State.IDLE.number());
        return states.keys()
                .mapToObj(state -> new Report.StateTime(
                        (int) state,
                        labels.stateName((int) state),
                        states.of(state).sum.value() + (state == State.IDLE.number() ? uncovered : 0)))
                .filter(row -> row.time() > 0)
                .sorted(Comparator.comparingDouble(Report.StateTime::time).reversed())
                .toList();
    }

    List<Report.CallTime> callTable(Labels labels, int[] types) {
        List<Report.CallTime> table = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            for (long call : calls.get(i).keys().toArray()) {
                KeyedSums.Total total = calls.get(i).of(call);
                String name = labels.valueLabel(types[i], call).orElse(types[i] + "=" + call);
                table.add(new Report.CallTime(name, total.count, total.sum.value()));
            }
        }
        table.sort(Comparator.comparingDouble(Report.CallTime::time).reversed().thenComparing(Report.CallTime::name));
        return table;
    }

    static Report.Lateness lateness(KeyedSums byTask, Header header) {
        List<Report.Culprit> culprits = byTask.keys()
                .mapToObj(task -> new Report.Culprit(
                        header.taskName((int) task), byTask.of(task).sum.value()))
                .sorted(Comparator.comparingDouble(Report.Culprit::time).reversed())
                .limit(CULPRITS)
                .toList();
        return new Report.Lateness(byTask.overall().count, byTask.overall().sum.value(), culprits);
    }

    Report.Messages messages(Header header) {
        return new Report.Messages(
                sizes.overall().count,
                sizes.overall().sum.value(),
                backwards,
                sizes.keys()
                        .mapToObj(bits -> new Report.SizeClass(
                                (1L << bits) >>> 1,
                                (1L << bits) - 1,
                                sizes.of(bits).count,
                                sizes.of(bits).sum.value()))
                        .toList(),
                heaviest.stream()
                        .map(flow -> new Report.Pair(
                                header.taskName((int) (flow.key >>> Integer.SIZE)),
                                header.taskName((int) flow.key),
                                flow.count,
                                (double) flow.bytes))
                        .toList());
    }
}
