package mpj2prv.internal.formats.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mpj2prv.internal.runtime.os.Scratch;

/**
 * A hidden folder beside a result of several files. They are built in it, and then all get their names or none does.
 */
public final class StagingFolder {
    /** Chooses the renames, while no other job can rename to the same names. */
    public interface Plan {
        void choose(Renames renames) throws IOException;
    }

    private final Path parent;
    private final Path lock;
    private final String prefix;
    private final String mark;
    private final Scratch scratch;

    /**
     * Tidies up after killed jobs, and makes the folder.
     *
     * @param lockName is the same for all jobs that may write the same files
     * @param prefix starts the names of those jobs' staging folders
     * @param mark follows the prefix in the name of this one
     */
    public StagingFolder(Path outputFolder, String lockName, String prefix, String mark) throws IOException {
        parent = Destination.follow(outputFolder);
        lock = parent.resolve(lockName);
        this.prefix = prefix;
        this.mark = mark;
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        NameLock.recover(lock);
        Scratch.sweep(parent, prefix);
        scratch = new Scratch(parent, prefix + mark);
    }

    public Path path() {
        return scratch.path();
    }

    /** Fails now, before any work, if a staged file could not be renamed to the destination. */
    public void checkRenamable(Destination destination) {
        destination.checkRenamableFrom(path());
    }

    /** Jobs take turns here. {@code afterwards} runs once the result stands, and before the next job's turn. */
    public void publish(Plan plan, Runnable afterwards) throws IOException {
        try (NameLock held = new NameLock(lock, path(), prefix + mark)) {
            Renames renames = new Renames(held.staged(), parent);
            plan.choose(renames);
            renames.run();
            afterwards.run();
        }
        discard();
    }

    public void discard() {
        // Threads that are still at work must not add files to it while it is being emptied.
        Scratch.remove(path(), prefix);
        scratch.close();
    }
}
