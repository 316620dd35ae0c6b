package mpj2prv.internal.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Folders;

/**
 * A hidden folder beside the output, in which rank 0 builds the three files before it renames them into place. It
 * holds a lock while the job lives, by which the next merge tells a killed job's folder from a running one's.
 */
public final class Staging {
    private static final String LOCK = "lock";
    private static final String TRACE = "trace";
    private static final List<String> SIDE_FILES = List.of(".pcf", ".row");
    private static final int NAME_CHARACTERS = 48;

    private final OutputName name;
    private final boolean overwrite;
    private final Path folder;
    private FileChannel lock;

    public Staging(OutputName name, boolean overwrite) {
        this.name = name;
        this.overwrite = overwrite;
        String unique = Long.toHexString(new SplittableRandom().nextLong() ^ System.nanoTime());
        folder = Folders.of(name.trace()).resolve(prefix(name) + unique);
    }

    private static String prefix(OutputName name) {
        String file = name.trace().getFileName().toString();
        String shown = file.length() > NAME_CHARACTERS ? Integer.toHexString(file.hashCode()) : file;
        return "." + shown + ".mpj2prv-";
    }

    /** Fails now, before any work, if the output could not be published. */
    public void create() {
        for (Path target : targets(finalName())) {
            if (Files.isDirectory(target)) {
                throw Failure.in(target, "it is a folder", "choose another name with -o");
            }
        }
        try {
            if (!Files.isDirectory(Folders.of(folder))) {
                Files.createDirectories(Folders.of(folder));
            }
            clearLeftovers(name);
            Files.createDirectory(folder);
            lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            tryLock(lock);
            Files.createFile(trace());
        } catch (IOException e) {
            throw Failure.writing(name.trace(), e);
        }
    }

    /** Removes what killed merges to this name left behind. */
    public static void clearLeftovers(OutputName name) {
        Path parent = Folders.of(name.trace());
        try {
            for (String entry : Folders.names(parent)) {
                if (entry.startsWith(prefix(name))) {
                    removeIfAbandoned(parent.resolve(entry));
                }
            }
        } catch (IOException e) {
            // A folder that cannot be listed may still be written to.
        }
    }

    private static void removeIfAbandoned(Path other) {
        if (Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)) {
            try (FileChannel channel = FileChannel.open(
                    other.resolve(LOCK),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE,
                    LinkOption.NOFOLLOW_LINKS)) {
                if (!tryLock(channel)) {
                    return;
                }
            } catch (IOException e) {
                return; // another user's, or gone by now
            }
            remove(other);
        }
    }

    /** False also where the file system has no locks, so nothing is cleared there. */
    private static boolean tryLock(FileChannel channel) {
        try {
            return channel.tryLock() != null;
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    public Path trace() {
        return folder.resolve(TRACE);
    }

    public void writeSideFiles(String labels, String rows, boolean durable) {
        List<String> texts = List.of(labels, rows);
        for (int i = 0; i < texts.size(); i++) {
            Path staged = folder.resolve(TRACE + SIDE_FILES.get(i));
            try {
                Files.write(staged, texts.get(i).getBytes(UTF_8));
                if (durable) {
                    force(staged);
                }
            } catch (IOException e) {
                throw Failure.writing(name.with(SIDE_FILES.get(i)), e);
            }
        }
    }

    /** The trace goes last, so whoever sees it finds all three. If a rename fails, the earlier files come back. */
    public Path publish(boolean durable) {
        OutputName chosen = finalName();
        List<String> replaced = new ArrayList<>();
        try {
            for (String ending : SIDE_FILES) {
                if (Files.exists(chosen.with(ending), LinkOption.NOFOLLOW_LINKS)) {
                    rename(chosen.with(ending), folder.resolve("earlier" + ending));
                }
                replaced.add(ending);
                rename(folder.resolve(TRACE + ending), chosen.with(ending));
            }
            rename(trace(), chosen.trace());
        } catch (IOException e) {
            restore(chosen, replaced);
            throw Failure.writing(chosen.trace(), e);
        }
        discard();
        try {
            if (durable) {
                force(Folders.of(folder));
            }
        } catch (IOException e) {
            throw Failure.writing(Folders.of(folder), e);
        }
        return chosen.trace();
    }

    private void restore(OutputName chosen, List<String> endings) {
        for (String ending : endings) {
            try {
                Files.deleteIfExists(chosen.with(ending));
                rename(folder.resolve("earlier" + ending), chosen.with(ending));
            } catch (IOException e) {
                // There was no earlier one.
            }
        }
    }

    public void discard() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            // The lock goes with the process.
        }
        remove(folder);
    }

    private static void remove(Path staging) {
        try {
            Folders.removeFlat(staging);
        } catch (IOException e) {
            // The next merge to this name tries again.
        }
    }

    private OutputName finalName() {
        return overwrite ? name : name.firstFree();
    }

    private static List<Path> targets(OutputName name) {
        return List.of(name.with(SIDE_FILES.get(0)), name.with(SIDE_FILES.get(1)), name.trace());
    }

    private static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    private static void force(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }
}
