package mpj2prv.internal.runtime.store;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import mpj2prv.internal.runtime.bytes.Bytes;

/** A reader's view of one block at a time. */
public final class Block {
    private byte[] buffer = ByteArrays.EMPTY_ARRAY;
    private byte[] bytes = buffer;
    private int start;
    private int end;

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public void show(byte[] array, int from, int length) {
        bytes = array;
        start = from;
        end = from + length;
    }

    byte[] buffer(int length) {
        if (buffer.length < length + Bytes.SLACK) {
            buffer = new byte[length + length / 8 + Bytes.SLACK];
        }
        return buffer;
    }
}
