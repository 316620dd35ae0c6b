package mpj2prv.internal.merge.plan;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import mpj2prv.internal.formats.extrae.FileName;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.formats.extrae.RunStart;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.numbers.NumberRanges;
import mpj2prv.internal.runtime.os.Folders;

/**
 * Looks beside an application's listed files for those that its list omits. Processes that never call {@code MPI_Init}
 * each overwrite the list with their own files, so it names only the last to end. The tracer never clears its folders,
 * so a file counts only if its times place it in this run.
 */
final class UnlistedFiles {
    /** A short process may end just before its sibling has started the tracer. Two runs lie further apart. */
    private static final long TOUCHING_NANOSECONDS = 100_000_000;

    private static final long NEAR_NANOSECONDS = 10_000_000_000L;

    /** When a process ran, by its host's clock, and when its file was written. */
    private record Lifetime(long start, long end, long writtenMillis) {}

    private final Application application;
    private final List<ThreadFiles> listed;
    private final Listings listings;
    private final Losses losses;

    /** {@code listed} is sorted by task and thread. */
    UnlistedFiles(Application application, List<ThreadFiles> listed, Listings listings, Losses losses) {
        this.application = application;
        this.listed = listed;
        this.listings = listings;
        this.losses = losses;
    }

    /** Warns of the further threads of listed processes. */
    void checkThreads() {
        if (listings.furtherThreads().isEmpty()) {
            return;
        }
        Set<String> stems = new HashSet<>();
        for (ThreadFiles thread : listed) {
            stems.add(thread.stem());
        }
        for (String stem : listings.furtherThreads()) {
            if (!stems.contains(stem) && stems.contains(FileName.ofFirstThread(stem))) {
                losses.tally().count(Anomaly.UNLISTED_FILE, stem + Part.RECORDS.extension);
            }
        }
    }

    /** For a run without MPI's world. Returns the threads of the omitted tasks, if a salvage is to add them. */
    List<ThreadFiles> checkTasks() {
        ThreadFiles first = listed.get(0);
        if (first.recordPaths().isEmpty()) {
            return List.of();
        }
        Path firstFile = first.recordPaths().get(0);
        List<RunFolder.Traced> others = RunFolder.processes(Path.of(application.folder));
        String program = FileName.ofStem(first.stem()).orElseThrow().program();
        Set<Integer> tasks = new HashSet<>();
        listed.forEach(thread -> tasks.add(thread.task()));
        others.removeIf(other ->
                tasks.contains(other.name.task()) || !other.name.program().equals(program));
        if (others.isEmpty()) {
            return List.of();
        }
        Lifetime own = lifetimeOf(firstFile);
        SortedMap<Integer, RunFolder.Traced> nearest = new TreeMap<>();
        Map<Integer, Long> gaps = new HashMap<>();
        boolean certain = false;
        for (RunFolder.Traced other : others) {
            boolean sameClock = other.name.host().equals(first.host());
            long gap = gap(own, lifetimeOf(other.firstFile), sameClock);
            if (gap < gaps.getOrDefault(other.name.task(), NEAR_NANOSECONDS)
                    && RunStart.read(recordsOf(other.firstFile)).worldSize() == 0) {
                nearest.put(other.name.task(), other);
                gaps.put(other.name.task(), gap);
                certain |= sameClock && gap < TOUCHING_NANOSECONDS;
            }
        }
        if (certain) {
            return adopt(nearest, first.application());
        }
        nearest.values().forEach(other -> losses.tally().count(Anomaly.UNLISTED_FILE, other.firstFile.toString()));
        return List.of();
    }

    /** Clocks of different hosts cannot be compared, but the dates of their files can, unless they were copied. */
    private static long gap(Lifetime own, Lifetime other, boolean sameClock) {
        return sameClock
                ? Math.max(own.start - other.end, other.start - own.end)
                : TimeUnit.MILLISECONDS.toNanos(Math.abs(own.writtenMillis - other.writtenMillis))
                        - (own.end - own.start);
    }

    private List<ThreadFiles> adopt(SortedMap<Integer, RunFolder.Traced> omitted, int number) {
        IntArrayList tasks = new IntArrayList();
        omitted.keySet().forEach(task -> tasks.add(task + 1));
        Path set = Folders.of(omitted.get(omitted.firstKey()).firstFile);
        String cause = set.getFileName() + " holds task " + NumberRanges.describe(tasks)
                + " of this run, which the list omits, as when ranks never call MPI_Init";
        if (!losses.salvage()) {
            throw Failure.in(
                    application.list,
                    cause,
                    "name the files instead of the list (" + set.resolve("*.mpit") + "), or add them with -salvage");
        }
        losses.report(Anomaly.MISSING_LIST, application.list, cause + "; they are merged too");
        List<ThreadFiles> threads = new ArrayList<>();
        omitted.forEach((task, process) -> process.stems.forEach((thread, stem) -> threads.add(
                new ThreadFiles(stem, listings.partsOf(stem), false, process.name.host(), "", number, task, thread))));
        return threads;
    }

    private RecordFile recordsOf(Path file) {
        return new RecordFile(file, RecordFile.sizeOf(file), application.format);
    }

    private Lifetime lifetimeOf(Path path) {
        RecordFile file = recordsOf(path);
        long start = RunStart.read(file).time();
        try (RecordCursor last = file.scan(start, Math.max(0, file.records() - 1), 0)) {
            return new Lifetime(
                    start,
                    last.next() ? last.time() : start,
                    Files.getLastModifiedTime(path).toMillis());
        } catch (IOException e) {
            throw Failure.reading(path, e);
        }
    }
}
