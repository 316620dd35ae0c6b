package mpj2prv.internal.runtime.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.util.Objects;

/** Reads what a {@link Packer} holds, in the order it was put. */
public final class Unpacker {
    private static final String OWN_CLASSES = "mpj2prv.**;it.unimi.dsi.fastutil.**;java.lang.*;java.util.*;!*";

    private final Packer source;
    private int position;

    public Unpacker(Packer source) {
        this.source = source;
    }

    public boolean hasMore() {
        return position < source.size();
    }

    /** Steps over {@code length} bytes and returns where they start in {@link #array}. */
    public int skip(int length) {
        int start = Objects.checkFromIndexSize(position, length, source.size());
        position += length;
        return start;
    }

    public byte[] array() {
        return source.array();
    }

    public int getInt() {
        return Bytes.getInt(array(), skip(Integer.BYTES));
    }

    public long getLong() {
        return Bytes.getLong(array(), skip(Long.BYTES));
    }

    public boolean getBoolean() {
        return getInt() != 0;
    }

    public String getString() {
        int length = getInt();
        return new String(array(), skip(length), length, UTF_8);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The sender ran the same code.
    public <T> T getObject() {
        int length = getInt();
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(array(), skip(length), length))) {
            in.setObjectInputFilter(ObjectInputFilter.Config.createFilter(OWN_CLASSES));
            return (T) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("another rank's data cannot be read; do all run the same build?", e);
        }
    }

    public long[] getLongs() {
        long[] values = new long[getInt()];
        Bytes.longsAt(array(), skip(Long.BYTES * values.length)).get(values);
        return values;
    }
}
