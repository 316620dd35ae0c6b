package mpj2prv.benchmarks.micro;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import mpj2prv.internal.formats.paraver.write.Digits;
import mpj2prv.internal.runtime.numbers.RadixSort;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time per number or key, for one window's worth. Each loop has the JDK's way beside it. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(HotLoops.COUNT)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class HotLoops {
    static final int COUNT = 1 << 14;
    private static final int PLACE_BITS = 18;
    private static final int TIME_BITS = 24;

    private final Random random = new Random(1);
    /** Of every length up to twelve digits. */
    private final long[] numbers = LongStream.generate(() -> random.nextLong(2L << random.nextInt(39)))
            .limit(COUNT)
            .toArray();

    private final long[] unsorted =
            random.longs(COUNT, 0, 1L << (PLACE_BITS + TIME_BITS)).toArray();
    private final byte[] text = new byte[COUNT * 16];
    private final StringBuilder builder = new StringBuilder();
    private final RadixSort sorter = new RadixSort();
    private long[] keys = new long[COUNT];

    @Benchmark
    public long digits() {
        long at = 0;
        for (long number : numbers) {
            at = Digits.put(text, at, number);
        }
        return at;
    }

    @Benchmark
    public int digitsOfTheJdk() {
        builder.setLength(0);
        for (long number : numbers) {
            builder.append(number);
        }
        return builder.length();
    }

    @Benchmark
    public long[] sort() {
        System.arraycopy(unsorted, 0, keys, 0, COUNT);
        keys = sorter.sort(keys, COUNT, PLACE_BITS, TIME_BITS);
        return keys;
    }

    @Benchmark
    public long[] sortOfTheJdk() {
        System.arraycopy(unsorted, 0, keys, 0, COUNT);
        Arrays.sort(keys);
        return keys;
    }
}
