package mpj2prv.internal.merge.plan;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.runtime.diagnostics.Tally;

/** The files of a run, as rank 0 finds them and tells the others. */
public final class Inventory {
    final List<Application> applications = new ArrayList<>();
    /** In list order, which decides node and CPU numbers and breaks ties between threads. */
    final List<ThreadFiles> threads = new ArrayList<>();
    /** The lists and the files that the tracer wrote beside them. */
    final List<String> runFiles = new ArrayList<>();

    /** Finds the run's files, and checks that none is missing. All ranks call this together. */
    static Inventory agreeOn(MergeJob job, Tally tally) {
        Listings listings = new Listings();
        SharedLookup lookup = new SharedLookup(job.ranks(), job.workers(), listings);
        if (!job.ranks().isRoot()) {
            lookup.serve();
            return unpack(job.ranks().broadcast(out -> {}));
        }
        Inventory inventory = find(job, listings, lookup, tally);
        // Rank 0 keeps its own, so alone it has nothing to pack.
        job.ranks().broadcast(job.ranks().size() > 1 ? inventory::pack : out -> {});
        return inventory.numberTasks();
    }

    private Inventory numberTasks() {
        int firstTask = 0;
        for (Application application : applications) {
            application.firstTask = firstTask;
            firstTask += application.tasks;
        }
        return this;
    }

    private static Inventory find(MergeJob job, Listings listings, SharedLookup lookup, Tally tally) {
        MergeOptions options = job.options();
        Losses losses = new Losses(options.input.salvage, tally);
        Inventory inventory = new InputFinder(options.input, job.terminal(), listings, lookup, losses).find();
        lookup.dismiss();
        // A dump shows files as they are, so it needs no whole run.
        Losses gaps = options.dump ? new Losses(true, new Tally()) : losses;
        new Completeness(inventory, options, listings, gaps).establish();
        return inventory;
    }

    public List<Application> applications() {
        return applications;
    }

    public List<ThreadFiles> threads() {
        return threads;
    }

    public List<String> runFiles() {
        return runFiles;
    }

    void pack(Packer out) {
        out.putObject(runFiles).putObject(applications);
        // There may be a million threads, so they are packed as plain values.
        for (ThreadFiles thread : threads) {
            thread.pack(out);
        }
    }

    static Inventory unpack(Unpacker in) {
        Inventory inventory = new Inventory();
        inventory.runFiles.addAll(in.getObject());
        inventory.applications.addAll(in.getObject());
        while (in.hasMore()) {
            inventory.threads.add(ThreadFiles.unpack(in));
        }
        return inventory.numberTasks();
    }
}
