package mpj2prv.internal.cli;

import mpj2prv.internal.engine.Purpose;
import mpj2prv.internal.engine.TraceInput;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.segments.Trace;

/**
 * The input of {@code view}. It is read when it is first needed, and again only if its files change. All ranks call its
 * methods together.
 */
final class ViewedInput {
    private final Inputs inputs;
    private final InputOptions input;
    private final RankContext context;
    private String version;
    private TraceInput current;

    ViewedInput(Inputs inputs, InputOptions input, RankContext context) {
        this.inputs = inputs;
        this.input = input;
        this.context = context;
        version = version();
        current = inputs.open(input, Purpose.ANALYSE, context);
    }

    TraceInput current() {
        return current;
    }

    Trace trace() {
        return current.opened().trace();
    }

    /** The index follows a trace file that is shown unchanged, so its reports must too. */
    Trace latestTrace() {
        String now = version();
        if (!now.equals(version) && current.unchangedFile().isPresent()) {
            current.release();
            current = inputs.open(input, Purpose.ANALYSE, context);
            version = now;
        }
        return trace();
    }

    /** For rank 0, when it must build the index again by itself. */
    Trace readAnew(RankContext alone) {
        return inputs.open(input, Purpose.ANALYSE, alone).opened().trace();
    }

    private String version() {
        return context.ranks()
                .broadcast(out -> out.putString(input.namedFiles().stream()
                        .map(file ->
                                file.toFile().length() + " " + file.toFile().lastModified())
                        .toList()
                        .toString()))
                .getString();
    }
}
