package mpj2prv.internal.formats.paraver.write;

import java.util.Arrays;
import mpj2prv.internal.runtime.bytes.Unchecked;

/** Writes decimal numbers eight digits at a time. Each call may scribble on up to eight bytes after its number. */
public final class Digits {
    static final int EIGHT_DIGITS = 100_000_000;

    private static final int FOURS_LIMIT = 10_000;
    private static final long ZEROS = 0x3030_3030_3030_3030L;

    /** The four characters of each number below 10,000. */
    private static final byte[] FOURS = new byte[4 * FOURS_LIMIT];

    static {
        // Doubling what is there takes few steps, and this runs before anything is compiled.
        Arrays.fill(FOURS, 0, 4, (byte) '0');
        for (int place = 3, known = 4; place >= 0; place--, known *= 10) {
            for (int digit = 1; digit < 10; digit++) {
                System.arraycopy(FOURS, 0, FOURS, digit * known, known);
                for (int at = digit * known + place; at < (digit + 1) * known; at += 4) {
                    FOURS[at] = (byte) ('0' + digit);
                }
            }
        }
    }

    /** For each number below 256: its characters, and in the highest byte how many they are. */
    private static final int[] OF_BYTES = new int[256];

    static {
        for (int value = 0; value < OF_BYTES.length; value++) {
            int length = value < 10 ? 1 : value < 100 ? 2 : 3;
            OF_BYTES[value] = (int) (padded(value) >>> (Byte.SIZE * (Long.BYTES - length))) | length << 24;
        }
    }

    private Digits() {}

    /** For the lowest byte of {@code value}. Most events name a call, or count nothing. */
    static long putByte(byte[] out, long at, int value) {
        int text = OF_BYTES[value & 0xFF];
        Unchecked.putInt(out, at, text);
        return at + (text >>> 24);
    }

    /** Writes an unsigned number, and returns where it ends. */
    public static long put(byte[] out, long at, long value) {
        return value >= 0 && value < EIGHT_DIGITS ? putSmall(out, at, value) : putLarge(out, at, value);
    }

    /** For a value below 10^8. */
    static long putSmall(byte[] out, long at, long value) {
        long digits = padded(value);
        int leadingBits = Long.numberOfTrailingZeros((digits ^ ZEROS) | (1L << 56)) & 56;
        Unchecked.putLong(out, at, digits >>> leadingBits);
        return at + Long.BYTES - (leadingBits >>> 3);
    }

    static long putLarge(byte[] out, long at, long value) {
        long high = (value >>> 1) / (EIGHT_DIGITS / 2);
        if (high == 0) {
            return putSmall(out, at, value);
        }
        long end = high < EIGHT_DIGITS ? putSmall(out, at, high) : putLarge(out, at, high);
        Unchecked.putLong(out, end, padded(value - high * EIGHT_DIGITS));
        return end + Long.BYTES;
    }

    /** The eight characters of a value below 10^8, the first in the lowest byte. */
    static long padded(long value) {
        // Divides by 10,000, without the steps that a negative number would need.
        long upper = (value * 109_951_163) >>> 40;
        return Unchecked.getInt(FOURS, 4 * upper)
                | ((long) Unchecked.getInt(FOURS, 4 * (value - upper * FOURS_LIMIT)) << 32);
    }
}
