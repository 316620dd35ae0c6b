package mpj2prv.safety;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SalvageTest {
    private interface Damage {
        void apply(Path records) throws IOException;
    }

    @TempDir
    Path folder;

    private static Path with(Path records, String ending) {
        return Path.of(records.toString().replace(".mpit", ending));
    }

    private static Arguments damage(String anomaly, String words, Damage damage) {
        return Arguments.of(anomaly, words, damage);
    }

    static Stream<Arguments> damages() {
        byte[] garbage = new byte[1_120];
        new Random(1).nextBytes(garbage);
        return Stream.of(
                damage("damaged-file", "byte 4480", file -> Disk.truncate(file, 4_520)),
                damage("unfinished-task", "byte 4480", file -> Disk.truncate(file, 4_480)),
                damage(
                        "damaged-file",
                        "zeros or garbage",
                        file -> Files.write(file, new byte[1_120], StandardOpenOption.APPEND)),
                damage("damaged-file", "byte 2240", file -> Disk.overwrite(file, 2_240, garbage)),
                damage("unfinished-file", ".ttmp", file -> Files.move(file, with(file, ".ttmp"))),
                damage("missing-thread", "No such file", Files::delete),
                damage("missing-symbols", ".sym", file -> Files.delete(with(file, ".sym"))),
                damage(
                        "missing-list",
                        "TRACE.mpits",
                        file -> Files.delete(file.getParent().resolveSibling("TRACE.mpits"))));
    }

    @ParameterizedTest
    @MethodSource("damages")
    void damageIsRefusedOrElseMergedAndNamed(String anomaly, String words, Damage damage) throws IOException {
        Path run = Recordings.unpack("v5-halo", folder);
        damage.apply(Recordings.files(run, ".mpit").get(5));
        Map<String, String> before = Disk.snapshot(run);
        List<Object> merge = List.of("-f", run.resolve("TRACE.mpits"), "-no-keep-mpits", "-o");
        Path trace = folder.resolve("out.prv");

        Product.run(merge, trace).assertFailed(1, words, "-salvage");
        assertThat(trace).doesNotExist();
        assertThat(Product.run(merge, trace, "-salvage").assertDone().err())
                .contains(anomaly + ": ", words, "the inputs are kept");
        Product.run("check", "-strict", trace).assertDone();
        assertThat(Prv.read(trace).messages()).isNotEmpty();
        Product.run(merge, folder.resolve("three.prv"), "-salvage", "-np", 3).assertDone();
        Disk.assertSameBytes(folder.resolve("three.prv"), trace);
        assertThat(Product.json("inspect", "-f", run.resolve("TRACE.mpits"))
                        .get("problems")
                        .toString())
                .contains(anomaly);
        assertThat(Disk.snapshot(run)).isEqualTo(before);
    }

    @ParameterizedTest
    @MethodSource("mpj2prv.support.Recordings#names")
    void aRunWithEveryFileCutAtRandomGivesAValidTrace(String name) throws IOException {
        Path run = Recordings.unpack(name, folder);
        Random random = new Random(name.hashCode());
        for (Path file : Recordings.files(run, "")) {
            if (Files.size(file) > 0) {
                Disk.truncate(file, random.nextLong(Files.size(file)));
            }
        }
        assertThat(Prv.read(Product.merge(run, folder.resolve("out.prv"), "-salvage"))
                        .events())
                .isNotEmpty();
    }
}
