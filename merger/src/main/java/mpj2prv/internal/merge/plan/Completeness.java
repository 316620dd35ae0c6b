package mpj2prv.internal.merge.plan;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.formats.extrae.RecordFormat;
import mpj2prv.internal.formats.extrae.RunStart;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Limits;
import mpj2prv.internal.runtime.numbers.NumberRanges;

/** Checks that every task and thread of each application is there once; under {@code -salvage}, fills the gaps. */
final class Completeness {
    /** How many first threads are tried for the record layout, in case some are empty or damaged. */
    private static final int PROBES = 16;

    private final Inventory inventory;
    private final InputOptions options;
    private final boolean dump;
    private final Listings listings;
    private final Losses losses;

    Completeness(Inventory inventory, MergeOptions options, Listings listings, Losses losses) {
        this.inventory = inventory;
        this.options = options.input;
        dump = options.dump;
        this.listings = listings;
        this.losses = losses;
    }

    void establish() {
        List<List<ThreadFiles>> byApplication = new ArrayList<>();
        inventory.applications.forEach(unused -> byApplication.add(new ArrayList<>()));
        for (ThreadFiles thread : inventory.threads) {
            byApplication.get(thread.application()).add(thread);
        }
        for (int i = 0; i < byApplication.size(); i++) {
            List<ThreadFiles> threads = byApplication.get(i);
            threads.sort(ThreadFiles::compareNumbers);
            Application application = inventory.applications.get(i);
            int worldSize = probe(application, i, threads);
            application.mpi = worldSize > 0;
            if (!application.list.isEmpty() && !dump) {
                checkList(application, threads);
            }
            application.tasks =
                    Math.max(worldSize, threads.get(threads.size() - 1).task() + 1);
            fillGaps(application, threads);
            checkSymbols(threads);
        }
    }

    private void checkList(Application application, List<ThreadFiles> threads) {
        UnlistedFiles unlisted = new UnlistedFiles(application, threads, listings, losses);
        unlisted.checkThreads();
        // Under MPI the records tell how many tasks there were.
        List<ThreadFiles> omitted = application.mpi ? List.of() : unlisted.checkTasks();
        if (!omitted.isEmpty()) {
            // The order of the files numbers the CPUs, so it must be that of a whole list.
            threads.addAll(omitted);
            threads.sort(ThreadFiles::compareNumbers);
            inventory.threads.removeIf(
                    thread -> thread.application() == omitted.get(0).application());
            inventory.threads.addAll(threads);
            inventory.threads.sort(Comparator.comparingInt(ThreadFiles::application));
        }
    }

    /** Learns how the application was traced, and returns its world size if the records tell it. */
    private int probe(Application application, int number, List<ThreadFiles> threads) {
        List<Path> files = new ArrayList<>();
        for (int i = 0; i < threads.size() && files.size() < PROBES; i++) {
            if (threads.get(i).thread() == 0 || files.isEmpty()) {
                threads.get(i).recordPaths().stream().limit(1).forEach(files::add);
            }
        }
        if (files.isEmpty()) {
            throw new Failure("none of the record files of application " + (number + 1) + " exists"
                    + (threads.isEmpty() ? "" : ", such as " + threads.get(0).path(Part.RECORDS))
                    + "; copy the set-N folders beside the list");
        }
        boolean known = false;
        for (Path file : files) {
            Optional<RecordFormat> format = RecordFormat.detect(file);
            if (format.isEmpty()) {
                continue;
            }
            // Only a file with many records tells the layout for sure, so the first is not overruled by a stub.
            application.format = known ? application.format : format.get();
            known = true;
            RunStart start = RunStart.read(new RecordFile(file, RecordFile.sizeOf(file), application.format));
            application.circular |= start.circular();
            application.counterless |= start.counterless();
            if (start.cpuClock() && !options.acceptCpuClock && !dump) {
                throw Failure.in(file, "the run was timed for Dimemas, by CPU time", "-paraver merges it all the same");
            }
            if (start.worldSize() > Limits.TASKS) {
                throw Failure.in(
                        file,
                        "it claims " + start.worldSize() + " tasks, past the limit of " + Limits.TASKS,
                        "the file is damaged: restore it, or move it away and merge with -salvage");
            }
            if (start.worldSize() > 0 || !options.salvage) {
                return start.worldSize();
            }
        }
        return 0;
    }

    private void fillGaps(Application application, List<ThreadFiles> threads) {
        IntArrayList missingTasks = new IntArrayList();
        ThreadFiles previous = null;
        int nextTask = 0;
        for (ThreadFiles thread : threads) {
            boolean sameTask = previous != null && previous.task() == thread.task();
            if (sameTask && previous.thread() == thread.thread()) {
                throw Failure.in(
                        thread.path(Part.RECORDS),
                        "thread " + thread.number() + " is also " + previous.path(Part.RECORDS),
                        "name each file of one run once, with -- between applications");
            }
            for (; nextTask < thread.task(); nextTask++) {
                missingTasks.add(nextTask + 1);
            }
            for (int gap = sameTask ? previous.thread() + 1 : 0; gap < thread.thread(); gap++) {
                losses.report(
                        Anomaly.MISSING_THREAD,
                        thread.path(Part.RECORDS),
                        "its task has no file for thread "
                                + addEmpty(thread, thread.task(), gap).number());
            }
            nextTask = thread.task() + 1;
            previous = thread;
        }
        for (; nextTask < application.tasks; nextTask++) {
            missingTasks.add(nextTask + 1);
        }
        if (!missingTasks.isEmpty()) {
            String list = inventory.runFiles.isEmpty() ? application.folder : inventory.runFiles.get(0);
            losses.report(
                    Anomaly.MISSING_TASK,
                    missingTasks.size(),
                    list,
                    "application "
                            + (threads.get(0).application() + 1) + " ran " + application.tasks
                            + " tasks, but no file is named"
                            + " for task " + NumberRanges.describe(missingTasks));
            missingTasks.forEach((int task) -> addEmpty(threads.get(0), task - 1, 0));
        }
    }

    private ThreadFiles addEmpty(ThreadFiles neighbour, int task, int thread) {
        if (inventory.threads.size() >= Limits.THREADS) {
            throw Failure.in(
                    neighbour.path(Part.RECORDS),
                    "its run would have more than the limit of " + Limits.THREADS + " threads",
                    "check the file names");
        }
        ThreadFiles empty = new ThreadFiles("", 0, false, neighbour.host(), "", neighbour.application(), task, thread);
        inventory.threads.add(empty);
        return empty;
    }

    /** A run from before per-thread symbol files has none at all, but one that lacks only some has lost them. */
    private void checkSymbols(List<ThreadFiles> threads) {
        List<ThreadFiles> lacking = new ArrayList<>();
        boolean anyHas = false;
        for (ThreadFiles thread : threads) {
            if (thread.thread() == 0 && thread.has(Part.SYMBOLS)) {
                anyHas = true;
            } else if (thread.thread() == 0 && thread.hasRecords()) {
                lacking.add(thread);
            }
        }
        for (ThreadFiles thread : lacking) {
            if (anyHas) {
                losses.report(Anomaly.MISSING_SYMBOLS, thread.path(Part.SYMBOLS), "No such file or directory");
            } else {
                losses.tally().count(Anomaly.CLOCK_FROM_RECORDS);
            }
        }
    }
}
