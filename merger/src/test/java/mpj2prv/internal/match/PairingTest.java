package mpj2prv.internal.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mpj2prv.internal.store.BlockStore;
import mpj2prv.internal.store.Chain;
import mpj2prv.internal.store.RowReader;
import mpj2prv.internal.store.RowWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PairingTest {
    @TempDir
    Path spills;

    private static long[] half(Random random, int sender, int order) {
        return new long[] {
            sender,
            random.nextInt(3),
            random.nextInt(2),
            random.nextInt(5) - 1,
            order,
            random.nextLong(),
            order,
            sender,
            order
        };
    }

    private static List<String> pairs(Pairing pairing, List<Chain> sends) {
        List<String> pairs = new ArrayList<>();
        for (Chain own : sends) {
            pairing.pair(
                    new RowReader(own, Half.SEND_WIDTH),
                    (send, receives, at) ->
                            pairs.add(Arrays.toString(Arrays.copyOfRange(send, Half.LOGICAL, Half.SEND_WIDTH))
                                    + Arrays.toString(Arrays.copyOfRange(receives, at, at + Half.RECEIVE_WIDTH))));
        }
        return pairs;
    }

    private static Chain chain(BlockStore store, int width, List<long[]> rows) {
        Chain chain = store.newChain(BlockStore.Lifetime.BRIEF);
        RowWriter writer = new RowWriter(chain, width, 1 << 10);
        rows.forEach(writer::add);
        writer.flush();
        return chain;
    }

    @Test
    void sortingOnDiskPairsAsTheQueuesDo() {
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            try (BlockStore store = new BlockStore(0, spills)) {
                List<long[]> posted = new ArrayList<>(IntStream.range(0, 600)
                        .mapToObj(order -> half(random, random.nextInt(4), order))
                        .toList());
                Collections.shuffle(posted, random);
                Chain receives = chain(store, Half.RECEIVE_WIDTH, posted);
                List<Chain> sends = IntStream.of(0, 1, 3)
                        .mapToObj(sender -> chain(
                                store,
                                Half.SEND_WIDTH,
                                IntStream.range(0, 50 + random.nextInt(200))
                                        .mapToObj(order -> half(random, sender, order))
                                        .toList()))
                        .toList();
                QueuePairing queues = new QueuePairing();
                queues.load(receives);

                assertThat(pairs(new SortedPairing(receives, store, 8_000), sends))
                        .as("seed %d", seed)
                        .isNotEmpty()
                        .isEqualTo(pairs(queues, sends));
            }
        }
    }
}
