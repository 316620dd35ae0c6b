package mpj2prv.internal.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.engine.Purpose;
import mpj2prv.internal.engine.TraceInput;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.trace.TraceRecords;
import mpj2prv.internal.verify.Sources;
import mpj2prv.internal.verify.TraceDiff;
import mpj2prv.internal.verify.Verdict;

final class DiffCommand extends Command {

    private Optional<Path> sourceFolder = Optional.empty();

    DiffCommand() {
        super("diff A B [options]", "Tells whether two traces or runs mean the same, and where they first differ.");
    }

    @Override
    List<Option> options() {
        Option sources = Option.valued(
                "-sources",
                "FOLDER",
                "compare only the functions and lines of the source files there",
                text -> sourceFolder = Optional.of(Path.of(text)));
        return withShared(List.of(sources), withRepair(options.cut.options()));
    }

    @Override
    void run(Invocation invocation) {
        List<InputOptions> both = twoInputs("two traces are needed");
        onRanks(invocation, (context, ending) -> {
            Inputs inputs = new Inputs(options, context);
            Optional<Sources> sources = sourceFolder.map(Sources::new);
            TraceInput first = inputs.open(both.get(0), Purpose.VERIFY);
            TraceRecords a = inputs.recordsOf(first);
            TraceInput second = inputs.open(both.get(1), Purpose.VERIFY);
            TraceRecords b = inputs.recordsOf(second);
            Optional<Verdict> verdict = TraceDiff.of(a, b, sources, first.span().from(), context);
            inputs.close(first, a);
            inputs.close(second, b);
            if (!print(verdict, context)) {
                throw Failure.silent(Failure.FAILED);
            }
        });
    }
}
