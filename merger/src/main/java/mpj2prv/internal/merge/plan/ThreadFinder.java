package mpj2prv.internal.merge.plan;

import java.util.List;
import java.util.Optional;
import mpj2prv.internal.formats.extrae.FileName;
import mpj2prv.internal.formats.extrae.ListFile;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Limits;

/** Finds a thread's files from what a list or the command line calls them. */
record ThreadFinder(Listings listings, Losses losses) {
    private static final int ANY_RECORDS = Part.RECORDS.bit | Part.UNFINISHED_RECORDS.bit;

    /** {@code folder} is the list's, with its slash, or empty. {@code origin} names the entry in messages. */
    Optional<ThreadFiles> ofEntry(InputOptions.Kind kind, ListFile.Entry entry, String folder, String origin) {
        String written = entry.path().substring(0, entry.path().lastIndexOf('.'));
        int set = ("/" + written).lastIndexOf("/set-");
        String name = written.substring(written.lastIndexOf('/') + 1);
        String tail = set < 0 ? name : written.substring(set);
        // The copy beside the list comes first: the written path may still lead to the original run.
        List<String> candidates = switch (kind) {
            case ABSOLUTE_LIST -> List.of(written);
            case RELATIVE_LIST -> List.of(tail, folder + tail);
            default -> List.of(folder + tail, written, folder + written, tail, folder + name);
        };
        String stem = candidates.get(0);
        for (String candidate : candidates) {
            if ((listings.partsOf(candidate) & ANY_RECORDS) != 0) {
                stem = candidate;
                break;
            }
        }
        boolean besideList = stem.equals(folder + tail) || stem.equals(folder + name) || stem.equals(folder + written);
        return ofStem(stem, besideList || kind != InputOptions.Kind.LIST, entry.host(), entry.threadName(), origin);
    }

    /** The thread is given to application 0. Empty if a salvage must do without it. */
    Optional<ThreadFiles> ofStem(String stem, boolean removable, String listedHost, String threadName, String origin) {
        Optional<FileName> parsed = FileName.ofStem(stem);
        if (parsed.isEmpty()) {
            losses.report(
                    Anomaly.MISSING_THREAD,
                    origin,
                    "the name " + stem + Part.RECORDS.extension
                            + " does not end in the tracer's 22 digits of process, task and thread");
            return Optional.empty();
        }
        FileName name = parsed.get();
        if (name.thread() >= Limits.THREADS_PER_TASK) {
            throw pastTheLimit(stem, origin);
        }
        int parts = listings.partsOf(stem);
        if ((parts & ANY_RECORDS) == 0) {
            losses.report(
                    Anomaly.MISSING_THREAD,
                    stem + Part.RECORDS.extension,
                    "No such file or directory (named by " + origin + ")");
        }
        for (Part part : Part.WITH_RECORDS) {
            if ((parts & part.bit) != 0 && part.isUnfinished()) {
                losses.report(
                        Anomaly.UNFINISHED_FILE,
                        stem + part.extension,
                        "the tracer never finished this file, as when a job is killed");
            }
        }
        String host = listedHost.isEmpty() || !name.host().equals(FileName.UNKNOWN_HOST) ? name.host() : listedHost;
        return Optional.of(new ThreadFiles(stem, parts, removable, host, threadName, 0, name.task(), name.thread()));
    }

    static Failure pastTheLimit(String stem, String origin) {
        return Failure.in(
                stem + Part.RECORDS.extension,
                "past the limit of " + Limits.THREADS_PER_TASK + " threads per task or " + Limits.THREADS + " in all",
                "check the name in " + origin);
    }
}
