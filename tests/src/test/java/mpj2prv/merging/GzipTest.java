package mpj2prv.merging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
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
        Product.launch(folder, run, "-o", usual).assertDone();
        Map<String, String> power = Map.of("MPJ2PRV_JAVA_OPTIONS", "-Dos.arch=ppc64le");

        Started.start(folder, power, Product.LAUNCHER, usual, "-o", "power.prv.gz")
                .await()
                .assertDone();
        assertThat(Started.start(folder, power, Product.LAUNCHER, run, "-o", "of-run.prv.gz")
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
}
