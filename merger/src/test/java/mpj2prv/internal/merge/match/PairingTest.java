package mpj2prv.internal.merge.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.diagnostics.Limits;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.Tuples;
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
                    HalfReader.sends(own),
                    (send, receives, at) ->
                            pairs.add(Arrays.toString(Arrays.copyOfRange(send, Half.LOGICAL, Half.WIDTH))
                                    + Arrays.toString(Arrays.copyOfRange(receives, at, at + Half.WIDTH))));
        }
        return pairs;
    }

    private static Chain chain(BlockStore store, int task, List<long[]> halves) {
        Chain chain = store.newChain(BlockStore.Lifetime.BRIEF);
        HalfPacker packer = new HalfPacker(chain, 1 << 10);
        halves.forEach(half -> packer.add(half, task, Half.SENDER + Half.RECEIVER - task));
        packer.flush();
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
                Chain receives = chain(store, Half.RECEIVER, posted);
                List<Chain> sends = IntStream.of(0, 1, 3)
                        .mapToObj(sender -> chain(
                                store,
                                Half.SENDER,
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

    private static List<long[]> halves(Random random, int sender, int count) {
        List<long[]> halves = IntStream.range(0, count)
                .mapToObj(order -> half(random, sender < 0 ? random.nextInt(4) : sender, order))
                .collect(Collectors.toList());
        halves.forEach(half -> half[Half.TAG] = Math.abs(half[Half.TAG]));
        return halves;
    }

    @Test
    void batchesPairAsTheQueuesDoOrDecline() {
        int served = 0;
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            try (BlockStore store = new BlockStore(0, spills)) {
                List<long[]> posted = halves(random, -1, 4_000);
                if (seed % 3 == 1) {
                    Collections.swap(posted, random.nextInt(posted.size()), random.nextInt(posted.size()));
                } else if (seed % 3 == 2) {
                    posted.get(random.nextInt(posted.size()))[Half.TAG] = Half.ANY_TAG;
                }
                Chain receives = chain(store, Half.RECEIVER, posted);
                List<Chain> sends = IntStream.of(0, 1, 3)
                        .mapToObj(
                                sender -> chain(store, Half.SENDER, halves(random, sender, 500 + random.nextInt(999))))
                        .toList();
                QueuePairing queues = new QueuePairing();
                queues.load(receives);
                List<String> expected = pairs(queues, sends);

                Optional<Pairing> batches = BatchPairing.of(sends, receives, queues, store, 200_000);
                batches.ifPresent(pairing -> assertThat(pairs(pairing, sends)).isEqualTo(expected));
                served += batches.isPresent() ? 1 : 0;
                assertThat(BatchPairing.of(sends, receives, queues, store, 20_000))
                        .as("with too little memory for the shares")
                        .isEmpty();
            }
        }
        assertThat(served).isBetween(20, 39);
    }

    @Test
    void halvesComeBackAsTheyWerePackedWhicheverFieldsChange() {
        long[] steps = {0, 0, 0, 1, 1, 1, -1, 977, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 31, 1L << 32, -1L << 60};
        Random random = new Random(1);
        List<long[]> halves = new ArrayList<>();
        long[] half = new long[Half.WIDTH];
        for (int i = 0; i < 20_000; i++) {
            for (int changes = random.nextInt(4); changes > 0; changes--) {
                half[random.nextInt(half.length)] += steps[random.nextInt(steps.length)];
            }
            half[Half.ORDER] += random.nextInt(2);
            half[Half.SENDER] = Math.floorMod(half[Half.SENDER], Limits.THREADS);
            half[Half.RECEIVER] = Math.floorMod(half[Half.RECEIVER], Limits.THREADS);
            half[Half.TAG] = (int) half[Half.TAG];
            halves.add(half.clone());
            half = random.nextInt(8) == 0 ? new long[half.length] : half;
        }
        try (BlockStore store = new BlockStore(0, spills)) {
            Chain chain = chain(store, Half.RECEIVER, halves);
            Tuples read = HalfReader.receives(chain);

            assertThat(HalfReader.count(chain)).isEqualTo(halves.size());
            halves.forEach(packed -> assertThat(read.next()).isEqualTo(packed));
            assertThat(read.next()).isNull();
        }
    }
}
