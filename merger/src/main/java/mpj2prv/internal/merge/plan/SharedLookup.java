package mpj2prv.internal.merge.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import mpj2prv.internal.formats.extrae.ListFile;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.Workers;

/**
 * Has all ranks and their threads find the files that a list names, since that means listing every folder of the run.
 * They answer only for lines that are in order. Rank 0 goes through the others itself, so what it says of them, and of
 * which first, does not depend on the ranks.
 */
record SharedLookup(Ranks ranks, Workers workers, Listings listings) {
    /** The tracer fills a folder with at least so many, so a job lists one folder or two. */
    private static final int LINES_PER_JOB = 128;

    /** Ranks take larger parts, so that few folders are listed by two of them. */
    private static final int LINES_PER_PART = 8 * LINES_PER_JOB;

    /** On rank 0, while the others {@link #serve}. Returns each line's thread, or null. */
    List<ThreadFiles> find(InputOptions.Kind kind, String folder, List<String> lines) {
        for (int rank = 1; rank < ranks.size(); rank++) {
            Packer request = new Packer().putString(kind.name()).putString(folder);
            ranks.send(rank, request.putObject(new ArrayList<>(shareOf(rank, lines))));
        }
        List<ThreadFiles> found = new ArrayList<>(lookUp(kind, folder, shareOf(0, lines)));
        for (int rank = 1; rank < ranks.size(); rank++) {
            Unpacker in = ranks.receive(rank);
            listings.adoptFurtherThreads(in.getObject());
            while (in.hasMore()) {
                found.add(in.getBoolean() ? ThreadFiles.unpack(in) : null);
            }
        }
        return found;
    }

    /** On rank 0, after the last list. */
    void dismiss() {
        for (int rank = 1; rank < ranks.size(); rank++) {
            ranks.send(rank, new Packer());
        }
    }

    /** On the other ranks, until they are dismissed. */
    void serve() {
        for (Unpacker in = ranks.receive(0); in.hasMore(); in = ranks.receive(0)) {

            Packer threads = new Packer();
            List<ThreadFiles> found = lookUp(InputOptions.Kind.valueOf(in.getString()), in.getString(), in.getObject());
            Set<String> unclaimed = new HashSet<>(listings.furtherThreads());
            for (ThreadFiles thread : found) {
                threads.putBoolean(thread != null);
                if (thread != null) {
                    thread.pack(threads);
                    unclaimed.remove(thread.stem());
                }
            }
            ranks.send(0, new Packer().putObject(new ArrayList<>(unclaimed)).append(threads));
        }
    }

    private List<String> shareOf(int rank, List<String> lines) {
        long parts = (lines.size() - 1L) / LINES_PER_PART + 1;
        long first = (parts * rank + ranks.size() - 1) / ranks.size() * LINES_PER_PART;
        long end = (parts * (rank + 1) + ranks.size() - 1) / ranks.size() * LINES_PER_PART;
        return lines.subList((int) Math.min(first, lines.size()), (int) Math.min(end, lines.size()));
    }

    private List<ThreadFiles> lookUp(InputOptions.Kind kind, String folder, List<String> lines) {
        ThreadFiles[] found = new ThreadFiles[lines.size()];
        ThreadFinder finder = new ThreadFinder(listings, new Losses(false, new Tally()));
        workers.forEach((found.length + LINES_PER_JOB - 1) / LINES_PER_JOB, (worker, job) -> {
            for (int i = job * LINES_PER_JOB; i < Math.min(found.length, (job + 1) * LINES_PER_JOB); i++) {
                Optional<ListFile.Entry> entry = ListFile.entryOf(lines.get(i));
                try {
                    found[i] = entry.isEmpty()
                            ? null
                            : finder.ofEntry(kind, entry.get(), folder, "").orElseThrow();
                } catch (Failure leftToRankZero) {
                    found[i] = null;
                }
            }
        });
        return Arrays.asList(found);
    }
}
