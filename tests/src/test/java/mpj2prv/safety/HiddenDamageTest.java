package mpj2prv.safety;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mpj2prv.benchmarks.RecordWriter;
import mpj2prv.benchmarks.Records;
import mpj2prv.benchmarks.RunFiles;
import mpj2prv.internal.formats.extrae.RecordFormat;
import mpj2prv.support.BuiltRun;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Damage that leaves whole, plausible records. It is refused, while healthy runs that look like it are not. */
class HiddenDamageTest {
    private static final long SECOND = 1_000_000_000L;

    @TempDir
    Path folder;

    private Prv assertNeedsSalvage(Path run, String anomaly, String... words) throws IOException {
        Path trace = folder.resolve("out.prv");
        Product.run(run, "-o", trace).assertFailed(1, words).assertFailed(1, "-salvage");
        assertThat(Product.run(run, "-o", trace, "-salvage").assertDone().err())
                .contains(anomaly + ": 1 ")
                .contains(words);
        return Prv.read(trace);
    }

    private void assertHealthy(Path run) {
        assertThat(Product.run(run, "-o", folder.resolve("out.prv"))
                        .assertDone()
                        .err())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"v5-halo,5", "v5-hybrid,1", "v5-sampling,0", "v4-burst,2", "v3-hybrid,0"})
    void bit45OfAnyRecordsTimeIsDamageAndASalvageKeepsAllElse(String name, int fileNumber) throws IOException {
        Path run = Recordings.unpack(name, folder);
        Prv whole = Prv.read(Product.merge(run, folder.resolve("whole.prv")));
        Path file = Recordings.files(run, ".mpit").get(fileNumber);
        long records = Files.size(file) / 112;
        for (long record : new long[] {7, 8, records / 3, records / 2, records - 3, records - 2, records - 1}) {
            Disk.flipTime(file, record, 45);
            Prv salvaged = assertNeedsSalvage(run, "damaged-time", file + ", byte " + 112 * record);
            assertThat(salvaged.endTime())
                    .as("record %d of %d", record, records)
                    .isCloseTo(whole.endTime(), Offset.offset(1_000_000L));
            assertThat(salvaged.messages()).hasSameSizeAs(whole.messages());
            Disk.flipTime(file, record, 45);
        }
    }

    private Path runOfEvents(int type, long... seconds) throws IOException {
        try (RunFiles files = new RunFiles(folder.resolve("run"), RecordFormat.USUAL);
                RecordWriter out = files.addThread("node", 0, 0, "S 0\nS 0\n")) {
            out.put(0, Records.APPLICATION, 1);
            for (long time : seconds) {
                out.put(time * SECOND, type, 7);
            }
            out.put(1_000 * SECOND, Records.APPLICATION, 0);
        }
        return folder.resolve("run");
    }

    @Test
    void aLeapWithinTheRunIsDamageOnlyIfTheNextRecordsContradictIt() throws IOException {
        assertHealthy(runOfEvents(Records.USER_EVENT, 1, 2, 500, 501, 900));
        assertNeedsSalvage(runOfEvents(Records.USER_EVENT, 1, 2, 500, 3, 4, 5), "damaged-time", "byte 336");
        assertNeedsSalvage(runOfEvents(Records.USER_EVENT, 1, 500, 501, 502, 503, 5, 504), "damaged-time", "byte 672");
    }

    @Test
    void aDevicesRecordsMayStepBack() throws IOException {
        assertHealthy(runOfEvents(63_000_004, 1, 2, 500, 3, 4, 5));
    }

    @Test
    void anEmptiedTaskIsDamageWhereOthersNameIt() throws IOException {
        Path halo = Recordings.unpack("v5-halo", folder);
        Path file = Recordings.files(halo, ".mpit").get(0);
        Disk.truncate(file, 0);
        assertNeedsSalvage(halo, "unfinished-task", file.toString(), "the file is empty");

        Path withoutWorld = new BuiltRun(folder.resolve("built"))
                .task(out -> out.message(1, 8, 0, 1).put(5, Records.SEND, 0))
                .task(out -> {})
                .finish();
        Disk.truncate(Recordings.files(withoutWorld, ".mpit").get(1), 0);
        assertNeedsSalvage(withoutWorld, "unfinished-task", "the file is empty");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v5-hybrid", "v5-openmp", "v5-hybrid-new-omp"})
    void aWorkersFileThatEndsInsideACallIsDamage(String name) throws IOException {
        Path run = Recordings.unpack(name, folder);
        Path file = Recordings.files(run, "000001.mpit").get(0);
        Disk.truncate(file, Files.size(file) - 2 * 112);

        assertNeedsSalvage(run, "unfinished-thread", file.toString(), "inside a call");
    }

    @Test
    void aPooledThreadMayStillWaitWhenTheProgramEnds() throws IOException {
        assertHealthy(new BuiltRun(folder.resolve("run"))
                .symbols("O 1000 \"serve\" \"pool.c\" 1\n")
                .task(main -> {}, pooled -> {
                    pooled.put(10, 60_000_020, 0x1000);
                    pooled.put(15, 61_000_008, 1);
                    pooled.put(20, 61_000_012, 1);
                })
                .finish());
    }

    @ParameterizedTest
    @ValueSource(strings = {"first", "tasks", "all", "global-ops"})
    void aRunThatEndsWithTracingOffIsWholeUnlessItsLastFlushIsGone(String name) throws IOException {
        Path run = Recordings.unpackAwkward("tracing-off", folder).resolve(name);
        assertHealthy(run);
        assertThat(Product.json("inspect", run).get("complete").getAsBoolean()).isTrue();

        List<Path> files = Recordings.files(run, ".mpit");
        Path last = files.get(files.size() - 1);
        Disk.truncate(last, Files.size(last) - 112);
        assertNeedsSalvage(run, "unfinished-task", last.toString());
    }

    @ParameterizedTest
    @CsvSource({"first,2-4", "third,'1-2,4'"})
    void tasksThatTheListOmitsAreNamedAndASalvageAddsThem(String name, String omitted) throws IOException {
        Path run = Recordings.unpackAwkward("short-list", folder).resolve(name);
        Map<String, String> before = Disk.snapshot(run);
        Path all = folder.resolve("all.prv");
        Product.run(Recordings.files(run, ".mpit"), "-o", all).assertDone();

        Product.run(run, "-o", folder.resolve("out.prv"), "-no-keep-mpits").assertFailed(1, "set-0/*.mpit");
        assertNeedsSalvage(run, "missing-list", "set-0 holds task " + omitted + " of this run");
        Disk.assertSameBytes(folder.resolve("out.prv"), all);
        assertThat(Product.json("inspect", run).get("complete").getAsBoolean()).isFalse();
        assertThat(Disk.snapshot(run)).isEqualTo(before);
    }

    @Test
    void tasksOfAnEarlierRunAreNotTakenForOmittedOnes() throws IOException {
        Path runs = Recordings.unpackAwkward("short-list", folder);
        for (Path file : Recordings.files(runs.resolve("third"), "000003000000.mpit")) {
            for (long record = 0; record < Files.size(file) / 112; record++) {
                Disk.flipTime(file, record, 40);
            }
            Path stale = Files.move(file, folder.resolve(file.getFileName()));
            Recordings.files(runs.resolve("first"), ".mpit").stream()
                    .skip(1)
                    .forEach(own -> own.toFile().delete());
            Files.move(stale, runs.resolve("first/set-0").resolve(stale.getFileName()));
        }
        assertThat(Recordings.files(runs.resolve("first"), ".mpit")).hasSize(2);
        assertHealthy(runs.resolve("first"));
    }

    @Test
    void aThreadThatTheListOmitsKeepsTheInputs() throws IOException {
        Path run = new BuiltRun(folder.resolve("run"))
                .task(main -> {}, worker -> {})
                .finish();
        Disk.edit(run.resolve("TRACE.mpits"), text -> text.lines().findFirst().orElseThrow());

        assertThat(Product.run(run, "-o", folder.resolve("out.prv"), "-no-keep-mpits")
                        .assertDone()
                        .err())
                .contains("unlisted-file: 1 ", "000001.mpit", "the inputs are kept");
    }

    @Test
    void aDumpNeedsNoWholeRun() throws IOException {
        Path file = Recordings.files(Recordings.unpackAwkward("mrecv-order", folder), ".mpit")
                .get(1);

        assertThat(Product.run("-dump", file).assertDone().out().lines())
                .hasSize(28)
                .startsWith("File 0 (object 1.2.1)");
    }
}
