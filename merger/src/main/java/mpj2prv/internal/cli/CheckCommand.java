package mpj2prv.internal.cli;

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
import mpj2prv.internal.verify.TraceCheck;
import mpj2prv.internal.verify.Verdict;

final class CheckCommand implements Command {
    private final Inputs inputs;
    private boolean strict;

    CheckCommand(Invocation invocation) {
        inputs = new Inputs(invocation);
    }

    @Override
    public String usage() {
        return "check TRACE|RUN_FOLDER... [options]";
    }

    @Override
    public String summary() {
        return "Tells whether a trace is well formed, sorted, and consistent with its header.";
    }

    @Override
    public List<Option> options() {
        return inputs.options(
                List.of(Option.flag(
                        "-strict", "count warnings, such as unsorted lines, as faults", () -> strict = true)),
                List.of());
    }

    @Override
    public void operand(String word) {
        inputs.options.input.addOperand(word);
    }

    @Override
    public int run(Terminal terminal) {
        if (inputs.isEmpty()) {
            throw Failure.usage("no trace given: mpj2prv " + usage());
        }
        List<InputOptions> all = inputs.each();
        inputs.onRanks((context, ending) -> {
            boolean passed = true;
            for (InputOptions input : all) {
                TraceInput source = inputs.open(input, Purpose.VERIFY, context);
                TraceRecords trace = inputs.recordsOf(source, context);
                Optional<Verdict> verdict = TraceCheck.of(trace, input.name(), strict, context.ranks());
                inputs.close(source, trace, context);
                context.progress().clear();
                verdict.ifPresent(found -> terminal.out().print(found.text()));
                passed &= verdict.map(Verdict::passed).orElse(true);
            }
            if (!passed) {
                throw Failure.silent(Failure.FAILED);
            }
        });
        return 0;
    }
}
