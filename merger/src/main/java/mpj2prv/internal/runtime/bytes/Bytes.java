package mpj2prv.internal.runtime.bytes;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Objects;

/** Little-endian numbers at any offset of a byte array. */
public final class Bytes {
    /** Spare bytes needed after packed data, because short numbers are moved eight bytes at a time. */
    public static final int SLACK = 8;

    private static final long[] LOW_BYTES = new long[16];

    static {
        for (int count = 0; count < LOW_BYTES.length; count++) {
            LOW_BYTES[count] = count >= Long.BYTES ? -1 : (1L << (8 * count)) - 1;
        }
    }

    private Bytes() {}

    public static long getLong(byte[] bytes, int at) {
        return Unchecked.getLong(bytes, checked(bytes, at, Long.BYTES));
    }

    public static void putLong(byte[] bytes, int at, long value) {
        Unchecked.putLong(bytes, checked(bytes, at, Long.BYTES), value);
    }

    public static int getInt(byte[] bytes, int at) {
        return Unchecked.getInt(bytes, checked(bytes, at, Integer.BYTES));
    }

    public static void putInt(byte[] bytes, int at, int value) {
        Unchecked.putInt(bytes, checked(bytes, at, Integer.BYTES), value);
    }

    static LongBuffer longsAt(byte[] bytes, int at) {
        return ByteBuffer.wrap(bytes)
                .position(at)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer();
    }

    private static int checked(byte[] bytes, int at, int size) {
        return Objects.checkIndex(at, bytes.length - (size - 1));
    }

    /** Reads an unsigned number of 0 to 8 bytes without branching on its length. */
    public static long getPacked(byte[] bytes, int at, int length) {
        return lowBytes(getLong(bytes, at), length);
    }

    /** Keeps 0 to 8 bytes of the word. */
    public static long lowBytes(long word, int length) {
        return word & LOW_BYTES[length & 15];
    }

    /** What is left of the value after {@code (int) value}, in units of 2^32: zero if it fits an int. */
    public static long beyondInt(long value) {
        return (value - (int) value) >> 32;
    }

    /** How many bytes hold the unsigned value: 0 for zero, at most 8. */
    public static int packedLength(long value) {
        return (71 - Long.numberOfLeadingZeros(value)) >>> 3;
    }

    /** Writes the unsigned value in groups of seven bits, as protobuf and Parquet do, and returns where it ends. */
    public static int putVarint(byte[] bytes, int at, long value) {
        if (value >>> 7 == 0) {
            bytes[at] = (byte) value;
            return at + 1;
        }
        return putLongVarint(bytes, at, value);
    }

    /** Eight groups are spread over their bytes at once, since a loop would guess the length wrong. */
    private static int putLongVarint(byte[] bytes, int at, long value) {
        long spread = (value & 0xFFF_FFFFL) | (value & 0xFF_FFFF_F000_0000L) << 4;
        spread = (spread & 0x0000_3FFF_0000_3FFFL) | (spread & 0x0FFF_C000_0FFF_C000L) << 2;
        spread = (spread & 0x007F_007F_007F_007FL) | (spread & 0x3F80_3F80_3F80_3F80L) << 1;
        int followed = (Long.SIZE - 1 - Long.numberOfLeadingZeros(value)) / 7;
        putLong(bytes, at, spread | lowBytes(0x8080_8080_8080_8080L, followed));
        return followed < Long.BYTES
                ? at + followed + 1
                : putVarint(bytes, at + Long.BYTES, value >>> (7 * Long.BYTES));
    }

    /** Maps small negative numbers to small positive ones. */
    public static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }

    public static long unzigzag(long value) {
        return (value >>> 1) ^ -(value & 1);
    }
}
