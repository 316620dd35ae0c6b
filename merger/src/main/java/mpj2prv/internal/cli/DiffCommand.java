package mpj2prv.internal.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.engine.Purpose;
import mpj2prv.internal.engine.TraceInput;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.trace.TraceRecords;
import mpj2prv.internal.verify.Sources;
import mpj2prv.internal.verify.TraceDiff;
import mpj2prv.internal.verify.Verdict;

final class DiffCommand implements Command {
    private final Inputs inputs;
    private Optional<Path> sourceFolder = Optional.empty();

    DiffCommand(Invocation invocation) {
        inputs = new Inputs(invocation);
    }

    @Override
    public String usage() {
        return "diff A B [options]";
    }

    @Override
    public String summary() {
        return "Tells whether two traces or runs mean the same, and where they first differ.";
    }

    @Override
    public List<Option> options() {
        Option sources = Option.valued(
                "-sources",
                "FOLDER",
                "compare only the functions and lines of the source files there",
                text -> sourceFolder = Optional.of(Path.of(text)));
        return inputs.options(List.of(sources), inputs.narrowing());
    }

    @Override
    public void operand(String word) {
        inputs.options.input.addOperand(word);
    }

    @Override
    public int run(Terminal terminal) {
        List<InputOptions> both = inputs.two("two traces are needed: mpj2prv " + usage());
        inputs.onRanks((context, ending) -> {
            Optional<Sources> sources = sourceFolder.map(Sources::new);
            TraceInput first = inputs.open(both.get(0), Purpose.VERIFY, context);
            TraceRecords a = inputs.recordsOf(first, context);
            TraceInput second = inputs.open(both.get(1), Purpose.VERIFY, context);
            TraceRecords b = inputs.recordsOf(second, context);
            Optional<Verdict> verdict = TraceDiff.of(a, b, sources, first.span().from(), context);
            inputs.close(first, a, context);
            inputs.close(second, b, context);
            context.progress().clear();
            verdict.ifPresent(found -> terminal.out().print(found.text()));
            if (!verdict.map(Verdict::passed).orElse(true)) {
                throw Failure.silent(Failure.FAILED);
            }
        });
        return 0;
    }
}
