package mpj2prv.internal.cli;

import java.util.List;
import mpj2prv.internal.analysis.report.Contents;
import mpj2prv.internal.engine.Purpose;
import mpj2prv.internal.engine.TraceInput;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.merge.Inspection;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.trace.TraceRecords;

final class InspectCommand implements Command {
    private final Inputs inputs;
    private boolean json;

    InspectCommand(Invocation invocation) {
        inputs = new Inputs(invocation);
    }

    @Override
    public String usage() {
        return "inspect RUN_FOLDER|-f TRACE.mpits|TRACE [options]";
    }

    @Override
    public String summary() {
        return "Tells what a run holds, what is wrong with it and what its merge needs; or what a trace holds. Writes nothing.";
    }

    @Override
    public List<Option> options() {
        return inputs.options(List.of(Option.flag("-json", "write JSON", () -> json = true)), List.of());
    }

    @Override
    public void operand(String word) {
        inputs.options.input.addOperand(word);
    }

    @Override
    public int run(Terminal terminal) {
        MergeOptions options = inputs.options;
        options.validate();
        options.input.salvage = true;
        boolean isTrace = options.input.trace(TraceFile::isNamed).isPresent();
        inputs.onRanks((context, ending) -> {
            if (isTrace) {
                TraceInput source = inputs.open(options.input, Purpose.ANALYSE, context);
                TraceRecords trace = inputs.recordsOf(source, context);
                Contents.of(trace, context.ranks())
                        .ifPresent(found -> terminal.out().print(json ? Json.of(found::write) : found.text()));
                inputs.close(source, trace, context);
            } else {
                Inspection.run(options, context, json);
            }
        });
        return 0;
    }
}
