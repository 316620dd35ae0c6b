package mpj2prv.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.formats.extrae.ListFile;
import mpj2prv.internal.merge.ToParaver;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Scratch;
import mpj2prv.internal.runtime.base.Terminal;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.cluster.Launch;
import mpj2prv.internal.runtime.options.Resources;

/** The trace that a command reads: the one named, or for a run, a temporary merge of it that goes when this is closed. */
final class TraceInput implements AutoCloseable {
    private static final String PREFIX = "mpj2prv-merged-";

    private final Path given;
    private final Scratch folder;

    private TraceInput(Path given, Scratch folder) {
        this.given = given;
        this.folder = folder;
    }

    /** Removes the temporary merges of commands that were killed. */
    static void clearLeftovers(Terminal terminal) {
        Scratch.sweep(Resources.spillFolder(terminal), PREFIX);
    }

    static TraceInput of(Path given, Resources resources, Terminal terminal) {
        if (!Files.isDirectory(given) && !given.toString().endsWith(ListFile.EXTENSION)) {
            return new TraceInput(given, null);
        }
        TraceInput input;
        try {
            input = new TraceInput(given, new Scratch(Resources.spillFolder(terminal), PREFIX));
        } catch (IOException e) {
            throw Failure.writing(Resources.spillFolder(terminal), e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(input::close));
        try {
            input.merge(resources, terminal);
            return input;
        } catch (Failure failure) {
            input.close();
            throw failure;
        }
    }

    private void merge(Resources resources, Terminal terminal) {
        MergeOptions options = new MergeOptions(resources);
        options.input.addOperand(given.toString());
        options.output = Optional.of(path().toString());
        resources.ranks = 1;
        // Standard output belongs to the command, not to the merge's closing line.
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        Launch.run(
                resources,
                folder.path(),
                Invocation.of(List.of(), new Terminal(terminal.environment(), nowhere, terminal.err())),
                (context, ending) -> new ToParaver(options, context, ending).merge());
    }

    boolean isRun() {
        return folder != null;
    }

    Path path() {
        return isRun()
                ? folder.path().resolve(given.toAbsolutePath().normalize().getFileName() + ".prv")
                : given;
    }

    @Override
    public void close() {
        if (isRun()) {
            folder.close();
        }
    }
}
