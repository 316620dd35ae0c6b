package mpj2prv.internal.analysis.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IdealTimeTest {
    private static final int THREADS = 3;
    private static final int CLOCKS = 6;

    @Test
    void eachClockShowsWhatAPlainArrayWould() {
        Random random = new Random(1);
        IdealTime[] times = new IdealTime[THREADS];
        IdealTime start = new IdealTime(0, new long[CLOCKS]);
        Arrays.setAll(times, unused -> start.copy());
        long[][] plain = new long[THREADS][CLOCKS];
        for (int step = 0; step < 20_000; step++) {
            int thread = random.nextInt(THREADS);
            int partner = random.nextInt(THREADS);
            long[] own = plain[thread];
            long time = random.nextInt(4);
            int stopped = random.nextInt(CLOCKS + 1);
            switch (random.nextInt(3)) {
                case 0 -> {
                    times[thread].advance(time);
                    Arrays.setAll(own, clock -> own[clock] + time);
                }
                case 1 -> {
                    long[] advances = new long[CLOCKS];
                    Arrays.setAll(advances, clock -> clock == stopped ? 0 : time);
                    Arrays.setAll(own, clock -> own[clock] + advances[clock]);
                    times[thread].advance(advances);
                }
                default -> {
                    times[thread].catchUp(times[partner].common, times[partner].ahead);
                    Arrays.setAll(own, clock -> Math.max(own[clock], plain[partner][clock]));
                }
            }
            assertThat(Stream.of(times)
                            .map(ideal -> IntStream.range(0, CLOCKS)
                                    .mapToLong(ideal::of)
                                    .toArray())
                            .toArray(long[][]::new))
                    .isDeepEqualTo(plain);
        }
    }
}
