package mpj2prv.internal.formats.output;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.internal.runtime.os.Scratch;
import org.apache.commons.lang3.StringUtils;

/** Rank 0's handling of the main command's result: it stages it, and at the end gives it its name. */
public final class Staging {
    /** In the name of the folder of a merge that will replace whatever has its trace's name. */
    private static final String REPLACING = "replacing-";

    /**
     * What became of the result.
     *
     * @param contested whether a merge that is still running is going to replace it
     * @param movedAside the new names of files that were in its way
     */
    public record Published(Path trace, boolean contested, List<Path> movedAside) {}

    private final OutputRequest request;

    /** Without links. */
    private final OutputName real;

    private StagingFolder folder;
    private OutputName chosen;
    private Placement placement;

    Staging(OutputRequest request) {
        this.request = request;
        OutputName name = request.name();
        real = request.overwrite() || !name.isTaken()
                ? name.followed()
                : new OutputName(inRealFolder(name.base()), name.format());
    }

    private static String inRealFolder(String base) {
        Path path = Path.of(base + ".");
        return StringUtils.chop(
                Destination.follow(Folders.of(path)).resolve(path.getFileName()).toString());
    }

    /** Fails now, before any work, if the result could not be published. */
    void create() {
        try {
            folder = new StagingFolder(real.folder(), real.lockName(), prefix(), request.overwrite() ? REPLACING : "");
            place();
            placement.checkWith(folder);
            if (real.format() == Format.PARQUET) {
                Files.createDirectory(trace());
            } else {
                Files.createFile(trace());
            }
        } catch (IOException e) {
            throw Failure.writing(request.name().trace(), e);
        }
    }

    private void place() {
        chosen = request.overwrite() || !real.isTaken() ? real : real.firstFreeNumber();
        placement = new Placement(request, chosen);
    }

    String prefix() {
        return real.stagingPrefix();
    }

    Path trace() {
        return folder.path().resolve(Placement.STAGED);
    }

    /** The texts are {@link ByteText}. */
    void writeSideFiles(String labels, String rows, boolean durable) {
        Map.of(OutputName.LABELS, labels, OutputName.ROW_NAMES, rows).forEach((ending, text) -> {
            Path staged = folder.path().resolve(Placement.STAGED + ending);
            try {
                Files.write(staged, text.getBytes(ByteText.CHARSET));
                if (durable) {
                    force(staged);
                }
            } catch (IOException e) {
                throw Failure.writing(request.name().with(ending), e);
            }
        });
    }

    Published publish(boolean durable) {
        try {
            List<Path> rivals = new ArrayList<>();
            folder.publish(
                    renames -> {
                        place();
                        placement.choose(renames);
                    },
                    () -> rivals.addAll(Scratch.sweep(real.folder(), chosen.stagingPrefix() + REPLACING)));
            placement.linkSideFiles();
            if (durable) {
                force(real.folder());
            }
            return new Published(
                    asGiven(chosen.trace()),
                    !rivals.isEmpty(),
                    placement.movedAside().stream().map(this::asGiven).toList());
        } catch (IOException e) {
            throw Failure.writing(request.name().trace(), e);
        }
    }

    /** Spells a real path as the user spelt the output's name, where that leads to it. */
    private Path asGiven(Path path) {
        Path given = request.name().trace();
        return Stream.of(given, given.resolveSibling(path.getFileName()))
                .filter(spelt -> Destination.follow(spelt).equals(path))
                .findFirst()
                .orElse(path);
    }

    void discard() {
        if (folder != null) {
            folder.discard();
        }
    }

    private static void force(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }
}
