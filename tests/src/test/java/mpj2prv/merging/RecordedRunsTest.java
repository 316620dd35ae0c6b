package mpj2prv.merging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordedRunsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("mpj2prv.support.Recordings#names")
    void givesTheExpectedTraceOnOneRankAndTheSameBytesOnThree(String name) throws IOException {
        Path run = Recordings.unpack(name, folder);
        List<Path> variants = Recordings.files(run, ".args");
        assertThat(variants).isNotEmpty();
        for (Path file : variants) {
            String variant = file.getFileName().toString().replace(".args", "");
            Path one = folder.resolve("one.prv");
            Path three = folder.resolve("three.prv");
            Product.run(Recordings.arguments(run, variant), "-o", one).assertDone();
            Product.run(Recordings.arguments(run, variant), "-o", three, "-np", 3)
                    .assertDone();

            Product.run("diff", run.resolve("expected/" + variant + ".prv"), one, "-sources", run)
                    .assertDone();
            Product.run("check", "-strict", one).assertDone();
            Disk.assertSameBytes(three, one);
        }
    }
}
