package mpj2prv.internal.runtime.bytes;

import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import sun.misc.Unsafe;

/**
 * As {@link Bytes}, but without bounds checks, which make the merge's inner loops longer and slow to
 * compile. Use it only on bytes that this program laid out, or to scan text up to an end mark that has spare bytes after it. Never use it at an offset that a number in an input file gives. With
 * assertions on, as in the tests, every access to a byte array is checked after all.
 */
public final class Unchecked {
    private static final boolean CHECKED = Unchecked.class.desiredAssertionStatus();
    private static final boolean SWAPPED = ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN;
    private static final long FIRST_BYTE = Unsafe.ARRAY_BYTE_BASE_OFFSET;
    private static final Unsafe UNSAFE;
    private static final long ADDRESS_FIELD;

    static {
        try {
            Field instance = Unsafe.class.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            UNSAFE = (Unsafe) instance.get(null);
            ADDRESS_FIELD = UNSAFE.objectFieldOffset(Buffer.class.getDeclaredField("address"));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Java lacks sun.misc.Unsafe", e);
        }
    }

    private Unchecked() {}

    public static long getLong(byte[] bytes, long at) {
        long value = UNSAFE.getLong(bytes, CHECKED ? checked(bytes, at, Long.BYTES) : FIRST_BYTE + at);
        return SWAPPED ? Long.reverseBytes(value) : value;
    }

    public static int getInt(byte[] bytes, long at) {
        int value = UNSAFE.getInt(bytes, CHECKED ? checked(bytes, at, Integer.BYTES) : FIRST_BYTE + at);
        return SWAPPED ? Integer.reverseBytes(value) : value;
    }

    public static int getByte(byte[] bytes, long at) {
        return UNSAFE.getByte(bytes, CHECKED ? checked(bytes, at, 1) : FIRST_BYTE + at) & 0xFF;
    }

    public static void putLong(byte[] bytes, long at, long value) {
        UNSAFE.putLong(
                bytes,
                CHECKED ? checked(bytes, at, Long.BYTES) : FIRST_BYTE + at,
                SWAPPED ? Long.reverseBytes(value) : value);
    }

    public static void putInt(byte[] bytes, long at, int value) {
        UNSAFE.putInt(
                bytes,
                CHECKED ? checked(bytes, at, Integer.BYTES) : FIRST_BYTE + at,
                SWAPPED ? Integer.reverseBytes(value) : value);
    }

    public static void putByte(byte[] bytes, long at, int value) {
        UNSAFE.putByte(bytes, CHECKED ? checked(bytes, at, 1) : FIRST_BYTE + at, (byte) value);
    }

    private static long checked(byte[] bytes, long at, int size) {
        return FIRST_BYTE + Objects.checkFromIndexSize(at, size, bytes.length);
    }

    /** The size of this machine's memory pages, which Java tells in no other way. */
    public static int pageBytes() {
        return UNSAFE.pageSize();
    }

    /** Where the buffer's first byte lies: in memory, or for one on the heap within its array. */
    public static long addressOf(ByteBuffer buffer) {
        return UNSAFE.getLong(buffer, ADDRESS_FIELD);
    }

    /** In the machine's byte order. {@code array} is null outside the heap. The caller asserts the bounds. */
    public static long nativeLong(Object array, long address) {
        return UNSAFE.getLong(array, address);
    }

    public static int nativeInt(Object array, long address) {
        return UNSAFE.getInt(array, address);
    }
}
