package mpj2prv.internal.formats.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.runtime.bytes.ByteText;

/**
 * The renames that put a result of several files in place. They are collected first and written to a journal, so that
 * they can be undone from any point, also by another process after this one was killed. The last one must bring a
 * staged file into place: once it is done, the result stands.
 */
public final class Renames {
    /** In the staging folder. It holds the source and the target of each rename, each ended by a zero byte. */
    private static final String JOURNAL = "journal";

    /** In the journal, the names of staged files start with this, and all others are relative to the output folder. */
    private static final String STAGED = "/";

    private final Path staged;
    private final Path outputFolder;
    private final List<String> journal = new ArrayList<>();

    /** {@code outputFolder} and all later paths must be real ones, without links among their folders. */
    Renames(Path staged, Path outputFolder) {
        this.staged = staged;
        this.outputFolder = outputFolder;
    }

    Path staged(String name) {
        return staged.resolve(name);
    }

    /** Moves an earlier file, if there is one, into the staging folder, which is deleted once the result stands. */
    public void remove(Path earlier) {
        if (Files.exists(earlier)) {
            journal.add(outputFolder.relativize(earlier).toString());
            journal.add(STAGED + "earlier-" + journal.size());
        }
    }

    void move(Path from, Path to) {
        journal.add(outputFolder.relativize(from).toString());
        journal.add(outputFolder.relativize(to).toString());
    }

    /** Brings a staged file to a name that earlier renames free. It takes the mode of what has that name now. */
    public void place(String name, Path target) throws IOException {
        Destination.keepMode(target, staged(name));
        journal.add(STAGED + name);
        journal.add(outputFolder.relativize(target).toString());
    }

    /** If a rename fails, the earlier files come back. */
    void run() throws IOException {
        Files.writeString(staged(JOURNAL), String.join("\0", journal) + "\0", ByteText.OF_FILE_NAMES);
        try {
            for (int i = 0; i < journal.size(); i += 2) {
                rename(pathOf(journal.get(i)), pathOf(journal.get(i + 1)));
            }
        } catch (IOException e) {
            undo();
            throw e;
        }
    }

    /** Does nothing if the renames never began, or were all done. */
    void undo() throws IOException {
        if (!Files.exists(staged(JOURNAL))) {
            return;
        }
        // Another user's journal could name any of our files.
        if (Destination.number(staged(JOURNAL), "uid") != Destination.number(Path.of("/proc/self"), "uid")) {
            throw new IOException("another user's merge was killed while it renamed its files in " + staged);
        }
        String[] names =
                Files.readString(staged(JOURNAL), ByteText.OF_FILE_NAMES).split("\0", -1);
        int last = (names.length - 1) / 2 * 2 - 2;
        if (last >= 0 && exists(names[last])) {
            for (int i = last; i >= 0; i -= 2) {
                if (exists(names[i + 1]) && !exists(names[i])) {
                    rename(pathOf(names[i + 1]), pathOf(names[i]));
                }
            }
        }
        Files.delete(staged(JOURNAL));
    }

    private boolean exists(String name) {
        return Files.exists(pathOf(name), LinkOption.NOFOLLOW_LINKS);
    }

    private Path pathOf(String name) {
        return name.startsWith(STAGED) ? staged(name.substring(STAGED.length())) : outputFolder.resolve(name);
    }

    static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }
}
