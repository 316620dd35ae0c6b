package mpj2prv.internal.runtime.ranks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BinaryOperator;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on MPJ's real multicore device. */
class RanksTest {
    /** Lets a test tamper with the third frame that rank 2 sends to rank 1. */
    private static class Tampering implements Link {
        private final Link real;
        private final BinaryOperator<byte[]> change;
        private byte[] previous;
        private int frames;

        Tampering(Link real, BinaryOperator<byte[]> change) {
            this.real = real;
            this.change = change;
        }

        @Override
        public int rank() {
            return real.rank();
        }

        @Override
        public int size() {
            return real.size();
        }

        @Override
        public void send(int peer, byte[] outgoing, int length) {
            byte[] frame = Arrays.copyOf(outgoing, length);
            if (rank() == 2 && peer == 1) {
                frame = ++frames == 3 ? change.apply(frame, previous) : frame;
                previous = frame;
            }
            real.send(peer, frame, frame.length);
        }

        @Override
        public int receive(int peer, byte[] frame, BooleanSupplier chore) {
            return real.receive(peer, frame, chore);
        }

        @Override
        public void finishSends() {
            real.finishSends();
        }

        @Override
        public void close() {
            real.close();
        }
    }

    private static byte[] payload(int from, int to) {
        byte[] bytes = new byte[from * to * 1_500_001];
        new Random(10L * from + to).nextBytes(bytes);
        return bytes;
    }

    private static void exchangeAndVerify(Link link) {
        Ranks ranks = new Ranks(link);
        Packer[] outgoing = Packer.several(ranks.size());
        Packer[] incoming = Packer.several(ranks.size());
        for (int peer = 0; peer < ranks.size(); peer++) {
            byte[] bytes = payload(ranks.rank(), peer);
            outgoing[peer].append(bytes, 0, bytes.length);
        }
        ranks.exchange(outgoing, incoming);
        for (int peer = 0; peer < ranks.size(); peer++) {
            if (peer != ranks.rank()) {
                assertThat(Arrays.copyOf(incoming[peer].array(), incoming[peer].size()))
                        .isEqualTo(payload(peer, ranks.rank()));
            }
        }
        assertThat(ranks.allGather(ranks.rank()))
                .isEqualTo(LongStream.range(0, ranks.size()).toArray());
    }

    @Test
    void payloadsOfNoneToManyFramesArriveWhole() {
        Multicore.run(4, RanksTest::exchangeAndVerify);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aWaitingRankDoesChoresUntilThePeerComesOrNoneIsLeft(boolean endless) {
        int enough = 100;
        Semaphore chores = new Semaphore(0);
        AtomicInteger calls = new AtomicInteger();
        Multicore.run(2, link -> {
            Ranks ranks = new Ranks(link);
            if (ranks.isRoot()) {
                ranks.whileWaiting(() -> {
                    chores.release();
                    return calls.incrementAndGet() < enough || endless;
                });
            } else {
                chores.acquireUninterruptibly(enough);
            }
            Packer reply = new Packer();
            ranks.swap(1 - ranks.rank(), new Packer().putInt(ranks.rank() + 7), reply);
            assertThat(new Unpacker(reply).getInt()).isEqualTo(8 - ranks.rank());
        });
        assertThat(calls.get()).isBetween(enough, endless ? Integer.MAX_VALUE : enough);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 9, 700_000})
    void aFlippedBitFailsTheJobAndNamesBothRanks(int position) {
        assertThatThrownBy(() -> Multicore.run(
                        3,
                        link -> exchangeAndVerify(new Tampering(link, (frame, previous) -> {
                            frame[position] ^= 4;
                            return frame;
                        }))))
                .hasMessageContainingAll("from rank 2 to rank 1", "checksum");
    }

    @Test
    void soDoesARepeatedFrame() {
        assertThatThrownBy(() ->
                        Multicore.run(3, link -> exchangeAndVerify(new Tampering(link, (frame, previous) -> previous))))
                .hasMessageContainingAll("message 2 from rank 2 to rank 1", "number 1");
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aRankThatComesLateKeepsNoOtherFromSending() {
        int size = 6;
        Semaphore sentToLast = new Semaphore(0);
        Multicore.run(size, link -> {
            Link counting = new Tampering(link, (frame, previous) -> frame) {
                @Override
                public void send(int peer, byte[] outgoing, int length) {
                    super.send(peer, outgoing, length);
                    sentToLast.release(peer == size - 1 ? 1 : 0);
                }
            };
            if (link.rank() == 0) {
                sentToLast.acquireUninterruptibly(size - 2);
            }
            Packer[] outgoing = Packer.several(size);
            Packer[] incoming = Packer.several(size);
            Arrays.stream(outgoing).forEach(out -> out.putInt(link.rank()));
            new Ranks(counting).exchange(outgoing, incoming);
            IntStream.range(0, size)
                    .filter(peer -> peer != link.rank())
                    .forEach(peer ->
                            assertThat(new Unpacker(incoming[peer]).getInt()).isEqualTo(peer));
        });
    }
}
