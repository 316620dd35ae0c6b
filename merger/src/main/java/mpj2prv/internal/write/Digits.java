package mpj2prv.internal.write;

import mpj2prv.internal.base.Bytes;

/** Writes decimal numbers eight digits at a time. Each call may scribble on up to eight bytes after its number. */
public final class Digits {
    static final int EIGHT_DIGITS = 100_000_000;
    private static final int FOURS_LIMIT = 10_000;

    private static final long ZEROS = 0x3030_3030_3030_3030L;

    /** The four characters of each number below 10,000, the first in the lowest byte. */
    private static final int[] FOURS = new int[FOURS_LIMIT];

    static {
        for (int value = 0; value < FOURS.length; value++) {
            FOURS[value] =
                    value / 1000 | (value / 100 % 10) << 8 | (value / 10 % 10) << 16 | (value % 10) << 24 | (int) ZEROS;
        }
    }

    private Digits() {}

    /** Writes an unsigned number, and returns where it ends. */
    public static int put(byte[] out, int at, long value) {
        return value >= 0 && value < EIGHT_DIGITS ? putSmall(out, at, (int) value) : putLarge(out, at, value);
    }

    /** For a value below 10^8. */
    static int putSmall(byte[] out, int at, int value) {
        long digits = padded(value);
        int leadingBits = Long.numberOfTrailingZeros((digits ^ ZEROS) | (1L << 56)) & 56;
        Bytes.putLong(out, at, digits >>> leadingBits);
        return at + Long.BYTES - (leadingBits >>> 3);
    }

    private static int putLarge(byte[] out, int at, long value) {
        long high = (value >>> 1) / (EIGHT_DIGITS / 2);
        int end = put(out, at, high);
        Bytes.putLong(out, end, padded((int) (value - high * EIGHT_DIGITS)));
        return end + Long.BYTES;
    }

    /** The eight characters of a value below 10^8, the first in the lowest byte. */
    static long padded(int value) {
        // Divides by 10,000, without the steps that a negative number would need.
        int upper = (int) ((value * 3_518_437_209L) >>> 45);
        return FOURS[upper] | ((long) FOURS[value - upper * FOURS_LIMIT] << 32);
    }
}
