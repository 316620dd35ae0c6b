package mpj2prv.internal.formats.paraver.write;

/**
 * Chooses whether the next block goes through the page cache or straight to the disk. The cache is usually far faster,
 * but where memory is short or slow to come by, as on virtual machines, a fast disk beats it several times over.
 */
final class Route {
    /** In nanoseconds per byte. While the cache is this fast, the disk is not even tried. */
    private static final double FAST_ENOUGH = 0.6;

    private static final double NEW_WEIGHT = 1.0 / 8;
    /** The idle route's cost fades by this factor with each block, so that it gets another try now and then. */
    private static final double FADING = 0.995;

    private double cachedCost;
    private double directCost;

    synchronized boolean prefersDirect() {
        return cachedCost > FAST_ENOUGH && directCost < cachedCost;
    }

    synchronized void took(boolean direct, long nanoseconds, int bytes) {
        double cost = (double) nanoseconds / bytes;
        cachedCost = direct ? FADING * cachedCost : cachedCost + NEW_WEIGHT * (cost - cachedCost);
        directCost = direct ? directCost + NEW_WEIGHT * (cost - directCost) : FADING * directCost;
    }
}
