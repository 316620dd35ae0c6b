package mpj2prv.internal.formats.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.internal.runtime.os.Scratch;
import mpj2prv.internal.runtime.threads.Workers;

/**
 * The right to rename files to one output name. It rests on the one thing that all shared file systems do atomically:
 * a folder can be renamed onto an absent or empty folder, but not onto a full one. So the lock is a folder, and whoever
 * has moved its staged files into it holds it. Taking the lock from a holder who seems dead takes those files too, so
 * a holder who was only slow can do no more harm.
 */
final class NameLock implements AutoCloseable {
    /** A holder needs it for a few renames. One that keeps it this long on another node is taken for dead. */
    private static final long LONGEST_HOLD_SECONDS = 60;

    private static final int RETRY_MILLISECONDS = 5;
    /** A rename that fails while nobody holds the lock met a holder who has just left, or else a real fault. */
    private static final int RETRIES_UNHELD = 20;

    private final Path lock;
    private final Path staged;
    private final Path carrier;

    /** Waits for the lock. Until it is closed, the folder {@code staged} is at {@link #staged()}. */
    NameLock(Path lock, Path staged, String prefix) throws IOException {
        this.lock = lock;
        this.staged = staged;
        carrier = Files.createDirectory(staged.resolveSibling(Scratch.newName(prefix)));
        try {
            Renames.rename(staged, carrier.resolve(staged.getFileName()));
            acquire();
        } catch (IOException e) {
            Folders.remove(carrier);
            throw e;
        }
    }

    private void acquire() throws IOException {
        Path awaited = lock;
        long since = 0;
        for (int unheld = 0; ; Workers.pause(RETRY_MILLISECONDS)) {
            try {
                Renames.rename(carrier, lock);
                return;
            } catch (IOException e) {
                Optional<Path> holder = holderOf(lock);
                if (holder.isEmpty() && ++unheld == RETRIES_UNHELD) {
                    throw e;
                } else if (holder.isPresent() && !holder.get().equals(awaited)) {
                    unheld = 0;
                    awaited = holder.get();
                    since = System.nanoTime();
                } else if (holder.isPresent()
                        && (Scratch.isAbandoned(awaited)
                                || System.nanoTime() - since > TimeUnit.SECONDS.toNanos(LONGEST_HOLD_SECONDS))) {
                    evict(awaited);
                }
            }
        }
    }

    /** If a merge was killed between its renames, puts the earlier files back. */
    static void recover(Path lock) throws IOException {
        Optional<Path> holder = holderOf(lock);
        if (holder.isPresent() && Scratch.isAbandoned(holder.get())) {
            evict(holder.get());
        }
        removeIfFree(lock);
    }

    private static Optional<Path> holderOf(Path lock) throws IOException {
        try {
            List<String> names = Folders.unsortedNames(lock);
            return names.isEmpty() ? Optional.empty() : Optional.of(lock.resolve(names.get(0)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** Of several who try this at once, one renames the holder's folder, and holds the lock while it tidies up. */
    private static void evict(Path holder) throws IOException {
        Path taken = holder.resolveSibling(Scratch.newName(""));
        try {
            Renames.rename(holder, taken);
        } catch (NoSuchFileException e) {
            return;
        }
        new Renames(taken, Folders.of(Folders.of(taken))).undo();
        Folders.remove(taken);
    }

    Path staged() {
        return lock.resolve(staged.getFileName());
    }

    private static void removeIfFree(Path lock) {
        // This fails, and rightly, once the next merge has moved in.
        lock.toFile().delete();
    }

    @Override
    public void close() {
        try {
            Renames.rename(staged(), staged);
            removeIfFree(lock);
        } catch (IOException e) {
            // The lock was taken away, or the next merge to this name frees it.
        }
    }
}
