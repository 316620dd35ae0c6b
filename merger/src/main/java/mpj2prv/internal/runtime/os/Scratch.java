package mpj2prv.internal.runtime.os;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import mpj2prv.internal.runtime.threads.Workers;

/**
 * A folder for a job's unfinished files, which a later job can tell to be abandoned and remove. Its name ends in the
 * machine and the process that own it, which settles the matter on that machine. From another machine it counts as
 * abandoned only if its owner has long stopped touching it and also holds no lock, since locks may be local to a node
 * or absent.
 */
public final class Scratch implements AutoCloseable {
    private static final String SIGN_OF_LIFE = "alive";
    private static final long BEAT_MILLISECONDS = 15_000;
    private static final long SILENT_MILLISECONDS = 10 * 60_000;
    private static final int OWNER_FIELDS = 4;
    private static final String MACHINE = machine();
    private static final String OWNER =
            MACHINE + "-" + Proc.self().pid() + "-" + Proc.self().startTime();
    private static final AtomicInteger COUNT = new AtomicInteger();

    private final Path folder;
    private final FileChannel signOfLife;

    /** Only its owner can enter it. */
    public Scratch(Path parent, String prefix) throws IOException {
        folder = Files.createDirectory(
                parent.resolve(newName(prefix)),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        try {
            signOfLife = FileChannel.open(
                    folder.resolve(SIGN_OF_LIFE), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException e) {
            Folders.remove(folder);
            throw e;
        }
        try {
            signOfLife.tryLock();
        } catch (IOException e) {
            // This file system has no locks, so the beats must do.
        }
        Workers.daemon("scratch", this::beat).start();
    }

    /** Process numbers can be compared only within one boot and one namespace, and others' processes may be hidden. */
    private static String machine() {
        String namespace;
        try {
            namespace = Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString();
        } catch (IOException e) {
            namespace = "";
        }
        String all = Machine.name()
                + Proc.read("/proc/sys/kernel/random/boot_id")
                + namespace
                + System.getProperty("user.name");
        long hash = 0;
        for (int i = 0; i < all.length(); i++) {
            hash = HashCommon.mix(hash + all.charAt(i));
        }
        return Long.toHexString(hash);
    }

    /** A name that no other file has, and that marks it as this process's. */
    public static String newName(String prefix) {
        return prefix + OWNER + "-" + COUNT.incrementAndGet();
    }

    public Path path() {
        return folder;
    }

    private void beat() {
        Workers.pause(BEAT_MILLISECONDS);
        while (signOfLife.isOpen()) {
            try {
                signOfLife.write(ByteBuffer.allocate(1), 0);
                signOfLife.force(false);
            } catch (IOException e) {
                // Such as a full disk, which the job's own writes will report. The next beat may get through.
            }
            Workers.pause(BEAT_MILLISECONDS);
        }
    }

    /** Removes the abandoned folders of this prefix, and returns the others. */
    public static List<Path> sweep(Path parent, String prefix) {
        List<Path> living = new ArrayList<>();
        try {
            for (String name : Folders.unsortedNames(parent)) {
                Path other = name.startsWith(prefix) ? parent.resolve(name) : null;
                if (other == null || !Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)) {
                    continue;
                }
                if (isAbandoned(other)) {
                    remove(other, prefix);
                } else {
                    living.add(other);
                }
            }
        } catch (IOException e) {
            // A folder that cannot be listed may still be written to.
        }
        return living;
    }

    public static boolean isAbandoned(Path folder) {
        String[] fields = folder.getFileName().toString().split("-", -1);
        int owner = fields.length - OWNER_FIELDS;
        if (owner >= 0 && fields[owner].equals(MACHINE)) {
            Optional<Proc> process = Proc.of(fields[owner + 1]);
            return process.isEmpty() || !process.get().startTime().equals(fields[owner + 2]);
        }
        try {
            long touched = Files.getLastModifiedTime(folder).toMillis();
            for (String name : Folders.unsortedNames(folder)) {
                touched = Math.max(
                        touched, Files.getLastModifiedTime(folder.resolve(name)).toMillis());
            }
            return System.currentTimeMillis() - touched > SILENT_MILLISECONDS
                    && !isLocked(folder.resolve(SIGN_OF_LIFE));
        } catch (IOException e) {
            return false; // another user's, or gone by now
        }
    }

    private static boolean isLocked(Path file) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
            return channel.tryLock() == null;
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    /** Renames it first, so that an owner who lives after all finds all of it or nothing. */
    public static void remove(Path folder, String prefix) {
        try {
            Folders.remove(Files.move(folder, folder.resolveSibling(newName(prefix)), StandardCopyOption.ATOMIC_MOVE));
        } catch (IOException e) {
            // Another job has taken it, or the next sweep tries again.
        }
    }

    /** Removes it with all that it holds. */
    @Override
    public void close() {
        try {
            signOfLife.close();
            Folders.remove(folder);
        } catch (IOException e) {
            // The next sweep tries again.
        }
    }
}
