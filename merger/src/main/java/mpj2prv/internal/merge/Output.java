package mpj2prv.internal.merge;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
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
    private Path published;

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
            // Should rank 0 be killed, its lock is free and the others tidy up.
            ending.begin(() -> {}, () -> Staging.clearLeftovers(name));
        }
        job.ranks().barrier();
        return file;
    }

    /** Writes the labels and the rows, and returns the header. */
    String describe(Unification unified, long endTime) {
        String labels = unified.labels() + extraLabels;
        String rows = unified.rows();
        ending.begin(() -> staging.writeSideFiles(labels, rows, durable), () -> {});
        return unified.header(date, endTime);
    }

    Path publish() {
        ending.commit(() -> published = staging.publish(durable));
        return published;
    }

    void removeInputsIfAsked(Tally tally) {
        if (!job.options().keepInputs) {
            InputRemoval.objection(job.options(), plan.inventory(), tally)
                    .ifPresentOrElse(
                            reason -> job.terminal().say("warning: the inputs are kept, because " + reason),
                            () -> InputRemoval.remove(plan.inventory(), job.terminal()));
        }
    }
}
