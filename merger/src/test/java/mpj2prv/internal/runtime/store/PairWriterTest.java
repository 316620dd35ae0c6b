package mpj2prv.internal.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairWriterTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {0, 1 << 24})
    void numbersOfEveryLengthComeBackFromMemoryAndFromDisk(long memoryBytes) {
        SplittableRandom random = new SplittableRandom(1);
        LongArrayList written = new LongArrayList();
        LongArrayList read = new LongArrayList();
        try (BlockStore store = new BlockStore(memoryBytes, folder)) {
            PairWriter writer = new PairWriter(store.newChain(BlockStore.Lifetime.BRIEF), 1 << 10);
            for (int pair = 0; pair < 20_000; pair++) {
                written.add(random.nextLong() >>> random.nextInt(64));
                written.add(random.nextInt(4) == 0 ? 0 : random.nextLong() >> random.nextInt(64));
                writer.add(written.peekLong(1), written.peekLong(0));
                if (random.nextInt(1_000) == 0) {
                    writer.blocks();
                }
            }
            for (PairReader reader = new PairReader(writer.blocks()); reader.next(); ) {
                read.add(reader.first);
                read.add(reader.second);
            }
        }
        assertThat(read.toLongArray()).isEqualTo(written.toLongArray());
    }
}
