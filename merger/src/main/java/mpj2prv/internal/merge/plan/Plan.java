package mpj2prv.internal.merge.plan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.runtime.base.Anomaly;
import mpj2prv.internal.runtime.base.Budget;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Tally;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.runtime.base.Workers;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.segments.Places;

/** What every rank knows before translation: all tasks with their files and clocks, and who reads which. */
public final class Plan {
    /** Opening a file costs about as much as reading this many bytes. */
    private static final double BYTES_PER_OPENING = 4096;

    private final MergeJob job;
    private final Inventory inventory;
    private final List<Task> tasks = new ArrayList<>();
    private final TaskShare slices;
    private final Layout layout;
    private final Budget agreedBudget;

    /** All ranks call this together. */
    public static Plan agreeOn(MergeJob job, Tally tally) {
        return new Plan(job, tally);
    }

    private Plan(MergeJob job, Tally tally) {
        this.job = job;
        Ranks ranks = job.ranks();
        inventory = Inventory.unpack(ranks.broadcast(
                out -> Inventory.find(job.options(), job.terminal(), tally).pack(out)));
        createTasks();
        layout = new Layout(inventory, tasks, job.options().cut.tasks.chooseTasks(tasks.size()));
        measureFiles(new Losses(job.options().input.salvage, ranks.isRoot() ? tally : new Tally()));
        slices = new TaskShare(
                tasks.size(),
                task -> tasks.get(task).bytes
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

    public Layout layout() {
        return layout;
    }

    /** The least memory and the most threads of any rank, for sizes that all ranks must choose alike. */
    public Budget agreedBudget() {
        return agreedBudget;
    }

    public Places places() {
        Places places = new Places(layout.rows());
        for (Task task : tasks) {
            for (int thread = 0; thread < task.threads.size(); thread++) {
                int row = task.firstRow + thread;
                places.set(
                        row,
                        layout.cpuOf(row),
                        layout.applicationOf(task.index),
                        layout.numberOf(task.index),
                        thread + 1);
            }
        }
        return places;
    }

    public static long bytesOf(List<Task> tasks) {
        long bytes = 0;
        for (Task task : tasks) {
            bytes += task.bytes;
        }
        return bytes;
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
        List<Path> paths = new ArrayList<>();
        for (Task task : tasks) {
            task.threads.forEach(thread -> paths.addAll(thread.recordPaths()));
        }
        int first = (int) ((long) paths.size() * ranks.rank() / ranks.size());
        long[] share = new long[(int) ((long) paths.size() * (ranks.rank() + 1) / ranks.size()) - first];
        onEveryRank(share.length, (worker, i) -> share[i] = RecordFile.sizeOf(paths.get(first + i)));
        Packer own = new Packer();
        for (long size : share) {
            own.putLong(size);
        }
        Unpacker sizes = ranks.allGather(own);
        Iterator<Path> next = paths.iterator();
        for (Task task : tasks) {
            for (ThreadFiles thread : task.threads) {
                List<RecordFile> files = new ArrayList<>(1);
                for (int left = Integer.bitCount(thread.parts() & (Part.SYMBOLS.bit - 1)); left > 0; left--) {
                    RecordFile file = new RecordFile(next.next(), sizes.getLong(), task.application.format);
                    checkWhole(file, losses);
                    files.add(file);
                    task.bytes += file.bytes();
                }
                task.files.add(files);
            }
        }
    }

    private static void checkWhole(RecordFile file, Losses losses) {
        long leftover = file.bytes() % file.format().recordBytes();
        if (leftover != 0) {
            losses.report(
                    Anomaly.DAMAGED_FILE,
                    file.path() + ", byte " + (file.bytes() - leftover),
                    "the file is cut short: its last record has " + leftover + " of "
                            + file.format().recordBytes() + " bytes");
        }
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
}
