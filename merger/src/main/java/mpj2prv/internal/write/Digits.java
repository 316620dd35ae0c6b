package mpj2prv.internal.write;

import mpj2prv.internal.base.Bytes;

/** Writes decimal numbers eight digits at a time. Each call may scribble on up to eight bytes after its number. */
public final class Digits {
    static final int EIGHT_DIGITS = 100_000_000;

    private static final long ZEROS = 0x3030_3030_3030_3030L;

    private Digits() {}

    /** Writes an unsigned number, and returns where it ends. */
    public static int put(byte[] out, int at, long value) {
        return value >= 0 && value < EIGHT_DIGITS ? putSmall(out, at, (int) value) : putLarge(out, at, value);
    }

    /** For a value below 10^8. */
    static int putSmall(byte[] out, int at, int value) {
        long digits = spread(value);
        int leadingBits = Long.numberOfTrailingZeros(digits | (1L << 56)) & 56;
        Bytes.putLong(out, at, (digits | ZEROS) >>> leadingBits);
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
        return spread(value) | ZEROS;
    }

    /** Splits all lanes at once: into two of four digits, four of two, eight of one. The multiplications divide. */
    private static long spread(int value) {
        long upper = value / 10_000;
        long fours = upper | ((value - upper * 10_000) << 32);
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000_007F_0000_007FL;
        long twos = hundreds | ((fours - hundreds * 100) << 16);
        long tens = ((twos * 103) >>> 10) & 0x000F_000F_000F_000FL;
        return tens | ((twos - tens * 10) << 8);
    }
}
