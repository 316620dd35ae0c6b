package mpj2prv.internal.formats.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import it.unimi.dsi.fastutil.io.FastByteArrayOutputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import mpj2prv.internal.runtime.bytes.Packer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** One Parquet file, filled row by row and each row field by field. */
final class TableFile implements AutoCloseable {
    /** It rises only if a column changes or goes. Columns and tables may be added under the same number. */
    static final String SCHEMA_VERSION = "1";

    /** A reader skips whole groups, by the times that their statistics give. */
    static final int GROUP_ROWS = 16 * ChunkWriter.PAGE_ROWS;

    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);
    private static final int BUFFER_BYTES = 1 << 16;

    private final List<Field> fields;
    private final ChunkWriter[] columns;
    private final long[][] cells;
    private final OutputStream out;
    private final List<RowGroup> groups = new ArrayList<>();
    private long size;
    private int column;
    private int rowsInPage;
    private int rowsInGroup;

    TableFile(Path file, List<Field> fields) throws IOException {
        this.fields = fields;
        PageEncoder encoder = new PageEncoder();
        columns = fields.stream().map(field -> new ChunkWriter(field, encoder)).toArray(ChunkWriter[]::new);
        cells = Arrays.stream(columns).map(writer -> writer.cells).toArray(long[][]::new);
        out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES);
        out.write(MAGIC);
        size = MAGIC.length;
    }

    TableFile number(long value) {
        cells[column++][rowsInPage] = value;
        return this;
    }

    /** The field's wording makes the text of this type and value. */
    TableFile text(int type, long value) {
        return number(columns[column].names.numberOf(type, value));
    }

    TableFile textOrNull(int type, long value) {
        return value == Field.NULL ? number(Field.NULL) : text(type, value);
    }

    void endRow() throws IOException {
        column = 0;
        if (++rowsInPage == ChunkWriter.PAGE_ROWS) {
            closePage();
            if (rowsInGroup == GROUP_ROWS) {
                closeGroup();
            }
        }
    }

    private void closePage() throws IOException {
        for (ChunkWriter writer : columns) {
            writer.closePage(rowsInPage);
        }
        rowsInGroup += rowsInPage;
        rowsInPage = 0;
    }

    private void closeGroup() throws IOException {
        long start = size;
        List<ColumnChunk> chunks = new ArrayList<>();
        for (ChunkWriter writer : columns) {
            chunks.add(writer.writeTo(out, size));
            size += chunks.get(chunks.size() - 1).getMeta_data().getTotal_compressed_size();
        }
        groups.add(new RowGroup(chunks, size - start, rowsInGroup));
        rowsInGroup = 0;
    }

    /** Writes the last rows and the footer, and returns the file's size. */
    long finish() throws IOException {
        if (rowsInPage > 0) {
            closePage();
        }
        if (rowsInGroup > 0) {
            closeGroup();
        }
        List<SchemaElement> schema =
                new ArrayList<>(List.of(new SchemaElement("schema").setNum_children(fields.size())));
        fields.forEach(field -> schema.add(field.describe()));
        FileMetaData footer = new FileMetaData(
                        1,
                        schema,
                        groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        groups)
                .setCreated_by("mpj2prv version 1")
                .setKey_value_metadata(List.of(new KeyValue("mpj2prv.schema").setValue(SCHEMA_VERSION)))
                .setColumn_orders(Collections.nCopies(fields.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        FastByteArrayOutputStream bytes = new FastByteArrayOutputStream();
        Util.writeFileMetaData(footer, bytes);
        bytes.write(new Packer().putInt(bytes.length).array(), 0, Integer.BYTES);
        bytes.write(MAGIC);
        out.write(bytes.array, 0, bytes.length);
        return size + bytes.length;
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
