package mpj2prv.internal.base;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes a file that appears under its name only when it is whole. */
public final class WholeFile {
    private static final int BUFFER_BYTES = 1 << 18;

    /** Fills the file. */
    public interface Content {
        void write(OutputStream out) throws IOException;
    }

    private WholeFile() {}

    public static void write(Path target, Content content) {
        File partial = Folders.of(target)
                .resolve(".mpj2prv-" + UUID.randomUUID() + ".partial")
                .toFile();
        // For a signal, which runs the JVM's own hooks but no finally block.
        partial.deleteOnExit();
        try {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial.toPath()), BUFFER_BYTES)) {
                content.write(out);
            }
            Files.move(partial.toPath(), target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw Failure.writing(target, e);
        } finally {
            partial.delete();
        }
    }
}
