package mpj2prv.internal.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import mpj2prv.internal.formats.output.Staging;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.merge.plan.Inventory;
import mpj2prv.internal.merge.plan.Part;
import mpj2prv.internal.merge.plan.ThreadFiles;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.os.Folders;

/** {@code -no-keep-mpits}: deletes a run's files, if the trace holds all that they did. */
public final class InputRemoval {
    private InputRemoval() {}

    /** Why the inputs must stay, if they must. */
    public static Optional<String> objection(
            MergeOptions options, Inventory inventory, Tally tally, Staging.Published published) {
        if (options.input.salvage || tally.hasLoss()) {
            return Optional.of("the run is salvaged or incomplete");
        }
        if (options.cut.isPartial()) {
            return Optional.of("the trace holds only part of the run");
        }
        for (Anomaly anomaly : tally.seen()) {
            if (anomaly.keepsInputs()) {
                return Optional.of("a second try may need them: see " + anomaly.label());
            }
        }
        if (published.contested()) {
            return Optional.of("another merge to " + published.trace() + " is running, and may replace this trace");
        }
        for (ThreadFiles thread : inventory.threads()) {
            if (!thread.removable()) {
                return Optional.of(thread.path(Part.RECORDS) + " belongs to the run that the list was copied from");
            }
        }
        return Optional.empty();
    }

    /** The trace is whole by now, so a file that will not go is only worth a warning. */
    public static void remove(Inventory inventory, Terminal terminal) {
        List<Path> files = new ArrayList<>();
        Set<Path> folders = new TreeSet<>();
        for (ThreadFiles thread : inventory.threads()) {
            files.addAll(thread.paths());
            folders.add(Folders.of(thread.path(Part.RECORDS)));
        }
        for (String file : inventory.runFiles()) {
            files.add(Path.of(file));
        }
        try {
            for (Path file : files) {
                Files.deleteIfExists(file);
            }
            for (Path folder : folders) {
                if (String.valueOf(folder.getFileName()).startsWith("set-")
                        && Folders.names(folder).isEmpty()) {
                    Files.delete(folder);
                }
            }
        } catch (IOException e) {
            terminal.say("warning: not all inputs could be deleted: " + e.getMessage() + ": " + Failure.reason(e));
        }
    }
}
