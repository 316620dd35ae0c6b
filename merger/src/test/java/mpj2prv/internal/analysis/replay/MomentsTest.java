package mpj2prv.internal.analysis.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MomentsTest {
    private record Name(int thread, long time, int flags) {}

    @Test
    void aMomentIsKeptUntilAllWhoWereOfferedItHaveTakenIt() {
        Random random = new Random(1);
        Moments moments = new Moments();
        Map<Name, CallEntry> entries = new HashMap<>();
        Map<Name, Integer> untaken = new HashMap<>();
        for (int step = 0; step < 200_000; step++) {
            Name name =
                    new Name(random.nextInt(4), random.nextInt(1 + step / 400), random.nextInt(2) * Script.PROGRESS);
            int slot = moments.slotOf(name.thread, name.time, name.flags);
            assertThat(moments.entry(slot)).isSameAs(entries.get(name));
            int change = random.nextInt(3) - 1;
            if (change > 0) {
                entries.put(name, entryAt(step));
                moments.offer(slot, entries.get(name));
            } else {
                moments.count(slot, change);
            }
            if (untaken.merge(name, change, Integer::sum) == 0) {
                entries.remove(name);
            }
        }
        assertThat(entries).hasSizeGreaterThan(1_000);
    }

    private static CallEntry entryAt(long time) {
        return new CallEntry(0, time, time, 0, 0, 0, null, 0, null, null);
    }
}
