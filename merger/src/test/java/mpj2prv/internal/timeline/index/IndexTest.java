package mpj2prv.internal.timeline.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import mpj2prv.internal.formats.paraver.Importer;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.internal.runtime.ranks.Multicore;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.Ending;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.segments.Trace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class IndexTest {
    private static final Comparator<RandomTrace.Interval> ORDER = Comparator.comparingLong(RandomTrace.Interval::begin)
            .thenComparingLong(RandomTrace.Interval::end)
            .thenComparingInt(RandomTrace.Interval::thread)
            .thenComparingLong(RandomTrace.Interval::value);

    @TempDir
    Path folder;

    private final ByteArrayOutputStream said = new ByteArrayOutputStream();

    static LongStream seeds() {
        return LongStream.range(0, 30);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aQueryFindsExactlyWhatAFullScanDoes(long seed) throws IOException {
        Random random = new Random(seed);
        RandomTrace model = new RandomTrace(random);
        TraceFile trace = TraceFile.open(model.write(folder.resolve("t.prv")), new Roles());
        Path file = folder.resolve("index");
        IndexShape shape =
                new IndexShape(model.threads, 1 + random.nextInt(3), random.nextInt(2), 8 << random.nextInt(5));
        Multicore.run(
                1 + (int) seed % 3,
                link -> RankContext.run(
                        new Resources(),
                        terminal(),
                        new Ranks(link),
                        context -> new IndexBuilder(
                                        Importer.of(trace, type -> true, context)
                                                .trace(),
                                        trace.path(),
                                        shape,
                                        context)
                                .write(Stamp.NONE, file, file)));

        try (TraceIndex index = TraceIndex.open(trace.definitions(), Stamp.NONE, file)) {
            List<RandomTrace.Interval> states = model.layers.get(Layer.STATES);
            for (int i = 0; i < 60; i++) {
                long from = i % 2 == 0
                        ? random.nextLong(model.end)
                        : states.get(random.nextInt(states.size())).end();
                long to = Math.min(model.end, from + (model.end >> random.nextInt(16)) * random.nextInt(2));
                int first = random.nextInt(model.threads);
                Window window =
                        i == 0 ? whole(model) : new Window(from, to, first, random.nextInt(first, model.threads));
                assertFinds(index, model, window);

                assertRanks(index, states, window);
            }
        }
    }

    private static void assertRanks(TraceIndex index, List<RandomTrace.Interval> states, Window window) {
        Ranking ranking = new Ranking(index, List.of(index.states()), state -> state != 2, window::holds);
        Comparator<Interval> inTime = Comparator.comparingLong(Interval::begin).thenComparingInt(Interval::thread);
        List<Interval> all = states.stream()
                .filter(state -> state.value() != 2 && window.holds(state.thread()))
                .map(state -> new Interval(state.thread(), state.begin(), state.end(), index.states(), state.value()))
                .sorted(inTime)
                .toList();
        Interval start = new Interval(window.firstThread(), window.from(), 0, index.states(), 0);
        assertThat(ranking.longest(window.from(), window.to(), 5))
                .isEqualTo(all.stream()
                        .filter(state -> state.begin() < window.to() && state.end() > window.from())
                        .sorted(Comparator.comparingLong(Interval::length).reversed())
                        .limit(5)
                        .toList());
        assertThat(ranking.next(start.begin(), start.thread()))
                .isEqualTo(all.stream()
                        .filter(state -> inTime.compare(state, start) > 0)
                        .limit(1)
                        .toList());
        assertThat(ranking.previous(start.begin(), start.thread()))
                .isEqualTo(all.stream().filter(state -> inTime.compare(state, start) < 0).max(inTime).stream()
                        .toList());
    }

    private static Window whole(RandomTrace model) {
        return new Window(0, model.end, 0, model.threads - 1);
    }

    private static TraceIndex assertFinds(TraceIndex index, RandomTrace model, Window window) {
        model.layers.forEach((id, all) -> {
            List<RandomTrace.Interval> found = new ArrayList<>();
            index.scan(
                    index.layer(id).orElseThrow(),
                    window,
                    (records, row) -> found.add(new RandomTrace.Interval(
                            records.thread(row),
                            id == Layer.MESSAGES ? records.receiver(row) : records.thread(row),
                            records.begin(row),
                            records.end(row),
                            records.value(row))));
            found.sort(ORDER);
            assertThat(found)
                    .as("layer %d in %s", id, window)
                    .isEqualTo(all.stream()
                            .filter(each -> each.begin() <= window.to() && each.end() >= window.from())
                            .filter(each -> window.holds(each.thread()) || window.holds(each.other()))
                            .sorted(ORDER)
                            .toList());
        });
        return index;
    }

    @Test
    void anIndexIsBuiltOnceAndAgainWhenTheTraceChanges() throws IOException {
        RandomTrace first = new RandomTrace(new Random(1));
        Path trace = first.write(folder.resolve("t.prv"));
        assertThat(use(trace, first)).contains("building");
        assertThat(use(trace, first)).isEmpty();

        FileTime written = Files.getLastModifiedTime(trace);
        RandomTrace second = new RandomTrace(new Random(2));
        Files.setLastModifiedTime(second.write(trace), written);
        assertThat(use(trace, second)).contains("before the trace last changed", "building");
    }

    @Test
    void damageNeverGivesAWrongAnswer() throws IOException {
        Random random = new Random(3);
        RandomTrace model = new RandomTrace(random);
        Path trace = model.write(folder.resolve("t.prv"));
        Path file = folder.resolve("t.prv.index");
        use(trace, model);
        byte[] sound = Files.readAllBytes(file);
        for (int length : new int[] {0, 11, sound.length / 2, sound.length - 1}) {
            Files.write(file, Arrays.copyOf(sound, length));
            assertThat(use(trace, model)).contains("building");
        }
        int rebuilt = 0;
        for (int i = 0; i < 40; i++) {
            byte[] damaged = sound.clone();
            int at = i < 12 ? i : i < 24 ? sound.length + 7 - i : random.nextInt(sound.length);
            damaged[at] ^= (byte) (1 << random.nextInt(8));
            Files.write(file, damaged);
            // Without its first bytes it is no index, and a new one goes into the cache folder.
            Folders.remove(folder.resolve("cache"));
            rebuilt += use(trace, model).contains("building") ? 1 : 0;
        }
        // The other flips hit summaries, which these queries do not read.
        assertThat(rebuilt).isGreaterThan(30);
    }

    @Test
    void theCacheFolderServesWhereTheIndexCannotLieBesideTheTrace() throws IOException {
        RandomTrace model = new RandomTrace(new Random(4));
        Path trace = model.write(folder.resolve("t.prv"));
        Files.createDirectory(folder.resolve("t.prv.index"));
        assertThat(use(trace, model)).contains(folder.resolve("cache/mpj2prv").toString());
        assertThat(use(trace, model)).isEmpty();
    }

    /** Checks all records, and returns what the user was told meanwhile. */
    private String use(Path trace, RandomTrace model) {
        said.reset();
        RankContext.run(new Resources(), terminal(), new Ranks(), context -> {
            Function<RankContext, Trace> importer =
                    ranks -> Importer.of(TraceFile.open(trace, new Roles()), type -> true, ranks)
                            .trace();
            Optional<TraceFile> file = Optional.of(TraceFile.open(trace, new Roles()));
            try (IndexKeeper keeper = IndexKeeper.of(
                            trace, file, () -> importer.apply(context), importer, context, new Ending())
                    .orElseThrow()) {
                keeper.use(index -> assertFinds(index, model, whole(model)));
            }
        });
        return said.toString(UTF_8);
    }

    private Terminal terminal() {
        PrintStream stream = new PrintStream(said, true, UTF_8);
        return new Terminal(Map.of("XDG_CACHE_HOME", folder.resolve("cache").toString()), stream, stream);
    }

    @Test
    void anIndexOfAnEarlierFormatIsBuiltAgain() throws IOException {
        RandomTrace model = new RandomTrace(new Random(5));
        Path trace = model.write(folder.resolve("t.prv"));
        use(trace, model);
        for (int version = 1; version < BlockWriter.VERSION; version++) {
            byte[] index = Files.readAllBytes(folder.resolve("t.prv.index"));
            index[BlockWriter.MAGIC.length] = (byte) version;
            Files.write(folder.resolve("t.prv.index"), index);
            assertThat(use(trace, model)).contains("another version", "building");
        }
    }
}
