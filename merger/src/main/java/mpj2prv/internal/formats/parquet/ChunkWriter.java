package mpj2prv.internal.formats.parquet;

import it.unimi.dsi.fastutil.io.FastByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.trace.calls.NameTable;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;

/**
 * One column's part of a row group. Numbers are packed as differences and texts go into a dictionary, after which
 * compression would gain little and cost much.
 */
final class ChunkWriter {
    static final int PAGE_ROWS = 1 << 13;

    /** The open page: numbers, or for texts their numbers in {@link #names}. */
    final long[] cells = new long[PAGE_ROWS];

    final NameTable names;
    private final Field field;
    private final FastByteArrayOutputStream pages = new FastByteArrayOutputStream();
    private final PageEncoder encoder;
    private long rows;
    private long nulls;
    private long least = Long.MAX_VALUE;
    private long most = Long.MIN_VALUE;

    ChunkWriter(Field field, PageEncoder encoder) {
        this.field = field;
        this.encoder = encoder;
        names = field.kind() == Field.Kind.TEXT ? new NameTable(field.wording()) : null;
    }

    private Encoding encoding() {
        return switch (field.kind()) {
            case BOOLEAN -> Encoding.PLAIN;
            case TEXT -> Encoding.RLE_DICTIONARY;
            default -> Encoding.DELTA_BINARY_PACKED;
        };
    }

    void closePage(int count) throws IOException {
        encoder.clear();
        int present = field.nullable() ? encoder.takeOutNulls(cells, count) : count;
        rows += count;
        nulls += count - present;
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        for (int row = 0; row < present; row++) {
            low = Math.min(low, cells[row]);
            high = Math.max(high, cells[row]);
        }
        least = Math.min(least, low);
        most = Math.max(most, high);
        switch (field.kind()) {
            case BOOLEAN -> encoder.addBooleans(cells, present);
            case TEXT -> encoder.addIds(cells, present, low, present == 0 ? 0 : high);
            default -> encoder.addDifferences(cells, present);
        }
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, encoder.size(), encoder.size())
                        .setData_page_header(new DataPageHeader(count, encoding(), Encoding.RLE, Encoding.RLE)),
                pages);
        encoder.writeTo(pages);
    }

    /** Writes the closed pages at that offset of the file, and starts afresh. */
    ColumnChunk writeTo(OutputStream file, long offset) throws IOException {
        FastByteArrayOutputStream dictionary = new FastByteArrayOutputStream();
        if (names != null) {
            // fastparquet fails on an empty dictionary, so a chunk of nulls gets an entry that no row uses.
            List<String> entries = names.texts().isEmpty() ? List.of("") : names.texts();
            Packer texts = new Packer();
            entries.forEach(texts::putString);
            Util.writePageHeader(
                    new PageHeader(PageType.DICTIONARY_PAGE, texts.size(), texts.size())
                            .setDictionary_page_header(new DictionaryPageHeader(entries.size(), Encoding.PLAIN)),
                    dictionary);
            dictionary.write(texts.array(), 0, texts.size());
        }
        file.write(dictionary.array, 0, dictionary.length);
        file.write(pages.array, 0, pages.length);
        long bytes = (long) dictionary.length + pages.length;
        ColumnMetaData chunk = new ColumnMetaData(
                        field.kind().stored,
                        Stream.of(Encoding.PLAIN, Encoding.RLE, encoding())
                                .distinct()
                                .toList(),
                        List.of(field.name()),
                        CompressionCodec.UNCOMPRESSED,
                        rows,
                        bytes,
                        bytes,
                        offset + dictionary.length)
                .setStatistics(statistics());
        if (names != null) {
            chunk.setDictionary_page_offset(offset);
            names.clear();
        }
        pages.reset();
        rows = 0;
        nulls = 0;
        least = Long.MAX_VALUE;
        most = Long.MIN_VALUE;
        return new ColumnChunk(0).setMeta_data(chunk);
    }

    private Statistics statistics() {
        Statistics statistics = new Statistics().setNull_count(nulls);
        if (rows > nulls && (field.kind() == Field.Kind.INT || field.kind() == Field.Kind.LONG)) {
            statistics.setMin_value(plain(least)).setMax_value(plain(most));
        }
        return statistics;
    }

    private byte[] plain(long number) {
        return Arrays.copyOf(
                new Packer().putLong(number).array(), field.kind() == Field.Kind.INT ? Integer.BYTES : Long.BYTES);
    }
}
