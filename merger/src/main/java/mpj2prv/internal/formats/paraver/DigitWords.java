package mpj2prv.internal.formats.paraver;

import mpj2prv.internal.runtime.bytes.Unchecked;

/** Reads decimal numbers from text eight bytes at a time, without a branch per digit. No bounds are checked: the text needs 16 bytes from where a number begins. */
final class DigitWords {
    /** Taken off a word by exclusive or, it turns the digits into the bytes 0 to 9. */
    private static final long ZEROS = 0x3030_3030_3030_3030L;

    /** What a 1 stands for if eight more digits follow it. */
    static final long NINTH_DIGIT = 100_000_000;

    private DigitWords() {}

    /** How many digits begin there, up to 15. Of a longer number it counts fewer, so a digit follows them. */
    static int countDigits(byte[] text, long at) {
        int digits = leadingDigits(Unchecked.getLong(text, at) ^ ZEROS);
        return digits < Long.BYTES
                ? digits
                : Long.BYTES + (leadingDigits(Unchecked.getLong(text, at + Long.BYTES) ^ ZEROS) & 7);
    }

    static long number(byte[] text, long at, int digits) {
        long head = Unchecked.getLong(text, at) ^ ZEROS;
        return digits <= Long.BYTES
                ? decimal(head, digits)
                : decimal(head, digits - Long.BYTES) * NINTH_DIGIT
                        + ofEightDigits(Unchecked.getLong(text, at + digits - Long.BYTES));
    }

    static boolean areEightDigits(long word) {
        return otherBytes(word ^ ZEROS) == 0;
    }

    static long ofEightDigits(long word) {
        return decimal(word ^ ZEROS, Long.BYTES);
    }

    /** In a word whose digits have become the bytes 0 to 9. */
    private static int leadingDigits(long word) {
        return Long.numberOfTrailingZeros(otherBytes(word)) >>> 3;
    }

    /** The lowest bit that is set marks the first byte above 9. */
    private static long otherBytes(long word) {
        return ((word + 0x7676_7676_7676_7676L) | word) & 0x8080_8080_8080_8080L;
    }

    /** Joins neighbouring digits, then pairs, then fours, with one multiplication each. */
    private static long decimal(long word, int digits) {
        long value = word << (Long.SIZE - Byte.SIZE * digits);
        value = ((value * (1 + (10 << 8))) >>> 8) & 0x00FF_00FF_00FF_00FFL;
        value = ((value * (1 + (100 << 16))) >>> 16) & 0x0000_FFFF_0000_FFFFL;
        return (value * (1 + (10_000L << 32))) >>> 32;
    }
}
