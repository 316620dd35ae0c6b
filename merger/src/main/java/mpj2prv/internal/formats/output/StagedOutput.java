package mpj2prv.internal.formats.output;

import java.nio.file.Path;
import java.util.function.Supplier;
import mpj2prv.internal.runtime.base.Ending;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.runtime.job.RankContext;

/** What every rank knows of a result, from the first check that it can be written until it bears its name. */
public final class StagedOutput {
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

    /** {@code naming} is asked on rank 0 only. All ranks call this together. */
    public static StagedOutput open(
            RankContext context, Ending ending, Supplier<OutputName> naming, boolean overwrite) {
        StagedOutput output = new StagedOutput(context, ending);
        Unpacker in = context.ranks().broadcast(out -> {
            OutputName chosen = naming.get();
            output.staging = new Staging(chosen, overwrite);
            ending.begin(output.staging::create, output.staging::discard);
            out.putString(chosen.base())
                    .putString(chosen.format().name())
                    .putString(output.staging.trace().toString());
        });
        output.name = new OutputName(in.getString(), Format.valueOf(in.getString()));
        output.path = Path.of(in.getString());
        if (!context.ranks().isRoot()) {
            ending.begin(() -> {}, () -> Staging.discard(output.name, output.path));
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
        published
                .stranded()
                .ifPresent(twin -> context.terminal()
                        .say("warning: the .pcf and .row of " + twin + " were replaced, and may no longer fit it"));
        return published;
    }
}
