package mpj2prv.internal.formats.output;

import java.util.List;

/** What {@code -o} can write, each known by the ending of its name. */
public enum Format {
    PARAVER(".prv"),
    COMPRESSED_PARAVER(".prv.gz"),
    PARQUET(".parquet"),
    PERFETTO(".pftrace");

    final String ending;

    Format(String ending) {
        this.ending = ending;
    }

    public boolean isParaver() {
        return this == PARAVER || this == COMPRESSED_PARAVER;
    }

    /** Of the files that lie beside it. */
    List<String> sideEndings() {
        return isParaver() ? List.of(".pcf", ".row") : List.of();
    }

    /** Those that share their side files with it, and itself. */
    List<Format> family() {
        return isParaver() ? List.of(PARAVER, COMPRESSED_PARAVER) : List.of(this);
    }
}
