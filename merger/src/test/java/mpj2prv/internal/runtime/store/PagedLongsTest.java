package mpj2prv.internal.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PagedLongsTest {
    @TempDir
    Path folder;

    @Test
    void itHoldsWhatAPlainArrayDoesInLittleDisk() {
        SplittableRandom random = new SplittableRandom(1);
        LongArrayList plain = new LongArrayList();
        try (BlockStore store = new BlockStore(0, folder)) {
            PagedLongs paged = new PagedLongs(store, 1 << 14);
            for (int step = 0; step < 20_000; step++) {
                plain.add(random.nextLong());
                paged.add(plain.topLong());
                int changed = random.nextInt(plain.size());
                plain.set(changed, step);
                paged.set(changed, step);
                int asked = random.nextInt(plain.size());
                assertThat(paged.get(asked)).isEqualTo(plain.getLong(asked));
            }
            assertThat(store.spillFileBytes()).isBetween(50_000L, 2L * Long.BYTES * plain.size());
        }
    }
}
