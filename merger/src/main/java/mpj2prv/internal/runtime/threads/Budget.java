package mpj2prv.internal.runtime.threads;

/**
 * How one rank divides {@code -maxmem}: most holds finished blocks, and the rest is working space that the stages
 * use one after another.
 */
public record Budget(long bytes, int threads) {
    /** A thread's fixed buffers come to about this much, so a small budget also limits the threads. */
    private static final long BYTES_PER_THREAD = 4L << 20;
    /**
     * Of that, what no stage counts: its stack, its codec, and the buffers that Java keeps for its reads and writes.
     */
    private static final long OVERHEAD_PER_THREAD = 3L << 19;

    public static Budget of(long bytes, int wantedThreads) {
        return new Budget(bytes, clamp(bytes / BYTES_PER_THREAD, 1, wantedThreads));
    }

    public long storeBytes() {
        return bytes - workingBytes() - threads * OVERHEAD_PER_THREAD;
    }

    public long workingBytes() {
        return bytes / 4;
    }

    public int bytesPerWorker() {
        return clamp(workingBytes() / threads, 1 << 20, 1 << 30);
    }

    public static int clamp(long value, int least, int most) {
        return (int) Math.max(least, Math.min(most, value));
    }
}
