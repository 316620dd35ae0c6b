package mpj2prv.internal.runtime.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;
import org.apache.commons.lang3.SerializationUtils;

/** A growing byte buffer, for messages between ranks and for output text. {@link Unpacker} reads it back. */
public final class Packer {
    private static final int SPARE_BYTES = 64;

    private byte[] bytes = new byte[0];
    private int size;

    /** Makes room for {@code more} bytes and returns the array, for callers that fill it themselves. */
    public byte[] reserve(int more) {
        if ((long) size + more + Bytes.SLACK > bytes.length) {
            grow(Math.addExact(size, more + Bytes.SLACK));
        }
        return bytes;
    }

    private void grow(int needed) {
        bytes = Arrays.copyOf(
                bytes, Math.max(needed + Math.min(needed / 4, 1 << 20), bytes.length + bytes.length / 2 + SPARE_BYTES));
    }

    /** Gives back the room beyond twice what it holds, or twice {@code usual} if that is more. */
    public void trim(int usual) {
        int kept = Math.max(size, usual);
        if (bytes.length > 2L * kept + SPARE_BYTES) {
            bytes = Arrays.copyOf(bytes, size + Bytes.SLACK);
        }
    }

    public Packer putInt(int value) {
        Bytes.putInt(reserve(Integer.BYTES), size, value);
        size += Integer.BYTES;
        return this;
    }

    public Packer putLong(long value) {
        Bytes.putLong(reserve(Long.BYTES), size, value);
        size += Long.BYTES;
        return this;
    }

    public Packer putBoolean(boolean value) {
        return putInt(value ? 1 : 0);
    }

    public Packer putString(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        return putInt(encoded.length).append(encoded, 0, encoded.length);
    }

    public Packer putLongs(long[] values) {
        return putLongs(values, 0, values.length);
    }

    public Packer putLongs(long[] values, int from, int count) {
        putInt(count).reserve(Long.BYTES * count);
        Bytes.longsAt(bytes, size).put(values, from, count);
        size += Long.BYTES * count;
        return this;
    }

    /** For an object whose classes are all {@link Serializable}. It is slower than the methods for plain values. */
    public Packer putObject(Object value) {
        byte[] encoded = SerializationUtils.serialize((Serializable) value);
        return putInt(encoded.length).append(encoded, 0, encoded.length);
    }

    public Packer append(byte[] source, int from, int length) {
        System.arraycopy(source, from, reserve(length), size, length);
        size += length;
        return this;
    }

    public Packer append(Packer other) {
        return append(other.bytes, 0, other.size);
    }

    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    /** Empties the buffer, or takes in what the caller wrote after {@link #reserve}. */
    public void resize(int newSize) {
        size = newSize;
    }

    /** So many empty buffers. */
    public static Packer[] several(int count) {
        Packer[] packers = new Packer[count];
        Arrays.setAll(packers, unused -> new Packer());
        return packers;
    }
}
