package mpj2prv.merging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RandomRunsTest {
    private static final int SEEDS = 120;

    @TempDir
    Path folder;

    @Test
    void theMergeAgreesWithThePlainModel() throws IOException {
        int messages = 0;
        for (int seed = 1; seed <= SEEDS; seed++) {
            RandomRun run = new RandomRun(seed);
            PlainModel model = new PlainModel(run);
            Path files = run.write(folder.resolve("seed-" + seed));
            Prv merged = Prv.read(Product.merge(
                    files, files.resolve("out.prv"), "-np", seed % 8 == 0 ? 3 : 1, "-threads", 1 + seed % 3));
            try {
                assertThat(merged.endTime()).isEqualTo(model.endTime);
                Prv.assertSame(merged.states(), model.states);
                Prv.assertSame(merged.messages(), model.messages);
                assertThat(byInstant(merged.events())).isEqualTo(byInstant(model.events));
            } catch (AssertionError e) {
                throw new AssertionError("seed " + seed, e);
            }
            messages += model.messages.size();
        }
        assertThat(messages).isGreaterThan(20 * SEEDS);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void threadsThatAreTranslatedSideBySideAgreeWithItToo(long seed) throws IOException {
        RandomRun run = new RandomRun(seed, true, 8_000);
        PlainModel model = new PlainModel(run);
        Path files = run.write(folder.resolve("run"));

        Path trace = Product.merge(files, folder.resolve("many.prv"), "-threads", 4);

        Prv merged = Prv.read(trace);
        Prv.assertSame(merged.states(), model.states);
        Prv.assertSame(merged.messages(), model.messages);
        assertThat(byInstant(merged.events())).isEqualTo(byInstant(model.events));
        Disk.assertSameBytes(
                Product.merge(files, folder.resolve("one.prv"), "-threads", 1, "-maxmem", 16, "-np", 2), trace);
    }

    /** A thread's events of one time must keep their order. */
    private static Map<String, List<Prv.Event>> byInstant(List<Prv.Event> events) {
        return events.stream().collect(Collectors.groupingBy(event -> event.row() + " " + event.time()));
    }
}
