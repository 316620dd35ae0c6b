package mpj2prv.benchmarks;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import mpj2prv.internal.formats.extrae.RecordFormat;

/** Writes one thread's records as the tracer would. Set the fields of a record, then {@link #put} it. */
public final class RecordWriter implements AutoCloseable {
    private static final int VALUE = 24;
    private static final int TIME = 32;
    private static final int COUNTERS = 40;

    private final OutputStream out;
    private final ByteBuffer record;

    RecordWriter(Path file, RecordFormat format) throws IOException {
        out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
        record = ByteBuffer.allocate(format.recordBytes()).order(format.order());
    }

    public RecordWriter message(int partner, int size, int tag, int communicator) {
        record.putInt(0, partner).putInt(4, size).putInt(8, tag).putInt(12, communicator);
        return this;
    }

    public RecordWriter parameters(long first, long second) {
        record.putLong(0, first).putLong(8, second);
        return this;
    }

    public RecordWriter aux(long value) {
        record.putLong(16, value);
        return this;
    }

    /** Slots past the given ones are unused. */
    public RecordWriter counters(long... readings) {
        int mark = record.capacity() - Integer.BYTES;
        for (int slot = 0; COUNTERS + Long.BYTES * (slot + 1) < mark; slot++) {
            record.putLong(COUNTERS + Long.BYTES * slot, slot < readings.length ? readings[slot] : -1);
        }
        record.putInt(mark, readings.length > 0 ? 1 : 0);
        return this;
    }

    public void put(long time, int type, long value) {
        record.putLong(VALUE, value).putLong(TIME, time).putInt(record.capacity() - Long.BYTES, type);
        try {
            out.write(record.array());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Arrays.fill(record.array(), (byte) 0);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
