package mpj2prv.internal.formats.paraver.write;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.Supplier;
import mpj2prv.internal.formats.output.StagedOutput;
import mpj2prv.internal.formats.paraver.HeaderText;
import mpj2prv.internal.formats.paraver.RowFile;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.RowNames;
import mpj2prv.internal.trace.segments.Trace;

/** The three files of a Paraver trace, while they are being written. */
public final class ParaverOutput implements AutoCloseable {
    private static final String DATE_VARIABLE = "SOURCE_DATE_EPOCH";
    /** Of threads, tasks or CPUs, in a default build of Paraver. */
    private static final int MOST_OBJECTS = 65_535;

    private final RankContext context;
    private final StagedOutput staged;
    private final boolean durable;
    private final SharedFile file;

    // Only rank 0 has these.
    private final String date;
    private String headerText = "";

    /**
     * All ranks call this together, and none goes on unless all can write.
     *
     * @param durable whether the files must be on the disk once they are closed
     */
    public ParaverOutput(RankContext context, StagedOutput staged, boolean durable) {
        this.context = context;
        this.staged = staged;
        this.durable = durable;
        date = context.ranks().isRoot() ? date(context.terminal()) : "";
        try {
            file = new SharedFile(staged.path(), staged.name().trace());
        } catch (Failure failure) {
            throw context.locate(failure);
        }
        context.ranks().barrier();
    }

    private static String date(Terminal terminal) {
        Optional<String> pinned = terminal.variable(DATE_VARIABLE);
        long now = System.currentTimeMillis();
        LocalDateTime time;
        try {
            // ZoneId would load the zones' rules a second time.
            long seconds = pinned.isEmpty()
                    ? (now + TimeZone.getDefault().getOffset(now)) / 1000
                    : Long.parseLong(pinned.get().strip());
            time = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
        } catch (NumberFormatException | DateTimeException e) {
            throw new Failure(DATE_VARIABLE + "=" + pinned.orElse("") + ": expected seconds since 1970");
        }
        return twoDigits(time.getDayOfMonth()) + "/" + twoDigits(time.getMonthValue()) + "/" + time.getYear() + " at "
                + twoDigits(time.getHour()) + ":" + twoDigits(time.getMinute());
    }

    private static String twoDigits(int number) {
        return (number < 10 ? "0" : "") + number;
    }

    /**
     * Writes the {@code .pcf} and the {@code .row}, from {@link ByteText}, and makes the header. {@code labels} is
     * asked on rank 0 only. All ranks call this together.
     */
    public void describe(Header header, Supplier<String> labels, RowNames rows, Tally tally) {
        String rowText = RowFile.text(rows, context.ranks());
        if (context.ranks().isRoot()) {
            staged.writeSideFiles(labels.get(), rowText, durable);
            headerText = HeaderText.of(header, date);
            tally.add(Anomaly.TOO_MANY_OBJECTS, header.threads() > MOST_OBJECTS ? header.threads() : 0);
        }
    }

    /** Returns whether there was any record. All ranks call this together. */
    public boolean write(Trace trace, int gzipLevel) {
        return new Writing(context, trace, staged.name().format().isCompressed(), gzipLevel).run(headerText, file) > 0;
    }

    public long writtenBytes() {
        return file.writtenBytes();
    }

    /** Every rank must have closed the output before rank 0 publishes it. */
    @Override
    public void close() {
        try (SharedFile open = file) {
            if (durable) {
                open.forceToDisk();
            }
        }
    }
}
