package mpj2prv.merging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import mpj2prv.benchmarks.Records;
import mpj2prv.support.BuiltRun;
import mpj2prv.support.Prv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs hold most numbers in a short form, and times are printed in two parts. These lie at the edges of both. */
class ExtremeValuesTest {
    private static final long[] DISTANCES = {1, (1L << 31) - 1, 1L << 31, (1L << 32) - 1, 1L << 32, (1L << 32) + 1};
    private static final int[] SIZES = {0, 8, Integer.MAX_VALUE, Integer.MIN_VALUE, -1};
    private static final int USER_TYPE = 7_000;

    @TempDir
    Path folder;

    @Test
    void timesAroundEveryPowerOfTenKeepTheirDigitsAndTheirOrder() throws IOException {
        List<Long> times = LongStream.iterate(10, power -> power <= 1_000_000_000_000_000L, power -> 10 * power)
                .flatMap(power -> LongStream.of(power - 1, power, power + 1, 2 * power - 1, 2 * power))
                .boxed()
                .toList();
        BuiltRun.Script marks =
                out -> times.forEach(time -> out.parameters(time, 0).put(time, Records.USER_EVENT, USER_TYPE));

        List<Prv.Event> events = new BuiltRun(folder)
                .task(marks).task(marks).merge().events().stream()
                        .filter(event -> event.type() == USER_TYPE)
                        .toList();

        assertThat(events).allMatch(event -> event.time() == event.value());
        assertThat(events)
                .extracting(Prv.Event::time)
                .isEqualTo(times.stream().flatMap(time -> Stream.of(time, time)).toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, -1})
    void messagesKeepTimesAndSizesBeyondAnInt(int direction) throws IOException {
        List<Prv.Message> expected = new ArrayList<>();
        for (long distance : DISTANCES) {
            for (int size : SIZES) {
                long sent = (expected.size() + 1L) << 36;
                long posted = sent + direction * distance;
                expected.add(new Prv.Message(
                        "1.1.1",
                        sent,
                        sent + distance,
                        "1.2.1",
                        posted,
                        posted + distance,
                        Integer.toUnsignedLong(size),
                        Integer.MAX_VALUE - expected.size()));
            }
        }

        Prv merged = new BuiltRun(folder)
                .task(out -> expected.forEach(message -> {
                    out.put(message.logicalSend(), Records.SEND, 1);
                    out.message(1, (int) message.size(), (int) message.tag(), 1)
                            .put(message.physicalSend(), Records.SEND, 0);
                }))
                .task(out -> expected.forEach(message -> {
                    out.put(message.logicalReceive(), Records.RECV, 1);
                    out.message(0, (int) message.size(), (int) message.tag(), 1)
                            .put(message.physicalReceive(), Records.RECV, 0);
                }))
                .merge();

        assertThat(merged.messages()).isEqualTo(expected);
    }
}
