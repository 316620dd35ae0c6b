package mpj2prv.internal.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.engine.Conversion;
import mpj2prv.internal.formats.output.OutputName;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.cluster.Launch;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.os.Folders;

final class MergeCommand extends Command {

    MergeCommand() {
        super(
                """
                -f TRACE.mpits [-o OUT.prv[.gz]] [options]
                       mpj2prv RUN_FOLDER [-o OUT.prv[.gz]] [options]
                       mpj2prv TRACE.prv[.gz] -o OUT.prv[.gz] [options]
                       mpj2prv RUN_FOLDER|TRACE.prv[.gz] -o OUT.parquet|OUT.pftrace[.gz] [options]
                       mpj2prv inspect|check|diff|report|compare|view|paramedir ... (each takes -h)
                       mpj2prv -version""",
                "Merges the files of an Extrae run into a Paraver trace; or cuts, filters, repairs, sorts, compresses or exports one.");
    }

    @Override
    List<Option> options() {
        return options.options();
    }

    @Override
    void run(Invocation invocation) {
        options.validate();
        Optional<Path> trace = options.input.trace(TraceFile::isNamed);
        trace.ifPresent(options::refuseForTrace);
        if (trace.isPresent() && options.output.isEmpty()) {
            throw Failure.usage(trace.get() + " is merged already; name the new trace with -o");
        }
        Path folder = Folders.of(Path.of(options.output.orElse("trace")));
        if (!options.dump) {
            // A wrong name is refused before any rank starts.
            options.output.ifPresent(OutputName::of);
        }
        Launch.run(
                options.resources,
                folder,
                invocation,
                (context, ending) -> Conversion.run(options, trace, context, ending));
    }
}
