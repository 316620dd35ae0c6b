package mpj2prv.internal.formats.paraver.write;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RouteTest {
    private static final int BLOCK = 1_000_000;

    /** The share of 1,000 blocks that go straight to the disk, given each route's nanoseconds per byte. */
    private static double directShare(Route route, double cached, double direct) {
        int straight = 0;
        for (int block = 0; block < 1_000; block++) {
            boolean chosen = route.prefersDirect();
            route.took(chosen, (long) (BLOCK * (chosen ? direct : cached)), BLOCK);
            straight += chosen ? 1 : 0;
        }
        return straight / 1_000.0;
    }

    @Test
    void aFastCacheIsNeverLeft() {
        assertThat(directShare(new Route(), 0.3, 0.1)).isZero();
    }

    @Test
    void aSlowCacheGivesWayOnlyToAFasterDisk() {
        assertThat(directShare(new Route(), 2, 0.5)).isGreaterThan(0.9);
        assertThat(directShare(new Route(), 2, 20)).isLessThan(0.05);
    }

    @Test
    void aCacheThatRecoversIsUsedAgain() {
        Route route = new Route();
        directShare(route, 2, 0.5);
        assertThat(directShare(route, 0.2, 0.5)).isLessThan(0.5);
    }
}
