package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import mpj2prv.benchmarks.Workload;
import mpj2prv.merging.RandomRun;
import mpj2prv.support.BuiltRun;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CutTest {
    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, 64);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aCutEqualsThePlainModels(long seed) throws IOException {
        boolean stepsBack = seed % 3 == 0;
        // Where time steps back, the whole trace no longer shows which calls nest.
        Set<Long> unclear = stepsBack ? Set.of(50_000_001L) : Set.of();
        Path run = new RandomRun(seed, stepsBack, seed < 60 ? 250 : 8_000).write(folder.resolve("run"));
        Prv whole = Prv.read(Product.merge(run, folder.resolve("whole.prv")));
        Random random = new Random(seed);
        int tasks = whole.events().stream()
                .mapToInt(event -> PlainCut.task(event.row()))
                .max()
                .orElseThrow();
        for (int i = 0; i < 3; i++) {
            // Edges fall on records, or right beside them.
            long[] edges = random.ints(2, 0, whole.states().size())
                    .mapToLong(at -> Math.max(0, whole.states().get(at).begin() - random.nextInt(2)))
                    .sorted()
                    .toArray();
            int sure = 1 + random.nextInt(tasks);
            PlainCut model = new PlainCut(
                    edges[0],
                    random.nextInt(5) == 0 ? whole.endTime() + 10 : edges[1] + 1,
                    IntStream.rangeClosed(1, tasks)
                            .filter(task -> task == sure || random.nextInt(4) > 0)
                            .boxed()
                            .toList(),
                    random.nextInt(4) == 0 && !stepsBack ? Set.of(7_000L) : unclear,
                    random.nextInt(4) > 0);
            if (model.states(whole).isEmpty() && model.events(whole).isEmpty()) {
                Product.run(run, "-o", folder.resolve("cut.prv"), model.options())
                        .assertFailed(1, "holds no records");
                continue;
            }
            Prv cut = Prv.read(Product.merge(run, folder.resolve("cut.prv"), model.options()));
            Prv.assertSame(cut.states(), model.states(whole));
            Prv.assertSame(cut.events(), model.events(whole));
            Prv.assertSame(cut.messages(), model.messages(whole));
            assertThat(cut.endTime()).isEqualTo(model.clip(whole.endTime()));
        }
    }

    @Test
    void aCutHasTheSameBytesOnAnyRanks() throws IOException {
        Path run = Recordings.unpack("v5-lammps", folder);
        List<String> cut = List.of("-from", "0.7s", "-to", "900ms", "-tasks", "2-4,7", "-repair-clocks");
        Path alone = Product.merge(run, folder.resolve("alone.prv"), cut);
        assertThat(Prv.read(alone).messages()).isNotEmpty();
        for (int ranks : new int[] {2, 3, 7}) {
            Product.launch(folder, "-np", ranks, run, cut, "-o", "shared.prv").assertDone();
            Disk.assertSameBytes(folder.resolve("shared.prv"), alone);
        }
    }

    @Test
    void markersSpanFromTheFirstThreadToTheLast() throws IOException {
        Path run = new Workload().tasks(4).steps(20).generate(folder.resolve("run"));
        Prv whole = Prv.read(Product.merge(run, folder.resolve("whole.prv")));
        Path marked = Product.merge(run, folder.resolve("marked.prv"), "-between", "1000=10,1000=12");
        Path timed = Product.merge(
                run,
                folder.resolve("timed.prv"),
                "-from",
                iteration(whole, 10).min().orElseThrow() + "ns",
                "-to",
                iteration(whole, 12).max().orElseThrow() + "ns");
        Disk.assertSameBytes(marked, timed);
        Product.run(run, "-between", "1000=10,1000=99", "-o", marked).assertFailed(1, "1000=99");
    }

    private static LongStream iteration(Prv trace, long number) {
        return trace.events().stream()
                .filter(event -> event.type() == 1000 && event.value() == number)
                .mapToLong(Prv.Event::time);
    }

    @Test
    void nestedFunctionsAreOpenedAndClosedInFull() throws IOException {
        int function = 60_000_019;
        Prv cut = new BuiltRun(folder)
                .symbols("U 0x1000 \"outer\" \"a.c\" 1\nU 0x2000 \"inner\" \"a.c\" 2\n")
                .task(out -> {
                    out.parameters(0x1000, 0).put(100, function, 0x1000);
                    out.parameters(0x2000, 0).put(200, function, 0x2000);
                    out.put(800, function, 0);
                    out.put(900, function, 0);
                })
                .merge("-from", "300ns", "-to", "500ns");
        assertThat(cut.events())
                .filteredOn(event -> event.type() == function)
                .extracting(event -> event.time() + (event.value() == 0 ? " leave" : " enter"))
                .containsExactly("0 enter", "0 enter", "200 leave", "200 leave");
    }

    @Test
    void theHeaderCommunicatorsAndRowsFitTheTasksKept() throws IOException {
        Path run = new Workload().tasks(6).steps(3).generate(folder.resolve("run"));
        Path cut = Product.merge(run, folder.resolve("cut.prv"), "-tasks", "2,5");
        assertThat(Prv.read(cut).header()).contains(":1:2(1:1,1:1)");
        assertThat(Files.readAllLines(cut)).contains("c:1:1:2:1:2");
        assertThat(Disk.beside(cut, ".row")).content().contains("LEVEL THREAD SIZE 2\nTHREAD 1.2.1\nTHREAD 1.5.1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-from 1us", "-tasks 1", "-drop 1000", "-no-messages"})
    void aFilteredMergeKeepsItsInputs(String filter) throws IOException {
        Path run = new Workload().tasks(4).steps(3).generate(folder.resolve("run"));
        Map<String, String> before = Disk.snapshot(run);
        Product.merge(run, folder.resolve("cut.prv"), "-no-keep-mpits", List.of(filter.split(" ")));
        assertThat(Disk.snapshot(run)).isEqualTo(before);
    }

    @Test
    void anEmptyCutIsRefused() throws IOException {
        Path run = new Workload().tasks(4).steps(3).generate(folder.resolve("run"));
        Path cut = folder.resolve("cut.prv");
        Product.run(run, "-o", cut, "-from", "100s").assertFailed(1, "the run ends at");
        Product.run(run, "-o", cut, "-from", "2ms", "-to", "1ms").assertFailed(2, "-to");
        Product.run(run, "-o", cut, "-tasks", "9").assertFailed(2, "-tasks");
        assertThat(cut).doesNotExist();
    }
}
