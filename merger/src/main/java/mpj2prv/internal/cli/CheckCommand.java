package mpj2prv.internal.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Terminal;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.verify.TraceCheck;
import mpj2prv.internal.verify.Verdict;

final class CheckCommand implements Command {
    private final List<Path> traces = new ArrayList<>();
    private final Resources resources = new Resources();
    private boolean strict;

    @Override
    public String usage() {
        return "check TRACE... [options]";
    }

    @Override
    public String summary() {
        return "Tells whether a .prv or .prv.gz is well formed, sorted, and consistent with its header.";
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>();
        options.add(Option.flag("-strict", "count warnings, such as unsorted lines, as faults", () -> strict = true));
        options.addAll(resources.options());
        return options;
    }

    @Override
    public void operand(String word) {
        traces.add(Path.of(word));
    }

    @Override
    public int run(Terminal terminal) {
        if (traces.isEmpty()) {
            throw Failure.usage("no trace given: mpj2prv " + usage());
        }
        boolean passed = true;
        for (Path trace : traces) {
            Verdict verdict = TraceCheck.of(
                    TraceFile.open(trace, Models.roles()),
                    resources.budget(terminal, 1, 1).threads(),
                    strict);
            terminal.out().print(verdict.text());
            passed &= verdict.passed();
        }
        return passed ? 0 : Failure.FAILED;
    }
}
