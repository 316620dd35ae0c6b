package mpj2prv.internal.formats.output;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.function.Supplier;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.internal.runtime.os.Scratch;
import mpj2prv.internal.runtime.threads.Ending;

/** What every rank knows of a result, from the first check that it can be written until it bears its name. */
public final class StagedOutput {
    private record Names(OutputName name, String staged, String prefix) implements Serializable {}

    private final RankContext context;
    private final Ending ending;
    private OutputName name;
    private Path path;

    // Only rank 0 has these.
    private Staging staging;
    private Staging.Published published;

    private StagedOutput(RankContext context, Ending ending) {
        this.context = context;
        this.ending = ending;
    }

    /** {@code request} is asked on rank 0 only. All ranks call this together. */
    public static StagedOutput open(RankContext context, Ending ending, Supplier<OutputRequest> request) {
        StagedOutput output = new StagedOutput(context, ending);
        Names names = context.ranks().share(() -> {
            OutputRequest asked = request.get();
            output.staging = new Staging(asked);
            ending.begin(output.staging::create, output.staging::discard);

            return new Names(asked.name(), output.staging.trace().toString(), output.staging.prefix());
        });
        output.name = names.name;
        output.path = Path.of(names.staged);
        if (!context.ranks().isRoot()) {
            // The other ranks tidy up when rank 0 is killed.
            ending.begin(() -> {}, () -> Scratch.remove(Folders.of(output.path), names.prefix));
        }
        return output;
    }

    public OutputName name() {
        return name;
    }

    /** The file or folder to fill. */
    public Path path() {
        return path;
    }

    /** On rank 0. The texts are {@link ByteText}. */
    public void writeSideFiles(String labels, String rows, boolean durable) {
        ending.begin(() -> staging.writeSideFiles(labels, rows, durable), () -> {});
    }

    /** On rank 0, once every rank has closed its files. */
    public Staging.Published publish(boolean durable) {
        ending.commit(() -> published = staging.publish(durable));
        for (Path moved : published.movedAside()) {
            context.terminal()
                    .say("warning: " + published.trace()
                            + " would have replaced another file or its labels, so that is now " + moved
                            + ", with its own .pcf and .row");
        }
        return published;
    }
}
