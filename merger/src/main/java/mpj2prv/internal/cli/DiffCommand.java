package mpj2prv.internal.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Terminal;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.verify.Sources;
import mpj2prv.internal.verify.TraceDiff;
import mpj2prv.internal.verify.Verdict;

final class DiffCommand implements Command {
    private final List<Path> traces = new ArrayList<>();
    private final Resources resources = new Resources();
    private Optional<Path> sourceFolder = Optional.empty();

    @Override
    public String usage() {
        return "diff A B [options]";
    }

    @Override
    public String summary() {
        return "Tells whether two traces mean the same, and where they first differ.";
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>();
        options.add(Option.valued(
                "-sources",
                "FOLDER",
                "compare only the functions and lines of the source files there",
                text -> sourceFolder = Optional.of(Path.of(text))));
        options.addAll(resources.options());
        return options;
    }

    @Override
    public void operand(String word) {
        traces.add(Path.of(word));
    }

    @Override
    public int run(Terminal terminal) {
        if (traces.size() != 2) {
            throw Failure.usage("two traces are needed: mpj2prv " + usage());
        }
        Verdict verdict = TraceDiff.of(
                TraceFile.openUndecoded(traces.get(0), Models.roles()),
                TraceFile.openUndecoded(traces.get(1), Models.roles()),
                sourceFolder.map(Sources::new),
                resources.budget(terminal, 1, 1),
                Resources.spillFolder(terminal));
        terminal.out().print(verdict.text());
        return verdict.passed() ? 0 : Failure.FAILED;
    }
}
