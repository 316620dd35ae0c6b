package mpj2prv.internal.analysis.activity;

import java.io.Serializable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.numbers.RadixSort;

/** A histogram of messages or bursts. Class n holds those whose size has n bits, and knows where its largest is. */
public final class SizeClasses implements Serializable {
    public final KeyedSums totals = new KeyedSums();

    /** By class. */
    public final Largest[] largest =
            Stream.generate(Largest::new).limit(Long.SIZE + 1).toArray(Largest[]::new);

    void add(long size, int thread, long from, long to) {
        int bits = RadixSort.bitsOf(size);
        totals.of(bits).add(size);
        largest[bits].offer(size, thread, from, to);
    }

    void add(SizeClasses other) {
        totals.add(other.totals);
        IntStream.range(0, largest.length).forEach(bits -> largest[bits].offer(other.largest[bits]));
    }
}
