package mpj2prv.internal.cli;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.base.Terminal;
import mpj2prv.internal.merge.Inspection;
import mpj2prv.internal.options.MergeOptions;
import mpj2prv.internal.options.Option;
import mpj2prv.internal.options.Resources;

final class InspectCommand implements Command {
    private final MergeOptions options = new MergeOptions(new Resources());
    private boolean json;

    @Override
    public String usage() {
        return "inspect RUN_FOLDER|-f TRACE.mpits [options]";
    }

    @Override
    public String summary() {
        return "Tells what a run holds, what is wrong with it, and what its merge needs. Writes nothing.";
    }

    @Override
    public List<Option> options() {
        List<Option> all = new ArrayList<>(options.input.options());
        all.addAll(options.clockOptions());
        all.add(Option.flag("-json", "write JSON", () -> json = true));
        all.addAll(options.resources.options());
        return all;
    }

    @Override
    public void operand(String word) {
        options.input.addOperand(word);
    }

    @Override
    public int run(Terminal terminal) {
        options.validate();
        Inspection.run(options, terminal, json);
        return 0;
    }
}
