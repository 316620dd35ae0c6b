package mpj2prv.internal.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TupleSorterTest {
    @ParameterizedTest
    @ValueSource(ints = {100, 40_000, 1 << 20})
    void isAStableSortHoweverLittleMemoryItHas(int memoryBytes, @TempDir Path spills) {
        Random random = new Random(memoryBytes);
        List<long[]> rows = LongStream.range(0, 5_000)
                .mapToObj(i -> new long[] {random.nextInt(9) - 4, random.nextLong() >> random.nextInt(64), i})
                .toList();
        try (BlockStore store = new BlockStore(0, spills)) {
            TupleSorter sorter = new TupleSorter(store, 3, 2, memoryBytes);
            rows.forEach(sorter::add);
            Tuples sorted = sorter.sorted();
            rows.stream()
                    .sorted((a, b) -> Arrays.compare(a, 0, 2, b, 0, 2))
                    .forEach(row -> assertThat(sorted.next()).isEqualTo(row));
            assertThat(sorted.next()).isNull();
        }
    }
}
