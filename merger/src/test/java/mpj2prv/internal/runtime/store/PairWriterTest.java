package mpj2prv.internal.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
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
            assertThat(numbersOf(writer.blocks())).isEqualTo(written.toLongArray());
        }
    }

    @Test
    void aWriterThatGoesOnInAnotherChainLeavesTheFirstComplete() {
        try (BlockStore store = new BlockStore(1 << 24, folder)) {
            Chain first = store.newChain(BlockStore.Lifetime.BRIEF);
            PairWriter writer = new PairWriter(first, 1 << 10);
            writer.add(1, 2);
            writer.continueIn(store.newChain(BlockStore.Lifetime.BRIEF), 0);
            writer.add(3, 4);
            assertThat(numbersOf(first)).containsExactly(1, 2);
            assertThat(numbersOf(writer.blocks())).containsExactly(3, 4);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1 << 24})
    void thePairsOfOneStampAreReadAloneHoweverManyBlocksTheyTake(long memoryBytes) {
        int[] pairsByStamp = {0, 1, 3_000, 0, 0, 2, 700, 1, 0};
        try (BlockStore store = new BlockStore(memoryBytes, folder)) {
            Chain chain = store.newChain(BlockStore.Lifetime.BRIEF);
            PairWriter writer = new PairWriter(chain, 1 << 10);
            for (int stamp = 0; stamp < pairsByStamp.length; stamp++) {
                writer.continueIn(chain, stamp);
                for (int pair = 0; pair < pairsByStamp[stamp]; pair++) {
                    writer.add(stamp, pair);
                }
            }
            writer.blocks();
            IntStream.range(0, pairsByStamp.length)
                    .forEach(stamp -> assertThat(numbersOf(PairReader.ofStamp(chain, stamp)))
                            .isEqualTo(LongStream.range(0, pairsByStamp[stamp])
                                    .flatMap(pair -> LongStream.of(stamp, pair))
                                    .toArray()));
        }
    }

    private static long[] numbersOf(Chain chain) {
        return numbersOf(new PairReader(chain));
    }

    private static long[] numbersOf(PairReader reader) {
        LongArrayList read = new LongArrayList();
        while (reader.next()) {
            read.add(reader.first);
            read.add(reader.second);
        }
        return read.toLongArray();
    }
}
