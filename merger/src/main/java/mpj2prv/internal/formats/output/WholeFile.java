package mpj2prv.internal.formats.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.internal.runtime.os.Scratch;

/**
 * A single file that appears under its name only when it is whole. Until then it lies in a hidden folder beside that.
 */
public final class WholeFile implements AutoCloseable {
    private static final String PREFIX = ".mpj2prv-partial-";

    private final Destination destination;
    private final Scratch scratch;

    /** Fails at once if the destination may not or cannot be written. */
    public WholeFile(Destination destination) {
        this.destination = destination;
        destination.check();
        Path folder = Folders.of(destination.target());
        clearLeftovers(folder);
        try {
            scratch = new Scratch(folder, PREFIX);
        } catch (IOException e) {
            throw Failure.writing(destination.name(), e);
        }
        try {
            // A signal runs the JVM's hooks, but no finally block.
            Runtime.getRuntime().addShutdownHook(new Thread(scratch::close));
            destination.checkRenamableFrom(scratch.path());
        } catch (RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    /** A file in the folder that is never published, but read while it is open. */
    public static WholeFile temporary(Path folder, OutputKind kind) {
        return new WholeFile(new Destination(folder.resolve(Scratch.newName("mpj2prv-")), kind, List.of()));
    }

    public Path name() {
        return destination.name();
    }

    /** Where to write it. */
    public Path partial() {
        return scratch.path().resolve("partial");
    }

    /** Lets no one read the new file who cannot read {@code source}, unless it replaces a file with another mode. */
    public void takeModeOf(Path source) {
        try {
            Destination.keepMode(source, partial());
            partial().toFile().setWritable(true);
        } catch (IOException e) {
            throw Failure.writing(destination.name(), e);
        }
    }

    public void publish() {
        destination.check();
        try {
            Destination.keepMode(destination.target(), partial());
            Renames.rename(partial(), destination.target());
        } catch (IOException e) {
            throw Failure.writing(destination.name(), e);
        }
    }

    /** Removes the file unless it is published. */
    @Override
    public void close() {
        scratch.close();
    }

    /** Fails now, before the work that fills the file, if it could not be written then. */
    public static void checkWritable(Destination destination) {
        new WholeFile(destination).close();
    }

    /** Removes what killed writers left in the folder. */
    public static void clearLeftovers(Path folder) {
        Scratch.sweep(folder, PREFIX);
    }

    public static void write(Destination destination, byte[] content) {
        try (WholeFile file = new WholeFile(destination)) {
            Files.write(file.partial(), content);
            file.publish();
        } catch (IOException e) {
            throw Failure.writing(destination.name(), e);
        }
    }
}
