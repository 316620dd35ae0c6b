package mpj2prv.internal.formats.output;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Folders;

/**
 * A file or folder that a command is going to write, and the one rule for all of them:
 *
 * <ul>
 *   <li>A symbolic link is followed, and stays a link.
 *   <li>An input is never replaced. Files are compared by identity, so no spelling of a path gets past this.
 *   <li>What is replaced must be an earlier output of the same kind, and passes its mode on.
 * </ul>
 *
 * The rule is checked before the work, and again just before the renames, since a long job leaves time for a file to
 * appear. {@link WholeFile} and {@link StagingFolder} see to it that a result is written whole or not at all.
 *
 * @param name as the user gave it
 * @param inputs the files that the command reads or otherwise needs; they need not exist
 */
public record Destination(Path name, OutputKind kind, List<Path> inputs) {
    static final String REMEDY = "choose another name, or move that file away";

    /** As many as Linux follows. */
    private static final int MOST_LINKS = 40;

    private static final int STICKY = 01000;
    private static final int GROUP_RIGHTS = 070;
    private static final int ALL_MODE_BITS = 07777;

    /** A file with such a name belongs to a run or a trace even while it is empty or absent. */
    private static final Pattern OF_RUN_OR_TRACE =
            Pattern.compile(".*\\.(prv|prv\\.gz|pcf|row|mpits?|sym|maps|spawn|sample|online|[tso]tmp)", Pattern.DOTALL);

    /** The file that is really written. */
    public Path target() {
        return follow(name);
    }

    /** Where a path leads once all links are followed. The file and its last folders need not exist. */
    static Path follow(Path name) {
        try {
            Path path = name.toAbsolutePath();
            for (int links = 0; Files.isSymbolicLink(path) && !isDescriptor(path); links++) {
                if (links == MOST_LINKS) {
                    throw new IOException("Too many levels of symbolic links");
                }
                path = path.resolveSibling(Files.readSymbolicLink(path));
            }
            if (Files.isDirectory(path)) {
                return path.toRealPath();
            }
            return follow(Folders.of(path)).resolve(path.getFileName());
        } catch (IOException e) {
            throw Failure.writing(name, e);
        }
    }

    private static boolean isDescriptor(Path path) throws IOException {
        return Files.isSymbolicLink(path)
                && Folders.of(path).toRealPath().toString().matches("/proc/.*/fd");
    }

    /** Whether it is a device, a pipe or an open descriptor such as {@code /dev/stdout}, which cannot be replaced. */
    public boolean isStream() {
        Path target = target();
        return Files.isSymbolicLink(target)
                || (Files.exists(target) && !Files.isRegularFile(target) && !Files.isDirectory(target));
    }

    /** Fails unless the file may be written. */
    public void check() {
        checkPlace();
        Path target = target();
        try {
            if (Files.exists(target) && !kind.describes(target)) {
                Optional<Path> foreign =
                        Files.isDirectory(target) ? OutputKind.foreignFileIn(target) : Optional.empty();
                throw Failure.in(
                        name,
                        foreign.map(file -> "it holds " + file + ", which is no table of mpj2prv")
                                .orElse("it exists, and is not " + kind.description()),
                        REMEDY);
            }
        } catch (IOException e) {
            throw Failure.reading(name, e);
        }
    }

    /** The part of {@link #check} that does not look at what an existing file holds. */
    void checkPlace() {
        checkIsNoInput();
        Path target = target();
        boolean isOfTrace = List.of(OutputKind.TRACE, OutputKind.LABELS, OutputKind.ROW_NAMES)
                .contains(kind);
        if (!isOfTrace && OF_RUN_OR_TRACE.matcher(target.toString()).matches()) {
            throw Failure.usage(name + ": " + target.getFileName()
                    + " is the name of a file of a run or a trace; choose another name");
        }
        if (Files.isDirectory(target) && !kind.equals(OutputKind.PARQUET)) {
            throw Failure.in(name, "it is a folder", "choose another name");
        }
        if (isStream()) {
            throw Failure.in(name, "it is a device or a pipe", "choose another name");
        }
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw Failure.in(name, "it is write-protected", REMEDY);
        }
    }

    public void checkIsNoInput() {
        input().ifPresent(input -> {
            throw Failure.usage(
                    name + ": writing it would replace " + input + ", which this command needs; choose another name");
        });
    }

    /** The input that is the same file as this one. */
    Optional<Path> input() {
        return inputs.stream().filter(input -> isSameFile(name, input)).findFirst();
    }

    static boolean isSameFile(Path one, Path other) {
        try {
            return (Files.exists(one) && Files.exists(other))
                    ? Files.isSameFile(one, other)
                    : follow(one).equals(follow(other));
        } catch (IOException e) {
            throw Failure.reading(other, e);
        }
    }

    /** Fails if a file could not be renamed to the target from {@code scratch}, a folder of our own. */
    void checkRenamableFrom(Path scratch) {
        Path target = target();
        try {
            // The name may be too long for this file system, or hold characters that it forbids.
            Files.delete(Files.createFile(
                    Files.createDirectory(scratch.resolve("probe")).resolve(target.getFileName())));
            Files.delete(scratch.resolve("probe"));
            Path folder = Folders.of(target);
            if (!Files.getAttribute(folder, "unix:dev").equals(Files.getAttribute(scratch, "unix:dev"))) {
                throw Failure.in(name, "it is a link to another file system than the result's other files", REMEDY);
            }
            // In a folder with the sticky bit, such as /tmp, only root and the two owners may replace a file.
            int user = number(scratch, "uid");
            if (Files.exists(target)
                    && (number(folder, "mode") & STICKY) != 0
                    && !List.of(0, number(target, "uid"), number(folder, "uid")).contains(user)) {
                throw Failure.in(name, "it is another user's, in a shared folder", "choose another name");
            }
        } catch (IOException e) {
            throw Failure.writing(name, e);
        }
    }

    /** Gives {@code staged} the mode and the group of {@code earlier}, if that exists. */
    static void keepMode(Path earlier, Path staged) throws IOException {
        if (!Files.exists(earlier)) {
            return;
        }
        int mode = number(earlier, "mode") & ALL_MODE_BITS;
        try {
            if (number(staged, "gid") != number(earlier, "gid")) {
                Files.setAttribute(staged, "unix:gid", number(earlier, "gid"));
            }
        } catch (FileSystemException notAMember) {
            // The rights of the earlier group must not pass to ours.
            mode &= ~GROUP_RIGHTS;
        }
        // A file system without modes shows the same one for all files, and refuses to set any.
        if (mode != (number(staged, "mode") & ALL_MODE_BITS)) {
            Files.setAttribute(staged, "unix:mode", mode);
        }
    }

    static int number(Path file, String attribute) throws IOException {
        return (int) Files.getAttribute(file, "unix:" + attribute);
    }
}
