package mpj2prv.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import mpj2prv.internal.formats.output.Destination;
import mpj2prv.internal.formats.output.OutputKind;
import mpj2prv.internal.formats.output.WholeFile;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;

/** The destination of {@code -stats}. Unlike the others it may be a device or a pipe, such as {@code /dev/stdout}. */
final class StatisticsFile {
    private final Destination destination;

    /** Fails now, before the work, if the file could not be written. {@code needed} are the command's other files. */
    StatisticsFile(Path name, List<Path> needed) {
        destination = new Destination(name, OutputKind.STATISTICS, needed);
        if (!destination.isStream()) {
            WholeFile.checkWritable(destination);
            return;
        }
        destination.checkIsNoInput();
        if (!Files.isWritable(name)) {
            throw Failure.in(name, "cannot write it", "check its permissions");
        }
    }

    /** The trace is published by now, so a failure here is only worth a warning. */
    void write(String json, Terminal terminal) {
        try {
            if (destination.isStream()) {
                // A descriptor may lead to a log, which must not be emptied.
                Files.writeString(destination.name(), json, StandardOpenOption.APPEND);
            } else {
                WholeFile.write(destination, json.getBytes(UTF_8));
            }
        } catch (IOException e) {
            terminal.say("warning: " + Failure.writing(destination.name(), e).getMessage());
        } catch (Failure failure) {
            terminal.say("warning: " + failure.getMessage());
        }
    }
}
