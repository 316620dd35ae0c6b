package mpj2prv.internal.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import mpj2prv.internal.formats.paraver.Importer;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.segments.Trace;

/** Small stored traces for unit tests, from the lines of a {@code .prv}. */
public final class Traces {
    public static final Terminal TERMINAL =
            new Terminal(Map.of(), System.out, new PrintStream(OutputStream.nullOutputStream(), true, UTF_8));

    private Traces() {}

    /** Gives the test a trace whose header ends at 100, with one task of so many threads on each of two CPUs. */
    public static void with(Path folder, int threads, String lines, Consumer<Trace> test) throws IOException {
        String header = "#Paraver (01/01/2024 at 00:00):100_ns:1(2):1:2(" + threads + ":1," + threads + ":1),0\n";
        TraceFile file = TraceFile.open(Files.writeString(folder.resolve("t.prv"), header + lines), Models.roles());
        RankContext.run(
                new Resources(),
                TERMINAL,
                new Ranks(),
                context -> test.accept(Importer.of(file, type -> true, context).trace()));
    }

    /** The records as a fold gets them, task by task, such as {@code 0: 10-20 state 1} or {@code 0: 15 7=1} for thread 0. */
    public static List<String> recordsOf(Trace trace) {
        Map<Integer, List<String>> byThread = new TreeMap<>();
        trace.dealByTask(Needs.ALL_RECORDS, () -> record -> {
            while (record.next()) {
                synchronized (byThread) {
                    describe(record, byThread.computeIfAbsent(record.thread(), unused -> new ArrayList<>()));
                }
            }
        });
        return byThread.values().stream().flatMap(List::stream).toList();
    }

    private static void describe(Records record, List<String> out) {
        String start = record.thread() + ": " + record.time();
        if (record.kind() == Records.STATE) {
            out.add(start + "-" + record.end() + " state " + record.state());
        } else if (record.kind() == Records.MESSAGE) {
            out.add(start + "-" + record.physicalReceive() + " to " + record.receiver());
        } else {
            for (int event = 0; event < record.events(); event++) {
                out.add(start + " " + record.type(event) + "=" + record.value(event));
            }
        }
    }
}
