package mpj2prv.internal.cli;

import java.util.List;
import mpj2prv.internal.base.Terminal;
import mpj2prv.internal.cluster.Invocation;
import mpj2prv.internal.cluster.Launch;
import mpj2prv.internal.options.MergeOptions;
import mpj2prv.internal.options.Option;
import mpj2prv.internal.options.Resources;

final class MergeCommand implements Command {
    private final MergeOptions options = new MergeOptions(new Resources());
    private final Invocation invocation;

    MergeCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public String usage() {
        return """
                -f TRACE.mpits [-o OUT.prv[.gz]] [options]
                       mpj2prv RUN_FOLDER [-o OUT.prv[.gz]] [options]
                       mpj2prv inspect|check|diff|report|view ... (each takes -h)
                       mpj2prv -version""";
    }

    @Override
    public String summary() {
        return "Merges the files of an Extrae run into a Paraver trace.";
    }

    @Override
    public List<Option> options() {
        return options.options();
    }

    @Override
    public void operand(String word) {
        options.input.addOperand(word);
    }

    @Override
    public int run(Terminal terminal) {
        options.validate();
        Launch.merge(options, invocation);
        return 0;
    }
}
