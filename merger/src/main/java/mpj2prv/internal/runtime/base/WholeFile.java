package mpj2prv.internal.runtime.base;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A file that appears under its name only when it is whole. Until then it lies in a hidden folder beside that. */
public final class WholeFile implements AutoCloseable {
    private static final String PREFIX = ".mpj2prv-partial-";
    private static final int BUFFER_BYTES = 1 << 18;

    /** Fills the file. */
    public interface Content {
        void write(OutputStream out) throws IOException;
    }

    private final Path target;
    private final Scratch scratch;

    public WholeFile(Path target) {
        this.target = target;
        clearLeftovers(Folders.of(target));
        try {
            scratch = new Scratch(Folders.of(target), PREFIX);
            // For a signal, which runs the JVM's own hooks but no finally block.
            Runtime.getRuntime().addShutdownHook(new Thread(scratch::close));
        } catch (IOException e) {
            throw Failure.writing(target, e);
        }
    }

    /** Where to write it. */
    public Path partial() {
        return scratch.path().resolve("partial");
    }

    public void publish() {
        try {
            Files.move(partial(), target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw Failure.writing(target, e);
        }
    }

    /** Removes the file unless it is published. */
    @Override
    public void close() {
        scratch.close();
    }

    /** Fails now, before the work that fills the file, if it could not be written then. */
    public static void checkWritable(Path target) {
        try (Scratch scratch = new Scratch(Folders.of(target), PREFIX)) {
            checkReplaceable(target, scratch);
        } catch (IOException e) {
            throw Failure.writing(target, e);
        }
    }

    /** Fails if no file could be renamed to {@code target} from {@code scratch}, which lies beside it. */
    public static void checkReplaceable(Path target, Scratch scratch) {
        if (Files.isDirectory(target)) {
            throw Failure.in(target, "it is a folder", "choose another name with -o");
        }
        checkRenamable(target, scratch);
    }

    /** The same where {@code target} may be a folder. */
    public static void checkRenamable(Path target, Scratch scratch) {
        try {
            // The name may be too long for this file system, or hold characters that it forbids.
            Files.delete(Files.createFile(scratch.path().resolve(target.getFileName())));
            if (Files.exists(target, LinkOption.NOFOLLOW_LINKS) && isProtected(target, userOf(scratch.path()))) {
                throw Failure.in(target, "it is another user's, in a shared folder", "choose another name with -o");
            }
        } catch (IOException e) {
            throw Failure.writing(target, e);
        }
    }

    /** In a folder with the sticky bit, such as /tmp, only root and the two owners may replace a file. */
    private static boolean isProtected(Path file, int user) throws IOException {
        Path folder = Folders.of(file).toRealPath();
        boolean sticky = ((int) Files.getAttribute(folder, "unix:mode") & 01000) != 0;
        return sticky && user != 0 && user != userOf(file) && user != userOf(folder);
    }

    private static int userOf(Path file) throws IOException {
        return (int) Files.getAttribute(file, "unix:uid", LinkOption.NOFOLLOW_LINKS);
    }

    /** Removes what killed writers left in the folder. */
    public static void clearLeftovers(Path folder) {
        Scratch.sweep(folder, PREFIX);
    }

    public static void write(Path target, Content content) {
        try (WholeFile file = new WholeFile(target)) {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file.partial()), BUFFER_BYTES)) {
                content.write(out);
            }
            file.publish();
        } catch (IOException e) {
            throw Failure.writing(target, e);
        }
    }
}
