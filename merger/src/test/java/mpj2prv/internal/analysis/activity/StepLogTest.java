package mpj2prv.internal.analysis.activity;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.PairWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StepLogTest {
    @TempDir
    Path folder;

    /** Large contexts, long gaps and details do not fit an entry's short form. */
    @Test
    void stepsComeBackWhateverTheirSize() {
        SplittableRandom random = new SplittableRandom(1);
        List<List<Long>> expected = new ArrayList<>();
        List<List<Long>> read = new ArrayList<>();
        try (BlockStore store = new BlockStore(1 << 24, folder)) {
            StepLog log = new StepLog(new PairWriter(store.newChain(BlockStore.Lifetime.BRIEF), 1 << 10));
            long time = 0;
            for (int call = 0; call < 5_000; call++) {
                int outside = context(random);
                long begin = time + 1 + (call % 100 == 0 ? 1L << random.nextInt(50, 55) : random.nextInt(1_000));
                long end = begin + random.nextInt(3);
                int context = context(random);
                long detail = random.nextBoolean() ? 0 : random.nextLong();
                log.addChange(time, outside);
                log.addCall(begin, end, context, detail);
                expected.add(List.of(0L, time, begin, (long) outside, 0L));
                expected.add(List.of(1L, begin, end, (long) context, detail));
                time = end;
            }
            for (Steps step = log.read(time); step.next(); ) {
                read.add(List.of(step.isCall ? 1L : 0L, step.begin, step.end, (long) step.context, step.detail));
            }
        }
        assertThat(read).isEqualTo(expected);
    }

    private static int context(SplittableRandom random) {
        return random.nextInt(3) * (StepLog.FOLLOWS / 2) + random.nextInt(4);
    }
}
