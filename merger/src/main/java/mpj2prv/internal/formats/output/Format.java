package mpj2prv.internal.formats.output;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.runtime.diagnostics.Failure;

/** What {@code -o} can write, each known by the ending of its name. */
public enum Format {
    PARAVER(".prv"),
    COMPRESSED_PARAVER(".prv.gz"),
    PARQUET(".parquet"),
    PERFETTO(".pftrace"),
    COMPRESSED_PERFETTO(".pftrace.gz");

    /** Endings that promise a format which is not written. Any other unknown ending is just a part of the name. */
    private static final Pattern NOT_WRITTEN = Pattern.compile(
            "(?i).*(\\.(otf2?|dim|cubex?|slog2|jsonl?|[ct]sv|xlsx?|arrow|feather|h5|hdf5|sqlite|db|pq|pb|perfetto(-trace)?"
                    + "|html?|svg|png|pdf|pcf|row|gz|tgz|xz|bz2|zst|lz4|zip|tar|prv|parquet|pftrace))",
            Pattern.DOTALL);

    final String ending;

    Format(String ending) {
        this.ending = ending;
    }

    OutputKind kind() {
        return switch (this) {
            case PARAVER, COMPRESSED_PARAVER -> OutputKind.TRACE;
            case PARQUET -> OutputKind.PARQUET;
            case PERFETTO, COMPRESSED_PERFETTO -> OutputKind.PERFETTO;
        };
    }

    /** As in mpi2prv, a name without a known ending is that of a Paraver trace. */
    static Format of(String name) {
        for (Format format : values()) {
            if (name.endsWith(format.ending)) {
                return format;
            }
        }
        Matcher other = NOT_WRITTEN.matcher(name);
        if (other.matches()) {
            throw Failure.usage(
                    "-o " + name + ": a " + other.group(1) + " file is not written; -o takes .prv, .prv.gz,"
                            + " .parquet, .pftrace and .pftrace.gz, report writes JSON and CSV, and view writes pages and figures");
        }
        return PARAVER;
    }

    public boolean isParaver() {
        return this == PARAVER || this == COMPRESSED_PARAVER;
    }

    public boolean isCompressed() {
        return ending.endsWith(".gz");
    }
}
