package mpj2prv.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mpj2prv.benchmarks.RecordWriter;
import mpj2prv.benchmarks.Records;
import mpj2prv.benchmarks.RunFiles;
import mpj2prv.benchmarks.Workload;
import mpj2prv.internal.formats.extrae.RecordFormat;
import mpj2prv.internal.formats.extrae.RunStart;
import mpj2prv.support.BuiltRun;
import mpj2prv.support.Disk;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Started;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BoundsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"3000,1", "2,1500"})
    void descriptorsDoNotFollowTheInputs(int tasks, int threads) throws IOException {
        Workload workload = new Workload().tasks(tasks).steps(2);
        workload.threads = threads;
        Path run = workload.generate(folder.resolve("run"));
        Product.launch(folder, "-version").assertDone();
        Started.start(
                        folder,
                        Map.of(),
                        "bash",
                        "-c",
                        "ulimit -n 128 && exec \"$@\"",
                        "-",
                        Product.LAUNCHER,
                        run,
                        "-o",
                        "out.prv")
                .await()
                .assertDone();
        Disk.assertSameBytes(folder.resolve("out.prv"), Product.merge(run, folder.resolve("free.prv")));
    }

    /** A heap of this size could not hold the halves, so this fails if they are kept there. */
    @ParameterizedTest
    @ValueSource(ints = {3, -1})
    void pendingAndUnmatchedMessagesSpill(int blockingTag) throws IOException {
        int count = 400_000;
        Path run = new BuiltRun(folder.resolve("run"))
                .task(out -> {
                    for (int i = 0; i < 2 * count; i++) {
                        out.message(1, 8, i < count ? i : 3, 1).put(1 + i / 2, Records.ISEND, 0);
                    }
                })
                .task(out -> {
                    IntStream.range(0, count)
                            .forEach(i -> out.message(-1, 8, -1, 1).aux(i).put(1 + i, Records.IRECV, 0));
                    IntStream.range(0, count)
                            .forEach(i -> out.message(0, 8, count - 1 - i, 1)
                                    .aux(count - 1 - i)
                                    .put(1 + count + i, Records.COMPLETION, 0));
                    out.message(0, 8, blockingTag, 1).put(1 + 2 * count, Records.RECV, 0);
                })
                .finish();
        Outcome outcome = Started.start(
                        folder,
                        Map.of("MPJ2PRV_JAVA_OPTIONS", "-Xmx56m"),
                        Product.LAUNCHER,
                        run,
                        "-o",
                        "small.prv",
                        "-maxmem",
                        16)
                .await();

        assertThat(outcome.assertDone().err())
                .contains("unmatched-send: " + (count - 1) + " ")
                .doesNotContain("unmatched-receive");
        Disk.assertSameBytes(folder.resolve("small.prv"), Product.merge(run, folder.resolve("large.prv")));
    }

    /** Merges in a heap that holds little more than {@code -maxmem}, and again without any limit. */
    private void assertFits(Path run, int heapMegabytes, Object... options) throws IOException {
        Map<String, String> heap = Map.of("MPJ2PRV_JAVA_OPTIONS", "-Xmx" + heapMegabytes + "m");
        Started.start(folder, heap, Product.LAUNCHER, run, "-o", "small.prv", List.of(options))
                .await()
                .assertDone();
        Product.run(run, "-o", folder.resolve("large.prv"), List.of(options), "-maxmem", 512, "-threads", 2)
                .assertDone();
        Disk.assertSameBytes(folder.resolve("small.prv"), folder.resolve("large.prv"));
    }

    @Test
    void tasksThatAreActiveInTurnNeedNoMoreMemory() throws IOException {
        Workload workload = new Workload().tasks(32).steps(2_500);
        workload.pattern = Workload.Pattern.RELAY;
        workload.counters = 6;

        assertFits(workload.generate(folder.resolve("run")), 110, "-maxmem", 64, "-threads", 16);
    }

    @Test
    void receivesThatWaitBehindThoseOfAnyTagSpill() throws IOException {
        int count = 300_000;
        Path run = new BuiltRun(folder.resolve("run"))
                .task(out -> IntStream.range(0, 2 * count)
                        .forEach(i -> out.message(1, 8, 3, 1).put(1 + i, Records.SEND, 0)))
                .task(out -> IntStream.range(0, 2 * count)
                        .forEach(i -> out.message(0, 8, i < count ? -1 : 3, 1).put(2 + i, Records.RECV, 0)))
                .finish();

        assertFits(run, 52, "-maxmem", 16);
    }

    @Test
    void openMpDependencesSpill() throws IOException {
        int count = 200_000;
        Path run = new BuiltRun(folder.resolve("run"))
                .symbols("O 1000 \"work\" \"a.c\" 1\n")
                .task(out -> {
                    IntStream.range(0, count)
                            .forEach(i -> out.parameters(i, i + 1).put(1, 60_000_058, 1));
                    IntStream.rangeClosed(0, count).forEach(i -> {
                        out.parameters(i, 0).put(2 + 4L * i, 60_000_059, 0x1000);
                        out.parameters(i, 0).put(4 + 4L * i, 60_000_059, 0);
                    });
                })
                .finish();

        assertFits(run, 52, "-maxmem", 16);
        assertThat(Prv.read(folder.resolve("small.prv")).messages())
                .hasSize(count)
                .allMatch(line -> line.physicalReceive() == line.logicalSend() + 2);
    }

    @Test
    void oneTasksForwardShiftsSpill() throws IOException {
        int count = 1_200_000;
        Path run = folder.resolve("run");
        try (RunFiles files = new RunFiles(run, RecordFormat.USUAL)) {
            for (int task = 0; task < 2; task++) {
                try (RecordWriter out = files.addThread("node", task, 0, "S 0\nS 0\n")) {
                    for (long i = 1; i <= count; i++) {
                        out.message(1 - task, 8, 0, 1)
                                .put(100 * i - 10 * task, task == 0 ? Records.SEND : Records.RECV, 0);
                    }
                }
            }
        }
        assertFits(run, 52, "-maxmem", 16, "-repair-clocks");
    }

    @Test
    void spillSpaceIsUsedAgain() throws IOException {
        Path statistics = folder.resolve("stats.json");
        Path run = new Workload().tasks(16).steps(8_000).generate(folder.resolve("run"));
        Product.run(run, "-o", folder.resolve("out.prv"), "-maxmem", 16, "-stats", statistics)
                .assertDone();

        JsonObject rank = JsonParser.parseString(Files.readString(statistics))
                .getAsJsonObject()
                .getAsJsonArray("ranks")
                .get(0)
                .getAsJsonObject();
        assertThat(rank.get("spillFileBytes").getAsLong())
                .isPositive()
                .isLessThan(rank.get("spilledBytes").getAsLong() * 4 / 5);
    }

    @Test
    void aCorruptCountIsRefusedByItsLimit() throws IOException {
        Path run = new BuiltRun(folder)
                .task(out ->
                        out.message(RunStart.WORLD, Integer.MAX_VALUE, 0, 1).put(1, Records.COMMUNICATOR, 1))
                .finish();
        Product.run(run, "-o", folder.resolve("a.prv"), "-salvage").assertFailed(1, ".mpit", "limit of 1000000");
    }

    @Test
    void soIsAnEndlessLine() throws IOException {
        Path list = Files.writeString(folder.resolve("TRACE.mpits"), "x".repeat(1 << 20));
        Product.run("-f", list, "-o", folder.resolve("a.prv")).assertFailed(1, "TRACE.mpits, line 1", "limit of 65536");
    }
}
