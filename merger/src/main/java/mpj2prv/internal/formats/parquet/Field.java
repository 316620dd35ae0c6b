package mpj2prv.internal.formats.parquet;

import mpj2prv.internal.trace.calls.NameTable;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * One column of a table.
 *
 * @param nullable whether -1 stands for null in it
 * @param wording of a text's type and value; null for other kinds
 */
record Field(String name, Kind kind, boolean nullable, NameTable.Wording wording) {
    static final long NULL = -1;

    /** What it holds. */
    enum Kind {
        BOOLEAN(Type.BOOLEAN),
        INT(Type.INT32),
        LONG(Type.INT64),
        UNSIGNED_LONG(Type.INT64),
        TEXT(Type.BYTE_ARRAY);

        final Type stored;

        Kind(Type stored) {
            this.stored = stored;
        }
    }

    static Field of(String name, Kind kind) {
        return new Field(name, kind, false, null);
    }

    static Field text(String name, NameTable.Wording wording) {
        return new Field(name, Kind.TEXT, false, wording);
    }

    Field orNull() {
        return new Field(name, kind, true, wording);
    }

    SchemaElement describe() {
        SchemaElement element = new SchemaElement(name)
                .setType(kind.stored)
                .setRepetition_type(nullable ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        return kind == Kind.TEXT
                ? element.setConverted_type(ConvertedType.UTF8)
                : kind == Kind.UNSIGNED_LONG ? element.setConverted_type(ConvertedType.UINT_64) : element;
    }
}
