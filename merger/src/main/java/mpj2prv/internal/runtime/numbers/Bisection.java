package mpj2prv.internal.runtime.numbers;

import java.util.function.IntToLongFunction;

/** Searches numbers that never fall, wherever they lie. */
public final class Bisection {
    private Bisection() {}

    /** How many of the first {@code count} numbers are no larger than {@code limit}. */
    public static int countUpTo(long limit, int count, IntToLongFunction numbers) {
        int low = 0;
        for (int high = count; low < high; ) {
            int middle = (low + high) >>> 1;
            if (numbers.applyAsLong(middle) <= limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
