package mpj2prv.internal.formats.paraver.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DigitsTest {
    @Test
    void agreesWithTheJdkAroundEveryPowerOfTenAndAtRandom() {
        SplittableRandom random = new SplittableRandom(1);
        LongStream edges = LongStream.iterate(1, power -> 10 * power)
                .limit(20)
                .flatMap(power -> LongStream.of(power - 1, power, power + 1, -power));
        byte[] out = new byte[40];
        LongStream.concat(edges, random.longs(200_000).map(value -> value >>> random.nextInt(64)))
                .forEach(value -> assertThat(new String(out, 3, (int) Digits.put(out, 3, value) - 3, UTF_8))
                        .isEqualTo(Long.toUnsignedString(value)));
    }
}
