package mpj2prv.internal.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import mpj2prv.internal.engine.Purpose;
import mpj2prv.internal.engine.TraceInput;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.segments.Trace;

/**
 * The input of {@code view}. It is read when it is first needed, and again only if its files change. All ranks call its
 * methods together.
 */
final class ViewedInput {
    private final Inputs inputs;
    private final InputOptions input;

    private List<String> version;
    private TraceInput current;

    ViewedInput(Inputs inputs, InputOptions input) {
        this.inputs = inputs;
        this.input = input;

        version = version();
        current = inputs.open(input, Purpose.ANALYSE);
    }

    TraceInput current() {
        return current;
    }

    Trace trace() {
        return current.opened().trace();
    }

    /** The index follows a trace file that is shown unchanged, so its reports must too. */
    Trace latestTrace() {
        List<String> now = version();
        if (!now.equals(version) && current.unchangedFile().isPresent()) {
            current.release();
            current = inputs.open(input, Purpose.ANALYSE);
            version = now;
        }
        return trace();
    }

    /** For rank 0, when it must build the index again by itself. */
    Trace readAnew(RankContext alone) {
        TraceInput fresh = new Inputs(inputs.options(), alone).open(input, Purpose.ANALYSE);
        return fresh.opened().trace();
    }

    private List<String> version() {
        List<File> files = input.namedFiles().stream().map(Path::toFile).toList();
        Ranks ranks = inputs.context().ranks();
        return ranks.share(() -> files.stream()
                .map(file -> file.length() + " " + file.lastModified())
                .toList());
    }
}
