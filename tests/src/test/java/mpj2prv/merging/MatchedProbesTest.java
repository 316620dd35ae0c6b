package mpj2prv.merging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mpj2prv.benchmarks.Records;
import mpj2prv.support.BuiltRun;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchedProbesTest {
    private static final int MPROBE = 50_000_087;
    private static final int MRECV = 50_000_089;
    private static final int IMRECV = 50_000_090;

    @TempDir
    Path folder;

    @Test
    void messagesThatAreReceivedOutOfTurnArePairedBySize() throws IOException {
        Path run = Recordings.unpackAwkward("mrecv-order", folder);

        assertThat(Prv.read(Product.merge(run, folder.resolve("out.prv"))).messages())
                .extracting(Prv.Message::logicalSend, Prv.Message::logicalReceive, Prv.Message::size)
                .containsExactly(tuple(11982067L, 52265716L, 100L), tuple(32071003L, 32142827L, 900L));
    }

    @Test
    void theProbeTakesItsMessageBeforeALaterPlainReceive() throws IOException {
        Prv trace = new BuiltRun(folder)
                .task(out ->
                        List.of(10, 20).forEach(time -> out.message(1, 8, 7, 1).put(time, Records.SEND, 0)))
                .task(out -> {
                    out.message(0, 0, 0, 1).put(100, MPROBE, 0);
                    out.message(0, 8, 7, 1).put(200, Records.RECV, 0);
                    out.message(0, 8, 7, 1).put(300, MRECV, 0);
                })
                .merge();

        assertThat(trace.messages()).extracting(Prv.Message::physicalReceive).containsExactly(300L, 200L);
    }

    /** The small memory makes pairing sort, where the large one queues. */
    @ParameterizedTest
    @ValueSource(ints = {16, 512})
    void batchesOfProbesAreReceivedInAnyOrder(int megabytes) throws IOException {
        int batches = 8_000;
        Random random = new Random(1);
        Prv trace = new BuiltRun(folder)
                .task(out -> IntStream.range(0, 5 * batches)
                        .forEach(i -> out.message(1, i + 1, i % 2, 1).put(i + 1, Records.SEND, 0)))
                .task(out -> {
                    long time = 100_000;
                    for (int batch = 0; batch < batches; batch++) {
                        List<Integer> order = new ArrayList<>();
                        for (int i = 5 * batch; i < 5 * batch + 5; i++) {
                            out.message(0, 0, 0, 1).put(time++, MPROBE, 0);
                            order.add(i);
                        }
                        Collections.shuffle(order, random);
                        for (int i : order) {
                            boolean posted = random.nextBoolean();
                            out.message(0, i + 1, i % 2, 1).aux(9).put(time++, posted ? IMRECV : MRECV, 0);
                            if (posted) {
                                out.message(0, i + 1, i % 2, 1).aux(9).put(time++, Records.COMPLETION, 0);
                            }
                        }
                    }
                })
                .merge("-maxmem", megabytes);

        assertThat(trace.messages()).hasSize(5 * batches).allMatch(message -> message.size() == message.logicalSend());
    }
}
