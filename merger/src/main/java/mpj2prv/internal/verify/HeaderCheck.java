package mpj2prv.internal.verify;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.RowNames;

/** Checks what stands outside the records: communicators, row names, and that the files are all there. */
final class HeaderCheck {
    private final TraceFile trace;
    private final Header header;
    private final FindingLog<Flaw> findings;
    private final LongSet ids = new LongOpenHashSet();

    HeaderCheck(TraceFile trace, FindingLog<Flaw> findings) {
        this.trace = trace;
        this.findings = findings;
        header = trace.header();
    }

    void run() {
        trace.fileHeader().oddities().forEach(oddity -> findings.add(Flaw.ODD_HEADER, () -> oddity));
        checkCommunicatorCount();
        checkCommunicators();
        trace.definitions().rowNames().levels().forEach(this::checkRows);
        for (Path file : List.of(trace.beside(".pcf"), trace.beside(".row"))) {
            if (!Files.exists(file)) {
                findings.add(Flaw.MISSING_FILE, file::toString);
            }
        }
    }

    private void checkCommunicatorCount() {
        int listed = trace.fileHeader().communicatorLines();
        if (listed != trace.fileHeader().announcedCommunicators()) {
            findings.add(
                    listed < trace.fileHeader().announcedCommunicators()
                            ? Flaw.MISSING_COMMUNICATORS
                            : Flaw.SURPLUS_COMMUNICATORS,
                    () -> "line 1: " + trace.fileHeader().announcedCommunicators() + " are announced and " + listed
                            + " follow");
        }
    }

    private void checkCommunicators() {
        // Every application lists the communicators of all, so members need only exist in the largest.
        int mostTasks = IntStream.range(0, header.applications())
                .map(header::tasksOf)
                .max()
                .orElseThrow();
        for (Header.Communicator communicator : header.communicators()) {
            define(communicator.line(), communicator.application(), communicator.id());
            communicator
                    .tasks()
                    .intStream()
                    .filter(task -> task < 1 || task > mostTasks)
                    .findFirst()
                    .ifPresent(task -> reject(communicator.line(), "there is no task " + task));
        }
        for (Header.Intercommunicator inter : header.intercommunicators()) {
            define(inter.line(), inter.application(), inter.id());
        }
    }

    private void define(long line, int application, int id) {
        if (application < 1 || application > header.applications()) {
            reject(line, "there is no application " + application);
        } else if (!ids.add(((long) application << Integer.SIZE) | id)) {
            reject(line, "communicator " + id + " is defined twice");
        }
    }

    private void reject(long line, String cause) {
        findings.add(Flaw.BAD_COMMUNICATOR, () -> "line " + line + ": " + cause);
    }

    private void checkRows(String name, RowNames.Level level) {
        int expected = switch (name) {
            case "CPU" -> header.cpus();
            case "NODE" -> header.nodes();
            case "APPL" -> header.applications();
            case "TASK" -> header.tasks();
            case "THREAD" -> header.threads();
            default -> level.announced();
        };
        // A header without nodes says nothing about the machine.
        if ((expected > 0 && level.announced() != expected) || level.names().size() != level.announced()) {
            findings.add(
                    level.names().size() == level.announced() && level.announced() < expected
                            ? Flaw.UNNAMED_ROWS
                            : Flaw.WRONG_ROWS,
                    () -> trace.beside(".row") + ": level " + name + " announces " + level.announced() + " and lists "
                            + level.names().size() + "; the header has " + expected);
        }
    }
}
