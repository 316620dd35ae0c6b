package mpj2prv.internal.runtime.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jobs count their own processor time, so the results do not depend on how busy the machine is. */
class CpuMeterTest {
    private static final long UNIT = 20_000_000;

    private static void work(int units) {
        long end = CpuMeter.current().ofThisThread() + units * UNIT;
        while (CpuMeter.current().ofThisThread() < end) {
            Thread.onSpinWait();
        }
    }

    private static void assertUnits(int threads, Consumer<Workers> program, long work, long leastTime) {
        try (Workers workers = new Workers(threads)) {
            workers.cpu().start();
            workers.forEach(threads, (worker, index) -> work(0));
            CpuMeter.Reading before = workers.cpu().read();
            program.accept(workers);
            CpuMeter.Reading spent = workers.cpu().read().since(before);
            assertThat(spent.work() / UNIT).isBetween(work, work + 2);
            assertThat((spent.leastTime() - spent.paused()) / UNIT).isBetween(leastTime, leastTime + 1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void aBatchAddsItsLongestJobWhateverTheThreads(int threads) {
        assertUnits(
                threads,
                workers -> {
                    work(1);
                    workers.forEach(8, (worker, index) -> work(index == 5 ? 3 : 1));
                    work(1);
                },
                12,
                5);
    }

    @Test
    void jobsInTheBackgroundOverlapWithTheirCaller() {
        assertUnits(
                1,
                workers -> {
                    Workers.Batch batch = workers.inBackground(2, (worker, index) -> work(4));
                    work(3);
                    batch.finish();
                },
                11,
                4);
    }

    @Test
    void sharedOutPartsOverlapWithinTheirJob() {
        assertUnits(
                3,
                workers -> workers.forEach(1, (worker, index) -> {
                    work(1);
                    workers.shareOut(4, part -> work(2));
                }),
                9,
                3);
    }

    @Test
    void turnsAddUp() {
        assertUnits(
                4,
                workers -> workers.forEach(6, (worker, index) -> CpuMeter.inTurn(workers.cpu(), () -> work(1))),
                6,
                6);
    }
}
