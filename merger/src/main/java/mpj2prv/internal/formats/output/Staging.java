package mpj2prv.internal.formats.output;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.base.ByteText;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Folders;
import mpj2prv.internal.runtime.base.Scratch;
import mpj2prv.internal.runtime.base.WholeFile;

/** A hidden folder beside the output, in which the ranks build the result before rank 0 renames it into place. */
public final class Staging {
    /** In the name of the folder of a merge that will replace whatever has its trace's name. */
    private static final String REPLACING = "replacing-";

    private static final String TABLE_PART = "[a-z]+/part-\\d+-\\d+\\.parquet";

    /**
     * What became of the trace.
     *
     * @param contested whether a merge that is still running is going to replace it
     * @param stranded an earlier trace, plain where this one is compressed or the reverse, whose labels it replaced
     */
    public record Published(Path trace, boolean contested, Optional<Path> stranded) {}

    private final OutputName name;
    private final boolean overwrite;
    private Scratch folder;

    public Staging(OutputName name, boolean overwrite) {
        this.name = name;
        this.overwrite = overwrite;
    }

    /** Fails now, before any work, if the output could not be published. */
    public void create() {
        Path parent = name.folder();
        try {
            if (!Files.isDirectory(parent)) {
                Files.createDirectories(parent);
            }
            NameLock.recover(name);
            Scratch.sweep(parent, name.stagingPrefix());
            folder = new Scratch(parent, prefix());
            if (name.format() == Format.PARQUET) {
                checkTables(finalName().trace());
                WholeFile.checkRenamable(finalName().trace(), folder);
                Files.createDirectory(trace());
                return;
            }
            for (Path target : finalName().files()) {
                WholeFile.checkReplaceable(target, folder);
            }
            Files.createFile(trace());
        } catch (IOException e) {
            throw Failure.writing(name.trace(), e);
        }
    }

    /** To replace a folder is to delete all that it holds, so that must be nothing but an earlier result. */
    private static void checkTables(Path target) throws IOException {
        if (Files.isDirectory(target, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> files = Files.walk(target)) {
                Optional<Path> foreign = files.filter(file -> !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)
                                && !target.relativize(file).toString().matches(TABLE_PART))
                        .findFirst();
                if (foreign.isPresent()) {
                    throw Failure.in(
                            target,
                            "it holds " + target.relativize(foreign.get()) + ", which is no table of mpj2prv",
                            "move that, or choose another name with -o");
                }
            }
        }
    }

    /** For the other ranks, which tidy up when rank 0 is killed. */
    public static void discard(OutputName name, Path stagedTrace) {
        Scratch.remove(Folders.of(stagedTrace), name.stagingPrefix());
    }

    public Path trace() {
        return folder.path().resolve(Renames.TRACE);
    }

    /** The texts are {@link ByteText}. */
    public void writeSideFiles(String labels, String rows, boolean durable) {
        List<String> texts = List.of(labels, rows);
        for (int i = 0; i < texts.size(); i++) {
            Path staged = folder.path()
                    .resolve(Renames.TRACE + name.format().sideEndings().get(i));
            try {
                Files.write(staged, texts.get(i).getBytes(ByteText.CHARSET));
                if (durable) {
                    force(staged);
                }
            } catch (IOException e) {
                throw Failure.writing(name.with(name.format().sideEndings().get(i)), e);
            }
        }
    }

    /** Merges to one name take turns here. If a rename fails, the earlier files come back. */
    public Published publish(boolean durable) {
        try {
            Published published;
            try (NameLock lock = new NameLock(name, folder.path(), prefix())) {
                published = publish(new Renames(lock.staged(), name.folder()));
            }
            discard();
            if (durable) {
                force(name.folder());
            }
            return published;
        } catch (IOException e) {
            throw Failure.writing(name.trace(), e);
        }
    }

    private Published publish(Renames renames) throws IOException {
        OutputName chosen = finalName();
        try {
            renames.run(chosen);
        } catch (IOException e) {
            renames.undo();
            throw e;
        }
        boolean contested = false;
        for (Path rival : Scratch.sweep(name.folder(), chosen.stagingPrefix())) {
            contested |= rival.getFileName().toString().startsWith(chosen.stagingPrefix() + REPLACING);
        }
        Optional<Path> twin = chosen.format().family().stream()
                .filter(other -> other != chosen.format())
                .map(other -> chosen.with(other.ending))
                .filter(Files::exists)
                .findFirst();
        return new Published(chosen.trace(), contested, twin.filter(unused -> renames.changedSideFiles(chosen)));
    }

    public void discard() {
        if (folder != null) {
            // Threads that are still at work must not add files to it while it is being emptied.
            Scratch.remove(folder.path(), name.stagingPrefix());
            folder.close();
        }
    }

    private String prefix() {
        return name.stagingPrefix() + (overwrite ? REPLACING : "");
    }

    private OutputName finalName() {
        return overwrite ? name : name.firstFree();
    }

    private static void force(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }
}
