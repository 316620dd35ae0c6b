package mpj2prv.internal.formats.extrae;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Folders;

/** How a build of the tracer laid out its records. No file states it. */
public record RecordFormat(boolean bigEndian, int counterSlots) implements Serializable {
    public static final int MAX_SLOTS = 8;
    public static final RecordFormat USUAL = new RecordFormat(false, MAX_SLOTS);

    static final int COUNTERS_OFFSET = 40;
    private static final int SAMPLE_BYTES = 4096;

    public int recordBytes() {
        return typeOffset() + 2 * Integer.BYTES;
    }

    int typeOffset() {
        return COUNTERS_OFFSET + Long.BYTES * counterSlots;
    }

    public ByteOrder order() {
        return bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }

    /** The layout under which the file starts with the most plausible records, if any does. */
    public static Optional<RecordFormat> detect(Path file) {
        Folders.refuseSpecialFile(file);
        ByteBuffer start;
        try (InputStream in = Files.newInputStream(file)) {
            start = ByteBuffer.wrap(in.readNBytes(SAMPLE_BYTES));
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
        RecordFormat best = null;
        int most = 0;
        for (int slots = MAX_SLOTS; slots >= 0; slots--) {
            for (RecordFormat format : List.of(new RecordFormat(false, slots), new RecordFormat(true, slots))) {
                int plausible = format.plausibleRecords(start);
                if (plausible > most) {
                    most = plausible;
                    best = format;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private int plausibleRecords(ByteBuffer bytes) {
        bytes.order(order());
        int count = 0;
        while ((count + 1) * recordBytes() <= bytes.limit()
                && RecordTypes.isPlausible(bytes.getInt(count * recordBytes() + typeOffset()))) {
            count++;
        }
        return count;
    }
}
