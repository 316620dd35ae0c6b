package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import mpj2prv.benchmarks.RecordWriter;
import mpj2prv.benchmarks.Records;
import mpj2prv.benchmarks.RunFiles;
import mpj2prv.benchmarks.Workload;
import mpj2prv.internal.formats.extrae.RecordFormat;
import mpj2prv.support.BuiltRun;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RepairTest {
    private static final int USER_SEND = 40_000_021;
    private static final int USER_RECEIVE = 40_000_022;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"STENCIL,200", "STENCIL,-500", "ALLTOALL,300", "WORKERS,400", "SKEWED,1000"})
    void aKnownDriftIsRecovered(Workload.Pattern pattern, int drift) throws IOException {
        Workload workload = new Workload().tasks(8).steps(1_000);
        workload.pattern = pattern;
        workload.tasksPerNode = 2;
        workload.drift = drift;
        Path stats = folder.resolve("stats.json");
        assertThat(repair(List.of(workload.generate(folder.resolve("run"))), "-stats", stats))
                .isPositive();

        List<Double> found = JsonParser.parseString(Files.readString(stats))
                .getAsJsonObject()
                .getAsJsonObject("clocks")
                .getAsJsonObject("nodes")
                .asMap()
                .values()
                .stream()
                .map(node -> node.getAsJsonObject().get("driftPpm").getAsDouble())
                .toList();
        assertThat(found).hasSize(4);
        for (int node = 1; node < found.size(); node++) {
            assertThat(found.get(node)).isCloseTo(node * drift, Percentage.withPercentage(5));
        }
    }

    @ParameterizedTest
    @MethodSource("mpj2prv.support.Recordings#names")
    void aRecordedRunIsRepairedOrUnchanged(String name) throws IOException {
        repair(Recordings.arguments(Recordings.unpack(name, folder), "default"));
    }

    @Test
    void aMergeCountsBackwardMessagesAndNamesTheOption() {
        Path run = Recordings.unpack("v5-lammps", folder);
        assertThat(Product.run(run, "-o", folder.resolve("out.prv"))
                        .assertDone()
                        .err())
                .contains("396", "-repair-clocks");
    }

    @Test
    void linesThatAreNoMpiMessagesAreNoEvidence() throws IOException {
        Path tasks = Recordings.unpackAwkward("omp-task-lines", folder).resolve("early-start");
        Path gpu = new BuiltRun(folder.resolve("gpu"))
                .task(
                        host -> host.message(-1, 64, 1, 0).put(300_000, USER_SEND, 0),
                        stream -> stream.message(-1, 64, 1, 0).put(3_600, USER_RECEIVE, 0))
                .finish();
        for (Path run : List.of(tasks, gpu)) {
            Path plain = folder.resolve("plain.prv");
            assertThat(Product.run(run, "-o", plain).assertDone().err()).isEmpty();
            assertThat(backward(Prv.read(plain))).isEqualTo(1);
            Disk.assertSameBytes(Product.merge(run, folder.resolve("repaired.prv"), "-repair-clocks"), plain);
        }
    }

    @Test
    void aTasksThreadsMoveTogether() throws IOException {
        Prv trace = new BuiltRun(folder)
                .task(out -> out.message(1, 8, 1, 1).put(50_000, Records.SEND, 0))
                .task(
                        host -> {
                            host.message(0, 8, 1, 1).put(10_000, Records.RECV, 0);
                            host.message(-1, 64, 1, 0).put(11_000, USER_SEND, 0);
                        },
                        stream -> stream.message(-1, 64, 1, 0).put(12_000, USER_RECEIVE, 0))
                .merge("-repair-clocks");

        assertThat(trace.messages()).hasSize(2);
        assertThat(backward(trace)).isZero();
    }

    /** Each step's shift feeds the next, so the repair has to follow one chain through the whole run. */
    @Test
    void aLongChainOfShiftsIsFollowedToItsEnd() throws IOException {
        Path run = folder.resolve("ring");
        try (RunFiles files = new RunFiles(run, RecordFormat.USUAL)) {
            for (int task = 0; task < 4; task++) {
                try (RecordWriter out = files.addThread("node" + task, task, 0, "S 0\nS 0\n")) {
                    Random jitter = new Random(31L * task * task + task);
                    out.put(0, Records.APPLICATION, 1);
                    for (long step = 1; step <= 8_000; step++) {
                        long start = 12_000 * step + jitter.nextInt(9_000);
                        out.message((task + 1) % 4, 8, 0, 1).put(start, Records.SEND, 0);
                        out.message((task + 3) % 4, 8, 0, 1).put(start + 1_000, Records.RECV, 0);
                    }
                    out.put(100_000_000, Records.APPLICATION, 0);
                }
            }
        }
        assertThat(repair(List.of(run))).isGreaterThan(9_000);
        Disk.assertSameBytes(
                Product.merge(run, folder.resolve("three.prv"), "-repair-clocks", "-np", 3, "-maxmem", 16),
                folder.resolve("repaired.prv"));
    }

    /** Two tasks that each receive at the first time and answer at the second. */
    private Path answeringEachOther(long[]... times) throws IOException {
        BuiltRun run = new BuiltRun(folder.resolve("run"));
        for (int task = 0; task < 2; task++) {
            long[] own = times[task];
            int other = 1 - task;
            run.task(out -> {
                out.message(other, 8, 0, 1).put(own[0], Records.RECV, 0);
                out.message(other, 8, 0, 1).put(own[1], Records.SEND, 0);
            });
        }
        return run.finish();
    }

    @Test
    void messagesThatNoClockExplainsAreCountedAndNotHidden() throws IOException {
        Path run = answeringEachOther(new long[] {100, 200}, new long[] {150, 900});

        assertThat(Product.run(run, "-repair-clocks", "-o", folder.resolve("out.prv"))
                        .assertDone()
                        .err())
                .contains("contradictory-message: 1 ")
                .doesNotContain("-repair-clocks moves");
    }

    @Test
    void answersAtTheVerySameTimeAreNoContradiction() throws IOException {
        assertThat(repair(List.of(answeringEachOther(new long[] {100, 100}, new long[] {120, 120}))))
                .isEqualTo(1);
    }

    /** Returns how many messages ran backwards before. */
    private long repair(List<?> input, Object... options) throws IOException {
        Path plain = folder.resolve("plain.prv");
        Path repaired = folder.resolve("repaired.prv");
        Product.run(input, "-o", plain).assertDone();
        Product.run(input, "-repair-clocks", List.of(options), "-o", repaired).assertDone();
        Product.run("check", "-strict", repaired).assertDone();
        Prv before = Prv.read(plain);
        Prv after = Prv.read(repaired);
        assertThat(backward(after)).isZero();
        Prv.assertSame(withoutTimes(after), withoutTimes(before));
        assertThat(eventOrder(after)).isEqualTo(eventOrder(before));
        if (backward(before) == 0) {
            Disk.assertSameBytes(repaired, plain);
        }
        return backward(before);
    }

    private static long backward(Prv trace) {
        return trace.messages().stream()
                .filter(message -> message.physicalReceive() < message.logicalSend())
                .count();
    }

    private static List<String> withoutTimes(Prv trace) {
        return trace.messages().stream()
                .map(message ->
                        message.sender() + " " + message.receiver() + " " + message.size() + " " + message.tag())
                .toList();
    }

    private static Map<String, List<String>> eventOrder(Prv trace) {
        return trace.events().stream()
                .collect(Collectors.groupingBy(
                        Prv.Event::row,
                        Collectors.mapping(event -> event.type() + "=" + event.value(), Collectors.toList())));
    }

    /** The shifts of a long run are found for many periods at once, and must fit together at their edges. */
    @Test
    void shiftsAllOverALongRunLeaveNoMessageBackwards() throws IOException {
        Workload workload = new Workload().tasks(64).steps(1_500);
        workload.tasksPerNode = 4;
        workload.drift = 20;
        Path run = workload.generate(folder.resolve("run"));
        assertThat(repair(List.of(run))).isPositive();
        Path three = folder.resolve("three.prv");
        assertThat(Product.run(run, "-repair-clocks", "-np", 3, "-threads", 3, "-o", three)
                        .assertDone()
                        .err())
                .containsPattern("forward shifts by up to [1-9]");
        Disk.assertSameBytes(three, folder.resolve("repaired.prv"));
    }
}
