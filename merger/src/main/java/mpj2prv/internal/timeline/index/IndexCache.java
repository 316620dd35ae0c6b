package mpj2prv.internal.timeline.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import mpj2prv.internal.formats.output.Destination;
import mpj2prv.internal.formats.output.OutputKind;
import mpj2prv.internal.formats.output.WholeFile;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.internal.trace.Definitions;

/** Where the index of a trace file is kept: beside it, or else in the user's cache folder. */
record IndexCache(Path trace, Terminal terminal) {
    private static final String ENDING = ".index";

    /** An index that fits the trace as it is now. Says why, if there is one that does not. */
    Optional<TraceIndex> find(Definitions definitions) {
        String reason = null;
        for (Path file : List.of(beside(), inCacheFolder())) {
            WholeFile.clearLeftovers(Folders.of(file));
            try {
                if (Files.isRegularFile(file)) {
                    return Optional.of(TraceIndex.open(definitions, Stamp.of(trace), file));
                }
            } catch (BadIndexException e) {
                reason = "the index " + file + " " + e.getMessage();
            }
        }
        if (reason != null) {
            terminal.say(reason);
        }
        return Optional.empty();
    }

    /**
     * Stages a new index. Where it may not lie beside the trace, as when another file has its name, it goes into the
     * cache.
     */
    WholeFile create() {
        Path name = beside();
        WholeFile file;
        try {
            file = new WholeFile(new Destination(name, OutputKind.INDEX, List.of(trace)));
        } catch (Failure notBeside) {
            name = inCacheFolder();
            try {
                Files.createDirectories(Folders.of(name));
                // The folder is ours, so whatever has this name is an index, however damaged.
                Files.deleteIfExists(name);
            } catch (IOException e) {
                throw Failure.writing(name, e);
            }
            file = new WholeFile(new Destination(name, OutputKind.INDEX, List.of(trace)));
        }
        terminal.say("building the index " + name);
        return file;
    }

    private Path beside() {
        return Path.of(trace + ENDING);
    }

    private Path inCacheFolder() {
        Path home = Path.of(terminal.variable("HOME").orElse(System.getProperty("user.home")));
        Path cache = terminal.variable("XDG_CACHE_HOME").map(Path::of).orElse(home.resolve(".cache"));
        byte[] name = trace.toAbsolutePath().normalize().toString().getBytes(UTF_8);
        return cache.resolve("mpj2prv").resolve(UUID.nameUUIDFromBytes(name) + ENDING);
    }
}
