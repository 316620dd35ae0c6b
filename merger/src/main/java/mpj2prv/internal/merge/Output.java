package mpj2prv.internal.merge;

import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TimeZone;
import mpj2prv.internal.base.Ending;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Packer;
import mpj2prv.internal.base.Tally;
import mpj2prv.internal.base.Terminal;
import mpj2prv.internal.base.TextLines;
import mpj2prv.internal.base.Unpacker;
import mpj2prv.internal.plan.Job;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.publish.InputRemoval;
import mpj2prv.internal.publish.OutputName;
import mpj2prv.internal.publish.Staging;
import mpj2prv.internal.unify.Unification;
import mpj2prv.internal.write.SharedFile;

/** A merge's three files, from the first check that they can be written until they bear their names. */
final class Output {
    private static final String DATE_VARIABLE = "SOURCE_DATE_EPOCH";

    private final Job job;
    private final Plan plan;
    private final Ending ending;
    private final boolean durable;
    private final StringBuilder extraLabels = new StringBuilder();
    private final OutputName name;
    private final Path staged;

    // Only rank 0 has these.
    private Staging staging;
    private String date;
    private Staging.Published published;

    /** All ranks call this together. */
    Output(Job job, Plan plan, Ending ending) {
        this.job = job;
        this.plan = plan;
        this.ending = ending;
        durable = !job.options().keepInputs;
        Unpacker in = job.ranks().broadcast(this::prepare);
        name = new OutputName(in.getString(), in.getBoolean());
        staged = Path.of(in.getString());
    }

    private void prepare(Packer out) {
        date = date(job.terminal());
        Optional<String> labels = job.terminal().variable("EXTRAE_LABELS");
        if (labels.isPresent()) {
            TextLines.read(
                    Path.of(labels.get()),
                    (line, number) -> extraLabels
                            .append(line.equals("EVENT_TYPE") ? "\n" : "")
                            .append(line)
                            .append('\n'));
        }
        OutputName chosen = OutputName.of(job.options(), plan);
        staging = new Staging(chosen, job.options().overwrite);
        ending.begin(staging::create, staging::discard);
        if (job.options().statistics.isPresent()) {
            checkStatistics(job.options().statistics.get(), chosen);
        }
        out.putString(chosen.base())
                .putBoolean(chosen.compressed())
                .putString(staging.trace().toString());
    }

    /** The file may be a device or a pipe, so one that exists is neither opened nor replaced here. */
    private void checkStatistics(Path file, OutputName chosen) {
        List<Path> taken = new ArrayList<>(chosen.files());
        plan.inventory().runFiles().forEach(input -> taken.add(Path.of(input)));
        for (Path other : taken) {
            if (other.toAbsolutePath().normalize().equals(file.toAbsolutePath().normalize())) {
                throw Failure.usage(
                        "-stats " + file + ": that is a file of the run or of the trace; choose another name");
            }
        }
        try {
            if (Files.isDirectory(file)) {
                throw Failure.in(file, "it is a folder", "choose another name with -stats");
            } else if (Files.exists(file)) {
                file.getFileSystem().provider().checkAccess(file, AccessMode.WRITE);
            } else if (!Files.isSymbolicLink(file)) {
                Files.deleteIfExists(Files.write(file, new byte[0]));
            }
        } catch (IOException e) {
            throw Failure.writing(file, e);
        }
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
        } catch (NumberFormatException | java.time.DateTimeException e) {
            throw new Failure(DATE_VARIABLE + "=" + pinned.orElse("") + ": expected seconds since 1970");
        }
        return twoDigits(time.getDayOfMonth()) + "/" + twoDigits(time.getMonthValue()) + "/" + time.getYear() + " at "
                + twoDigits(time.getHour()) + ":" + twoDigits(time.getMinute());
    }

    private static String twoDigits(int number) {
        return (number < 10 ? "0" : "") + number;
    }

    boolean isCompressed() {
        return name.compressed();
    }

    /** All ranks call this together, and none goes on unless all can write. */
    SharedFile open() {
        SharedFile file;
        try {
            file = new SharedFile(staged, name.trace());
        } catch (Failure failure) {
            throw job.locate(failure);
        }
        if (!job.ranks().isRoot()) {
            ending.begin(() -> {}, () -> Staging.discard(name, staged));
        }
        job.ranks().barrier();
        return file;
    }

    /** Writes the labels and the rows, and returns the header. */
    String describe(Unification unified, long endTime, Tally tally) {
        String labels = unified.labels(tally) + extraLabels;
        String rows = unified.rows();
        ending.begin(() -> staging.writeSideFiles(labels, rows, durable), () -> {});
        return unified.header(date, endTime, tally);
    }

    Path publish() {
        ending.commit(() -> published = staging.publish(durable));
        published
                .stranded()
                .ifPresent(twin -> job.terminal()
                        .say("warning: the .pcf and .row of " + twin + " were replaced, and may no longer fit it"));
        return published.trace();
    }

    void removeInputsIfAsked(Tally tally) {
        if (!job.options().keepInputs) {
            InputRemoval.objection(job.options(), plan.inventory(), tally, published)
                    .ifPresentOrElse(
                            reason -> job.terminal().say("warning: the inputs are kept, because " + reason),
                            () -> InputRemoval.remove(plan.inventory(), job.terminal()));
        }
    }
}
