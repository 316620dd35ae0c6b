package mpj2prv.internal.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeriesTest {
    /** From one sorted stretch to none worth the name, and from no ties to more than are sorted by insertion. */
    @ParameterizedTest
    @CsvSource({"5000, 1", "700, 1", "700, 200", "100, 3", "2, 1"})
    void itSortsStablyHoweverTheTimesCome(int stretch, int ties, @TempDir Path spills) {
        Random random = new Random(stretch + ties);
        List<long[]> tuples = LongStream.range(0, 5_000)
                .mapToObj(i -> new long[] {i % stretch / ties, random.nextInt(5), i})
                .toList();
        try (BlockStore store = new BlockStore(0, spills)) {
            Series series = new Series(store, BlockStore.Lifetime.BRIEF, 3, 1 << 10);
            tuples.forEach(series::add);

            Tuples sorted = series.sorted(2, 1 << 18);

            tuples.stream()
                    .sorted((a, b) -> Arrays.compare(a, 0, 2, b, 0, 2))
                    .forEach(tuple -> assertThat(sorted.next()).isEqualTo(tuple));
            assertThat(sorted.next()).isNull();
        }
    }
}
