package mpj2prv.internal.formats.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * The renames that put a staged result and its side files in place. The earlier trace leaves first and the new one comes last, so at
 * no moment does a trace stand beside another's labels. They can be undone from any point, also by another process.
 */
record Renames(Path staged, Path outputFolder) {
    static final String TRACE = "trace";

    private static final String EARLIER = "earlier";
    /** Holds the trace's file name while the renames are under way. */
    private static final String JOURNAL = "journal";

    void run(OutputName name) throws IOException {
        Files.writeString(staged.resolve(JOURNAL), name.trace().getFileName().toString());
        renameIfThere(name.trace(), staged.resolve(EARLIER));
        for (String ending : name.format().sideEndings()) {
            renameIfThere(name.with(ending), staged.resolve(EARLIER + ending));
            rename(staged.resolve(TRACE + ending), name.with(ending));
        }
        rename(staged.resolve(TRACE), name.trace());
    }

    /** Does nothing if the renames never began, or were all done. */
    void undo() throws IOException {
        Path journal = staged.resolve(JOURNAL);
        if (!Files.exists(journal) || Files.size(journal) == 0 || !Files.exists(staged.resolve(TRACE))) {
            return;
        }
        OutputName name = OutputName.of(outputFolder
                .resolve(Path.of(Files.readString(journal)).getFileName())
                .toString());
        for (String ending : name.format().sideEndings()) {
            if (!Files.exists(staged.resolve(TRACE + ending))) {
                renameIfThere(name.with(ending), staged.resolve(TRACE + ending));
            }
            renameIfThere(staged.resolve(EARLIER + ending), name.with(ending));
        }
        renameIfThere(staged.resolve(EARLIER), name.trace());
        Files.delete(journal);
    }

    /** Whether the side files that {@link #run} replaced said something else than the new ones. */
    boolean changedSideFiles(OutputName name) {
        try {
            for (String ending : name.format().sideEndings()) {
                if (Files.mismatch(staged.resolve(EARLIER + ending), name.with(ending)) >= 0) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            return true;
        }
    }

    private static void renameIfThere(Path from, Path to) throws IOException {
        if (Files.exists(from, LinkOption.NOFOLLOW_LINKS)) {
            rename(from, to);
        }
    }

    static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }
}
