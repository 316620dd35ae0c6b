package mpj2prv.internal.runtime.os;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import mpj2prv.internal.runtime.diagnostics.Failure;

/** Listing and removing folders. */
public final class Folders {
    private Folders() {}

    /** The entries' names, sorted. */
    public static List<String> names(Path folder) throws IOException {
        List<String> names = unsortedNames(folder);
        Collections.sort(names);
        return names;
    }

    public static List<String> unsortedNames(Path folder) throws IOException {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                names.add(entry.getFileName().toString());
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        return names;
    }

    public static Path of(Path file) {
        return Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
    }

    /** Removes a file, or a folder with all that it holds. It follows no link. */
    public static void remove(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (String name : unsortedNames(path)) {
                remove(path.resolve(name));
            }
        }
        Files.deleteIfExists(path);
    }

    /**
     * Opening a pipe that nobody writes to would wait for ever. The names of devices and of a shell's process
     * substitutions are the user's own choice and pass.
     */
    public static void refuseSpecialFile(Path file) {
        try {
            if (!file.toString().matches("/dev/(fd/.*|[^/]*)")
                    && Files.readAttributes(file, BasicFileAttributes.class).isOther()) {
                throw Failure.in(file, "it is a pipe or a device, not a file", "put a copy of the file there");
            }
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }
}
