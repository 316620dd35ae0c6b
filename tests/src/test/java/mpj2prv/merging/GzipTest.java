package mpj2prv.merging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import mpj2prv.support.Disk;
import mpj2prv.support.Needs;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import mpj2prv.support.Started;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our gzip is ordinary gzip to other programs, and any gzip is good input. */
class GzipTest {
    @TempDir
    Path folder;

    private Path run;
    private Path plain;

    @BeforeEach
    void mergePlainText() {
        run = Recordings.unpack("v5-lammps", folder);
        plain = Product.merge(run, folder.resolve("t.prv"));
    }

    private void shell(String command) {
        Started.start(folder, Map.of(), "bash", "-eo", "pipefail", "-c", command)
                .await()
                .assertDone();
    }

    @Test
    void gzipReadsItAtAnyLevelAndHigherOnesAreSmaller() throws IOException {
        Path fast = Product.merge(run, folder.resolve("fast.prv.gz"), "-np", 3);
        Path small = Product.merge(run, folder.resolve("small.prv.gz"), "-gzip-level", 7);

        shell("gzip -t fast.prv.gz; gzip -dc fast.prv.gz | cmp - t.prv; gzip -dc small.prv.gz | cmp - t.prv");
        assertThat(Files.size(small)).isLessThan(Files.size(fast));
    }

    @Test
    void aMachineWithoutTheNativeLibraryWritesAndReadsIt() throws IOException {
        Path usual = folder.resolve("usual.prv.gz");
        Product.launch(folder, run, "-o", usual, "-gzip-level", 2).assertDone();
        Map<String, String> power = Map.of("MPJ2PRV_JAVA_OPTIONS", "-Dos.arch=ppc64le");

        Started.start(folder, power, Product.LAUNCHER, usual, "-o", "power.prv.gz")
                .await()
                .assertDone();
        assertThat(Started.start(folder, power, Product.LAUNCHER, run, "-o", "of-run.prv.gz", "-gzip-level", 2)
                        .await()
                        .assertDone()
                        .err())
                .contains("the slower zlib");

        Product.run("diff", plain, folder.resolve("power.prv.gz")).assertDone();
        shell("gzip -dc of-run.prv.gz | cmp - t.prv");
        if (List.of("amd64", "aarch64").contains(System.getProperty("os.arch"))) {
            assertThat(Files.size(usual)).as("with libdeflate").isLessThan(Files.size(folder.resolve("of-run.prv.gz")));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void anotherProgramsGzipIsReadWholeAndSoIsOursWithMoreAfterIt(int ranks) {
        Product.merge(run, folder.resolve("t.prv.gz"));
        shell(
                "tail -n 1 t.prv | tee -a t.prv | gzip >>t.prv.gz; mkdir other; cp t.prv t.pcf t.row other; gzip other/t.prv");

        Product.run("diff", plain, folder.resolve("t.prv.gz"), "-np", ranks).assertDone();
        Product.run("diff", plain, folder.resolve("other/t.prv.gz"), "-np", ranks)
                .assertDone();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void damageAnywhereIsNoticed(int ranks) throws IOException {
        Path packed = Product.merge(run, folder.resolve("t.prv.gz"));
        byte[] sound = Files.readAllBytes(packed);
        List<Integer> places = new ArrayList<>(List.of(sound.length / 2));
        Pattern.compile("PV\\x04\\x00")
                .matcher(new String(sound, ISO_8859_1))
                .results()
                .skip(1)
                .forEach(field -> places.addAll(List.of(field.start(), field.end())));

        assertThat(places).hasSizeGreaterThan(10);
        for (int place : places) {
            byte[] damaged = sound.clone();
            damaged[place] ^= 4;
            Files.write(packed, damaged);
            Product.run("check", packed, "-np", ranks).assertFailed(1, "t.prv.gz", "damaged");
        }
    }

    @Test
    void theFastestLevelIsAtMostAFifthLargerThanUsualGzip() throws IOException {
        Path fast = Product.merge(run, folder.resolve("fast.prv.gz"));
        shell("gzip -6 <t.prv >usual.gz");
        assertThat((double) Files.size(fast)).isLessThan(1.2 * (double) Files.size(folder.resolve("usual.gz")));
    }

    /** Numbers of any length, which repeat always, now and then, or never. */
    private static long number(Random random, int variety) {
        return variety == 0
                ? 7
                : new Random(random.nextInt(1 << variety)).nextLong(Long.MAX_VALUE)
                        >>> (variety > 16 ? 0 : random.nextInt(64));
    }

    private static String randomTrace(Random random) {
        int tasks = 1 + random.nextInt(1 << random.nextInt(13));
        int variety = random.nextInt(25);
        long gap = 1L << random.nextInt(36);
        int mostEvents = 1 << random.nextInt(7);
        StringBuilder lines = new StringBuilder();
        long time = 0;
        for (int size = 1 << (4 + random.nextInt(18)); lines.length() < size; time += random.nextLong(gap)) {
            String place = ":" + random.nextInt(2) + ":1:" + (1 + random.nextInt(tasks)) + ":1:" + time;
            switch (random.nextInt(4)) {
                case 0 ->
                    lines.append("1" + place + ":" + (time + 1 + random.nextLong(gap)) + ":" + random.nextInt(100));
                case 1 ->
                    lines.append("3" + place + ":" + time + ":1:1:" + (1 + random.nextInt(tasks)) + ":1:"
                            + random.nextLong(time + 1) + ":" + (time + gap) + ":" + (int) number(random, variety) + ":"
                            + (int) number(random, variety));
                default -> {
                    lines.append("2" + place);
                    for (int event = random.nextInt(mostEvents); event >= 0; event--) {
                        lines.append(
                                ":" + (1 + number(random, variety) % 2_000_000_000) + ":" + number(random, variety));
                    }
                }
            }
            lines.append('\n');
        }
        return "#Paraver (01/01/2024 at 00:00):" + (time + gap) + "_ns:1(1):1:" + tasks + "("
                + String.join(",", Collections.nCopies(tasks, "1:1")) + ")\n" + lines;
    }

    @Test
    void gzipPythonAndWeReadRandomTracesAsTheyWereWritten() throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            Path trace = Files.writeString(folder.resolve("random.prv"), randomTrace(new Random(1_000_003L * seed)));
            Path text = Product.merge(trace, folder.resolve("plain" + seed + ".prv"));
            Path packed = Product.merge(trace, folder.resolve("packed" + seed + ".prv.gz"), "-np", 1 + seed % 3);
            Disk.assertSameBytes(
                    Product.merge(packed, folder.resolve("again.prv")),
                    Product.merge(text, folder.resolve("twice.prv")));
        }
        shell("gzip -t packed*.gz; cat packed*.gz | gzip -d | cmp - <(cat plain*.prv); '" + Needs.python()
                + "' -m gzip -d packed*.gz; cat packed*.prv | cmp - <(cat plain*.prv)");
    }
}
