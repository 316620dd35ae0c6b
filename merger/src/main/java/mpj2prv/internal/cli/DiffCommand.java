package mpj2prv.internal.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import mpj2prv.internal.merge.edit.Clocks;
import mpj2prv.internal.merge.edit.EditedTrace;
import mpj2prv.internal.merge.edit.Span;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Terminal;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.MergedTrace;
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
            MergedTrace a = inputs.open(both.get(0), UnaryOperator.identity(), context);
            MergedTrace b = inputs.open(both.get(1), UnaryOperator.identity(), context);
            Span ofA = inputs.span(a, both.get(0), context);
            Span ofB = inputs.span(b, both.get(1), context);
            Optional<Verdict> verdict = TraceDiff.of(narrow(a, ofA), narrow(b, ofB), sources, ofA.from(), context);
            inputs.close(a, context);
            inputs.close(b, context);
            context.progress().clear();
            verdict.ifPresent(found -> terminal.out().print(found.text()));
            if (!verdict.map(Verdict::passed).orElse(true)) {
                throw Failure.silent(Failure.FAILED);
            }
        });
        return 0;
    }

    private MergedTrace narrow(MergedTrace trace, Span span) {
        CutOptions cut = inputs.options.cut;
        return span.equals(Span.ALL) && cut.tasks.isEmpty()
                ? trace
                : new EditedTrace(trace, cut, span, Clocks.UNCHANGED);
    }
}
