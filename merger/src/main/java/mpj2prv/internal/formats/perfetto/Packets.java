package mpj2prv.internal.formats.perfetto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.job.JoinedFile;
import org.apache.commons.lang3.StringUtils;

/**
 * One sequence of packets. It gathers them, and appends them to the file in large pieces. It writes protobuf's wire
 * format itself, since with Google's CodedOutputStream an export was no longer safely within twice a merge.
 */
final class Packets {
    private static final int PIECE_BYTES = 1 << 18;

    /** No packet is larger than the padding, since labels are cut short. */
    private static final int LARGEST_PACKET = 2 * JoinedFile.PART_ALIGNMENT;

    private static final int LONGEST_LABEL = 4000;

    /**
     * From this length on, the lengths within the padding all take three bytes, so a first attempt tells how much is
     * missing.
     */
    private static final int LEAST_FILLING = 1 << 14;

    // The wire types, in the low bits of a field's tag.
    private static final int VARINT = 0;
    private static final int FIXED = 1;
    private static final int DELIMITED = 2;

    private final PacketFile file;
    private final int sequence;
    private final byte[] bytes = new byte[PIECE_BYTES + LARGEST_PACKET];
    private int size;
    private int packet;

    Packets(PacketFile file, int sequence) {
        this.file = file;
        this.sequence = sequence;
        begin().number(Proto.FLAGS, Proto.STATE_CLEARED).end();
    }

    int sequence() {
        return sequence;
    }

    Packets begin() {
        packet = open(Proto.PACKET);
        return number(Proto.SEQUENCE, sequence);
    }

    void end() {
        close(packet);
        if (size >= PIECE_BYTES) {
            flush();
        }
    }

    /**
     * Begins a packet and its event, and returns what {@link #close} needs for that. Nearly all bytes come this way.
     */
    int beginEvent(long time, int type, long track) {
        byte[] out = bytes;
        int at = size;
        out[at] = Proto.PACKET << 3 | DELIMITED;
        packet = at + 2;
        out[at + 2] = Proto.SEQUENCE << 3 | VARINT;
        at = Bytes.putVarint(out, at + 3, sequence);
        out[at] = Proto.TIMESTAMP << 3 | VARINT;
        at = Bytes.putVarint(out, at + 1, time);
        out[at] = Proto.EVENT << 3 | DELIMITED;
        out[at + 2] = Proto.TYPE << 3 | VARINT;
        out[at + 3] = (byte) type;
        out[at + 4] = Proto.TRACK_UUID << 3 | VARINT;
        size = Bytes.putVarint(out, at + 5, track);
        return at + 2;
    }

    /** Of the event that has just been begun. */
    void name(long name, long category) {
        bytes[size] = Proto.NAME_ID << 3 | VARINT;
        int at = Bytes.putVarint(bytes, size + 1, name);
        bytes[at] = Proto.CATEGORY_ID << 3 | VARINT;
        size = Bytes.putVarint(bytes, at + 1, category);
    }

    /** Returns where the field's value goes. */
    private int tag(int field, int wireType) {
        return Bytes.putVarint(bytes, size, field << 3 | wireType);
    }

    /** Begins a message in that field, and returns what {@link #close} needs. Nearly all have a length of one byte. */
    int open(int field) {
        size = tag(field, DELIMITED) + 1;
        return size;
    }

    Packets close(int start) {
        if (size - start <= Byte.MAX_VALUE) {
            bytes[start - 1] = (byte) (size - start);
        } else {
            closeLong(start);
        }
        return this;
    }

    private void closeLong(int start) {
        byte[] content = Arrays.copyOfRange(bytes, start, size);
        size = start - 1;
        append(content);
    }

    private void append(byte[] content) {
        size = Bytes.putVarint(bytes, size, content.length);
        System.arraycopy(content, 0, bytes, size, content.length);
        size += content.length;
    }

    Packets number(int field, long value) {
        size = Bytes.putVarint(bytes, tag(field, VARINT), value);
        return this;
    }

    /** Also a double, by its bits. */
    Packets fixed(int field, long value) {
        size = tag(field, FIXED) + Long.BYTES;
        Bytes.putLong(bytes, size - Long.BYTES, value);
        return this;
    }

    Packets label(int field, String text) {
        return text(field, StringUtils.abbreviate(text, "\u2026", LONGEST_LABEL));
    }

    private Packets text(int field, String text) {
        size = tag(field, DELIMITED);
        append(text.getBytes(UTF_8));
        return this;
    }

    void flush() {
        file.append(bytes, size);
        size = 0;
    }

    /** A packet that says nothing, and that brings a part of {@code partBytes} to where the next may start. */
    byte[] padding(long partBytes) {
        int filling = LEAST_FILLING;
        for (int attempt = 0; attempt < 2; attempt++) {
            size = 0;
            int message = begin().open(Proto.FOR_TESTING);
            text(1, " ".repeat(filling)).close(message).close(packet);
            filling += Math.floorMod(-partBytes - size, JoinedFile.PART_ALIGNMENT);
        }
        return Arrays.copyOf(bytes, size);
    }
}
