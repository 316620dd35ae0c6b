package mpj2prv.internal.formats.paraver.write;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.Supplier;
import mpj2prv.internal.formats.paraver.HeaderText;
import mpj2prv.internal.formats.paraver.RowFile;
import mpj2prv.internal.runtime.base.Anomaly;
import mpj2prv.internal.runtime.base.Ending;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Tally;
import mpj2prv.internal.runtime.base.Terminal;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.RowNames;
import mpj2prv.internal.trace.segments.StoredTrace;

/** The three files of a Paraver trace, from the first check that they can be written until they bear their names. */
public final class ParaverOutput implements AutoCloseable {
    private static final String DATE_VARIABLE = "SOURCE_DATE_EPOCH";
    /** Of threads, tasks or CPUs, in a default build of Paraver. */
    private static final int MOST_OBJECTS = 65_535;

    private final RankContext context;
    private final Ending ending;
    private final boolean durable;
    private OutputName name;
    private SharedFile file;

    // Only rank 0 has these.
    private Staging staging;
    private String date;
    private String headerText = "";
    private Staging.Published published;

    private ParaverOutput(RankContext context, Ending ending, boolean durable) {
        this.context = context;
        this.ending = ending;
        this.durable = durable;
    }

    /**
     * All ranks call this together, and none goes on unless all can write.
     *
     * @param naming is asked on rank 0 only
     * @param durable whether the files must be on the disk once they are published
     */
    public static ParaverOutput open(
            RankContext context, Ending ending, Supplier<OutputName> naming, boolean overwrite, boolean durable) {
        ParaverOutput output = new ParaverOutput(context, ending, durable);
        Unpacker in = context.ranks().broadcast(out -> output.stage(naming.get(), overwrite, out));
        output.name = new OutputName(in.getString(), in.getBoolean());
        Path staged = Path.of(in.getString());
        try {
            output.file = new SharedFile(staged, output.name.trace());
        } catch (Failure failure) {
            throw context.locate(failure);
        }
        if (!context.ranks().isRoot()) {
            ending.begin(() -> {}, () -> Staging.discard(output.name, staged));
        }
        context.ranks().barrier();
        return output;
    }

    private void stage(OutputName chosen, boolean overwrite, Packer out) {
        date = date(context.terminal());
        staging = new Staging(chosen, overwrite);
        ending.begin(staging::create, staging::discard);
        out.putString(chosen.base())
                .putBoolean(chosen.compressed())
                .putString(staging.trace().toString());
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

    public OutputName name() {
        return name;
    }

    /**
     * Writes the {@code .pcf} and the {@code .row}, from {@link ByteText}, and makes the header. {@code labels} is asked
     * on rank 0 only. All ranks call this together.
     */
    public void describe(Header header, Supplier<String> labels, RowNames rows, Tally tally) {
        String rowText = RowFile.text(rows, context.ranks());
        if (context.ranks().isRoot()) {
            String labelText = labels.get();
            ending.begin(() -> staging.writeSideFiles(labelText, rowText, durable), () -> {});
            headerText = HeaderText.of(header, date);
            tally.add(Anomaly.TOO_MANY_OBJECTS, header.threads() > MOST_OBJECTS ? header.threads() : 0);
        }
    }

    /** Returns whether there was any record. All ranks call this together. */
    public boolean write(StoredTrace trace, int gzipLevel) {
        return new Writing(context, trace, name.compressed(), gzipLevel).run(headerText, file) > 0;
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

    public Staging.Published publish() {
        ending.commit(() -> published = staging.publish(durable));
        published
                .stranded()
                .ifPresent(twin -> context.terminal()
                        .say("warning: the .pcf and .row of " + twin + " were replaced, and may no longer fit it"));
        return published;
    }
}
