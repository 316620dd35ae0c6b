package mpj2prv.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import mpj2prv.benchmarks.RecordWriter;
import mpj2prv.support.BuiltRun;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the merger to {@code events.tsv}, a table of what Extrae 5.1.2's record types mean. Each row gets a task. */
class EventTableTest {
    private static final long BEGIN = 100;
    private static final long END = 200;

    private record Line(
            int input, String selector, String kind, String state, String type, String value, String label) {
        long selected(String field, long otherwise) {
            return selector.startsWith(field + "=")
                    ? Long.parseLong(selector.substring(field.length() + 1))
                    : otherwise;
        }

        void write(RecordWriter out) {
            if (kind.equals("gpu-host-call") || kind.equals("gpu-device")) {
                out.parameters(1, 64).put(BEGIN, input, begin());
                out.parameters(0, 64).put(END, input, begin());
            } else {
                long param = selected("param", kind.equals("acc-data") ? 0 : 1);
                out.parameters(param, 0).put(BEGIN, input, begin());
                out.parameters(param, 0).put(END, input, 0);
            }
        }

        /** A value that means something: 3 takes a lock, and is a copy on a device. */
        long begin() {
            return selected("value", kind.equals("omp-lock") || kind.equals("gpu-device") ? 3 : 1);
        }

        /** The table has mpi2prv's state for a device's asynchronous transfers, which is an oversight. */
        int entered() {
            return kind.equals("opencl-transfer") && input > 64_100_000 ? 17 : Integer.parseInt(state);
        }

        /** Of these, the state column is not simply what a begin record enters. */
        boolean entersItsState() {
            return state.matches("[1-9]\\d*")
                    && !Set.of("pthread-exit", "tracing-switch", "task-mute").contains(kind);
        }
    }

    @Test
    void everyRowIsTranslatedAsTheTableSays(@TempDir Path folder) throws IOException {
        List<Line> lines = Files.readAllLines(Product.ROOT.resolve("tests/traces/events.tsv")).stream()
                .skip(1)
                .map(text -> text.split("\t"))
                .map(cells -> new Line(
                        Integer.parseInt(cells[0]), cells[2], cells[4], cells[5], cells[6], cells[7], cells[8]))
                .toList();
        BuiltRun run = new BuiltRun(folder);
        for (Line line : lines) {
            run.task(line::write);
        }
        Outcome outcome = Product.run(
                        run.finish(), "-extrae-version", "5.1.2", "-split-states", "-o", folder.resolve("out.prv"))
                .assertDone();
        Prv trace = Prv.read(folder.resolve("out.prv"));

        assertThat(lines).hasSize(721);
        assertThat(outcome.err()).doesNotContain("unknown-record");
        List<String> faults = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String fault = faultOf(lines.get(i), "1." + (i + 1) + ".1", trace);
            if (fault != null) {
                faults.add(fault + " of " + lines.get(i));
            }
        }
        assertThat(faults).isEmpty();
    }

    private static String faultOf(Line line, String row, Prv trace) {
        if (line.entersItsState() && !trace.states().contains(new Prv.State(row, BEGIN, END, line.entered()))) {
            return "the state";
        }
        long value = switch (line.value) {
            case "value" -> line.begin();
            case "param" -> 1;
            default -> line.value.matches("[1-9]\\d*") ? Long.parseLong(line.value) : -1;
        };
        if (!line.type.matches("\\d+") || value < 0) {
            return null;
        }
        long type = Long.parseLong(line.type);
        if (!trace.events().contains(new Prv.Event(row, BEGIN, type, value))) {
            return "the event";
        }
        boolean labelsType = !line.value.matches("\\d+") && trace.labels().contains(type + "    " + line.label);
        return line.label.equals("-") || labelsType || line.label.equals(trace.label(type, value)) ? null : "the label";
    }
}
