package mpj2prv.internal.merge.plan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.runtime.threads.Workers;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.segments.Lane;
import mpj2prv.internal.trace.segments.Places;

/** What every rank knows before translation: all tasks with their files and clocks, and who reads which. */
public final class Plan {
    /** Opening a file costs about as much as reading this many bytes. */
    private static final double BYTES_PER_OPENING = 4096;

    /** A smaller task is translated in no time anyway. */
    private static final long LEAST_BYTES_PER_LANE = 1 << 18;

    /** Every lane makes the sorting dearer, and a run of many tasks keeps all cores busy without them. */
    private static final int MOST_LANES_IN_ALL = 1 << 13;

    private final MergeJob job;
    private final Inventory inventory;
    private final List<Task> tasks = new ArrayList<>();
    private final TaskShare slices;
    private final Layout layout;
    private final boolean[] readTasks;
    private final boolean pairsMessages;
    private final Budget agreedBudget;

    /** All ranks call this together. */
    public static Plan agreeOn(MergeJob job, Tally tally) {
        return new Plan(job, tally);
    }

    private Plan(MergeJob job, Tally tally) {
        this.job = job;
        Ranks ranks = job.ranks();
        inventory = Inventory.agreeOn(job, tally);
        createTasks();
        layout = new Layout(inventory, tasks);
        CutOptions hints = job.options().mergesOnlyTheCut() ? job.options().cut : new CutOptions();
        readTasks = hints.tasks.chooseTasks(tasks.size());
        pairsMessages = hints.messages;
        measureFiles(new Losses(job.options().input.salvage, ranks.isRoot() ? tally : new Tally()));

        slices = new TaskShare(
                tasks.size(),
                task -> (reads(task) ? tasks.get(task).bytes : 0)
                        + BYTES_PER_OPENING * tasks.get(task).threads.size(),
                ranks.size());
        for (Application application : inventory.applications) {
            application.readFiles(ranks.isRoot() ? tally : new Tally());
        }
        ClockShifts.apply(inventory.applications, tasks, gatherClockPoints(tally), job.options());
        agreedBudget = job.context().agreeOnBudget();
    }

    public List<Task> tasks() {
        return tasks;
    }

    public List<Task> ownTasks() {
        return tasks.subList(
                slices.first(job.ranks().rank()), slices.end(job.ranks().rank()));
    }

    public Inventory inventory() {
        return inventory;
    }

    public TaskShare slices() {
        return slices;
    }

    /** Whether more is wanted of the task than its labels and the time of its end. */
    public boolean reads(int task) {
        return readTasks[task];
    }

    /** Whether messages between these tasks are wanted. */
    public boolean pairs(int sender, int receiver) {
        return pairsMessages && readTasks[sender] && readTasks[receiver];
    }

    public Layout layout() {
        return layout;
    }

    /** The least memory and the most threads of any rank, for sizes that all ranks must choose alike. */
    public Budget agreedBudget() {
        return agreedBudget;
    }

    /**
     * Into how many lanes a task's threads are divided, to be translated side by side. That decides the order of lines
     * with equal times, so it must not depend on the ranks, their threads or their memory.
     */
    public int lanesOf(int task) {
        long bySize = Math.min(tasks.get(task).bytes / LEAST_BYTES_PER_LANE, MOST_LANES_IN_ALL / tasks.size());
        return job.options().taskView || !reads(task)
                ? 1
                : Budget.clamp(bySize, 1, Math.min(Lane.MOST, tasks.get(task).threadCount()));
    }

    public Places places() {
        Places places = new Places(layout.rows());
        for (Task task : tasks) {
            for (int thread = 0; thread < task.threads.size(); thread++) {
                int row = task.firstRow + thread;
                places.set(
                        row, layout.cpuOf(row), task.threads.get(0).application() + 1, task.number() + 1, thread + 1);
            }
        }
        return places;
    }

    private void createTasks() {
        List<ThreadFiles> sorted = new ArrayList<>(inventory.threads);
        sorted.sort((a, b) -> taskOf(a) != taskOf(b) ? taskOf(a) - taskOf(b) : a.thread() - b.thread());
        for (int row = 0; row < sorted.size(); row++) {
            ThreadFiles thread = sorted.get(row);
            if (thread.thread() == 0) {
                tasks.add(new Task(tasks.size(), row, inventory.applications.get(thread.application())));
            }
            tasks.get(tasks.size() - 1).threads.add(thread);
        }
        for (ThreadFiles thread : inventory.threads) {
            tasks.get(taskOf(thread)).listOrder.add(thread.thread());
        }
    }

    private int taskOf(ThreadFiles thread) {
        return inventory.applications.get(thread.application()).firstTask + thread.task();
    }

    /** The ranks share the asking, since a file system answers each size in a round trip. */
    private void measureFiles(Losses losses) {
        Ranks ranks = job.ranks();
        int first = (int) ((long) inventory.threads.size() * ranks.rank() / ranks.size());
        int end = (int) ((long) inventory.threads.size() * (ranks.rank() + 1) / ranks.size());
        long[][] share = new long[end - first][];
        onEveryRank(share.length, (worker, i) -> {
            List<Path> paths = inventory.threads.get(first + i).recordPaths();
            share[i] = new long[paths.size()];
            Arrays.setAll(share[i], file -> RecordFile.sizeOf(paths.get(file)));
        });
        Packer own = new Packer();
        for (long[] sizes : share) {
            own.putLongs(sizes);
        }
        Unpacker all = ranks.allGather(own);
        for (ThreadFiles thread : inventory.threads) {
            Task task = tasks.get(taskOf(thread));
            long[] sizes = all.getLongs();
            task.setSizes(thread.thread(), sizes);
            for (int file = 0; file < sizes.length; file++) {
                if (sizes[file] % task.application.format.recordBytes() != 0) {
                    reportCutShort(task.files(thread.thread()).get(file), losses);
                }
            }
        }
    }

    private static void reportCutShort(RecordFile file, Losses losses) {
        long leftover = file.bytes() % file.format().recordBytes();
        losses.report(
                Anomaly.DAMAGED_FILE,
                file.path() + ", byte " + (file.bytes() - leftover),
                "the file is cut short: its last record has " + leftover + " of "
                        + file.format().recordBytes() + " bytes");
    }

    private ClockPoints[] gatherClockPoints(Tally tally) {
        List<Task> own = ownTasks();
        ClockPoints[] found = new ClockPoints[own.size()];
        onEveryRank(found.length, (worker, i) -> {
            Losses losses = new Losses(job.options().input.salvage, new Tally());
            found[i] = ClockPoints.read(own.get(i), tasks.size() == 1, losses);
            tally.addAll(losses.tally());
        });
        Packer out = new Packer();
        for (ClockPoints points : found) {
            out.putLong(points.start()).putLong(points.meeting());
        }
        Unpacker in = job.ranks().allGather(out);
        ClockPoints[] all = new ClockPoints[tasks.size()];
        for (int i = 0; i < all.length; i++) {
            all[i] = new ClockPoints(in.getLong(), in.getLong());
        }
        return all;
    }

    private void onEveryRank(int count, Workers.Job work) {
        try {
            job.workers().forEach(count, work);
        } catch (Failure failure) {
            throw failure.isUnreadableFile() ? job.context().locate(failure) : failure;
        }
    }

    public static long bytesOf(List<Task> tasks) {
        return tasks.stream().mapToLong(Task::bytes).sum();
    }
}
