package mpj2prv.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.formats.output.Destination;
import mpj2prv.internal.formats.output.OutputKind;
import mpj2prv.internal.formats.output.WholeFile;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.text.Json;

/** The destination of {@code -stats}. Unlike the others it may be a device or a pipe, such as {@code /dev/stdout}. */
public final class StatisticsFile {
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

    /** The result is published by now, so a failure here is only worth a warning. */
    void write(List<RankStatistics> ranks, Json.Fields more, Terminal terminal) {
        String json = Json.of(
                Json.with("ranks", ranks.stream().map(RankStatistics::json)).withAll(more));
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

    /** For a command that writes no trace. It starts the measuring if the options ask for it, and returns what to call at the end. All ranks call both together. */
    public static Runnable begin(MergeOptions options, List<Path> needed, RankContext context) {
        if (options.statistics.isEmpty()) {
            return () -> {};
        }
        context.stages().measureWork();
        Optional<StatisticsFile> file = options.statistics
                .filter(unused -> context.ranks().isRoot())
                .map(name -> new StatisticsFile(name, needed));
        return () -> {
            List<RankStatistics> ranks = RankStatistics.collect(context, 0);
            file.ifPresent(own -> own.write(ranks, new Json.Fields(), context.terminal()));
        };
    }
}
