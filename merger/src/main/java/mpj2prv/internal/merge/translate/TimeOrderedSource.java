package mpj2prv.internal.merge.translate;

import java.nio.ByteBuffer;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.formats.extrae.RecordFormat;
import mpj2prv.internal.formats.extrae.RecordSource;
import mpj2prv.internal.formats.extrae.RecordTypes;
import mpj2prv.internal.formats.extrae.TimeCheck;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.Tuples;

/**
 * A thread with samples is read in strict time order. Its files nearly are, so only the few records that step back
 * are sorted, and then merged with the rest.
 */
final class TimeOrderedSource implements RecordSource {
    private static final int KEY_COLUMNS = 2;

    private final RecordFormat format;
    private final TupleSorter sorter;
    private final Tuples rows;

    TimeOrderedSource(RecordFile file, long origin, TimeCheck check, BlockStore store, int memoryBytes) {
        format = file.format();
        long[] row = new long[KEY_COLUMNS + format.recordBytes() / Long.BYTES];
        sorter = new TupleSorter(store, row.length, KEY_COLUMNS, memoryBytes);
        long latest = Long.MIN_VALUE;
        try (RecordCursor record = file.scan(origin).checkedBy(check)) {
            while (record.next()) {
                if (!isOne(record, latest)) {
                    latest = record.time();
                    continue;
                }
                row[0] = record.time();
                row[1] = RecordTypes.isBurst(record.type()) ? 1 : 0;
                for (int word = KEY_COLUMNS; word < row.length; word++) {
                    row[word] = record.word(word - KEY_COLUMNS);
                }
                sorter.add(row);
            }
        }
        rows = sorter.sorted();
    }

    static boolean isOne(RecordCursor record, long latest) {
        return record.time() < latest || RecordTypes.isBurst(record.type());
    }

    @Override
    public int fill(ByteBuffer buffer) {
        buffer.clear();
        for (long[] row; buffer.remaining() >= format.recordBytes() && (row = rows.next()) != null; ) {
            for (int word = KEY_COLUMNS; word < row.length; word++) {
                buffer.putLong(row[word]);
            }
        }
        return buffer.position();
    }

    @Override
    public void close() {
        sorter.release();
    }
}
