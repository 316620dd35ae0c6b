package mpj2prv.merging;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import mpj2prv.benchmarks.Records;
import mpj2prv.benchmarks.Workload;
import mpj2prv.support.BuiltRun;
import mpj2prv.support.Disk;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways in which a merge shares out or saves work on large runs change nothing in the result. */
class LargeShapesTest {
    private static final int SWITCH = 40_000_012;
    private static final int MUTE = 40_000_014;

    @TempDir
    Path folder;

    private static BuiltRun.Script functions(long phase, Map<Long, int[]> extras) {
        return out -> {
            for (long time = 100; time < 900_000; time += 100) {
                out.put(time + phase, Records.PARALLEL_FUNCTION, time % 200 == 0 ? 0 : 0x40_1000 + time % 700);
                if (extras.containsKey(time)) {
                    out.put(time + phase, extras.get(time)[0], extras.get(time)[1]);
                }
            }
        };
    }

    @Test
    void aRecordThatReachesAllThreadsDoesSoAtItsTime() throws IOException {
        Path run = new BuiltRun(folder.resolve("run"))
                .task(
                        functions(0, Map.of(200_000L, new int[] {MUTE, 0}, 250_000L, new int[] {MUTE, 1})),
                        functions(0, Map.of(600_000L, new int[] {SWITCH, 0}, 600_500L, new int[] {SWITCH, 1})),
                        functions(30, Map.of()))
                .finish();

        Prv inLanes = Prv.read(Product.merge(run, folder.resolve("lanes.prv"), "-threads", 3));
        // With this option a task is never divided.
        Prv inStep = Prv.read(Product.merge(run, folder.resolve("step.prv"), "-task-view"));

        assertThat(inLanes.events()).isNotEmpty().noneMatch(event -> event.time() > 200_000 && event.time() < 250_000);
        Prv.assertSame(inLanes.states(), inStep.states());
        Prv.assertSame(inLanes.events(), inStep.events());
    }

    @Test
    void aRunInLanesIsReportedAndCutAsItsTraceIs() throws IOException {
        Workload shape = new Workload().tasks(2).steps(1_500);
        shape.threads = 5;
        shape.counters = 2;
        Path run = shape.generate(folder.resolve("run"));
        Path trace = Product.merge(run, folder.resolve("whole.prv"));
        Object cut = List.of("-from", "20ms", "-to", "60ms");

        Product.run("diff", run, trace).assertDone();
        assertThat(Product.json("report", run).get("useful"))
                .isEqualTo(Product.json("report", trace).get("useful"));
        Product.run(
                        "diff",
                        Product.merge(run, folder.resolve("of-run.prv"), cut, "-threads", 3),
                        Product.merge(trace, folder.resolve("of-trace.prv"), cut))
                .assertDone();
    }

    @Test
    void aReceiveThatOutlastsTheCutStillTakesItsMessage() throws IOException {
        BuiltRun.Script busy = out -> LongStream.range(1_000, 20_000)
                .forEach(time -> out.parameters(time, 0).put(time, Records.USER_EVENT, 7));
        BuiltRun run = new BuiltRun(folder.resolve("run"))
                .task(out -> {
                    for (int message = 1; message <= 2; message++) {
                        out.put(100 * message, Records.SEND, 1);
                        out.message(1, message, 0, Records.WORLD).put(100 * message + 10, Records.SEND, 0);
                    }
                    busy.write(out);
                })
                .task(out -> {
                    out.put(10, Records.IRECV, 1);
                    out.message(0, 1, 0, Records.WORLD).aux(5).put(20, Records.IRECV, 0);
                    out.put(300, Records.RECV, 1);
                    out.message(0, 2, 0, Records.WORLD).put(310, Records.RECV, 0);
                    busy.write(out);
                    out.message(0, 1, 0, Records.WORLD).aux(5).put(30_000, Records.COMPLETION, 0);
                });
        Path trace = folder.resolve("cut.prv");

        Outcome outcome = Product.run(run.finish(), "-to", "500ns", "-o", trace).assertDone();

        assertThat(Files.readAllLines(trace))
                .filteredOn(line -> line.startsWith("3:"))
                .containsExactly("3:1:1:1:1:200:210:2:1:2:1:300:310:2:0");
        assertThat(outcome.err()).doesNotContain("unmatched");
    }

    @Test
    void tasksThatAreNotKeptAreNotRead() throws IOException {
        Path run = Recordings.unpack("v5-lammps", folder);
        Path statistics = folder.resolve("stats.json");
        Path whole = Product.merge(run, folder.resolve("whole.prv"), "-stats", statistics);
        long all = firstRank(statistics).get("readBytes").getAsLong();

        Path part = Product.merge(run, folder.resolve("part.prv"), "-tasks", 3, "-stats", statistics);

        assertThat(firstRank(statistics).get("readBytes").getAsLong()).isBetween(all / 10, all / 6);
        Product.run("diff", part, Product.merge(whole, folder.resolve("of-trace.prv"), "-tasks", 3))
                .assertDone();
    }

    private static JsonObject firstRank(Path statistics) throws IOException {
        return JsonParser.parseString(Files.readString(statistics))
                .getAsJsonObject()
                .getAsJsonArray("ranks")
                .get(0)
                .getAsJsonObject();
    }

    @Test
    void ranksThatShareALongListFindWhatOneDoes() throws IOException {
        Workload shape = new Workload().tasks(1_100).steps(1);
        shape.threads = 2;
        Path run = shape.generate(folder.resolve("run"));
        Path statistics = folder.resolve("stats.json");
        Path list = run.resolve("TRACE.mpits");
        List<String> lines = Files.readAllLines(list);

        Disk.assertSameBytes(
                Product.merge(run, folder.resolve("three.prv"), "-np", 3, "-stats", statistics),
                Product.merge(run, folder.resolve("one.prv")));
        JsonObject plan = firstRank(statistics).getAsJsonObject("stages").getAsJsonObject("plan");
        assertThat(plan.get("cpuSeconds").getAsDouble()).isPositive();
        assertThat(plan.get("messages").getAsLong()).isPositive();

        Files.write(list, lines.subList(0, lines.size() - 1));
        assertThat(Product.run(run, "-np", 3, "-o", folder.resolve("short.prv")).err())
                .contains("unlisted-file", "001099000001.mpit");
        Files.delete(Path.of(lines.get(1_500).split(" ")[0]));
        Files.delete(Path.of(lines.get(2_100).split(" ")[0]));
        Product.run(run, "-np", 3, "-o", folder.resolve("gap.prv")).assertFailed(1, "TRACE.mpits, line 1501");
    }
}
