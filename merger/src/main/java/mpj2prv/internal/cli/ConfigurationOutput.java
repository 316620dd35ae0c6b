package mpj2prv.internal.cli;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.cfg.evaluate.Evaluation;
import mpj2prv.internal.cfg.evaluate.FilledTable;
import mpj2prv.internal.cfg.evaluate.Tabulation;
import mpj2prv.internal.cfg.evaluate.WindowTimelines;
import mpj2prv.internal.cfg.language.Configuration;
import mpj2prv.internal.cfg.text.TableText;
import mpj2prv.internal.cfg.text.TimelineText;
import mpj2prv.internal.formats.output.Destination;
import mpj2prv.internal.formats.output.OutputKind;
import mpj2prv.internal.formats.output.WholeFile;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.Chain;
import org.apache.commons.lang3.StringUtils;

/** The file that paramedir writes for one configuration, or with {@code -m} the files. All ranks call {@link #write} together. */
final class ConfigurationOutput implements AutoCloseable {
    /** paramedir's flags that change a file. */
    static final class Style {
        boolean hasFilePerObject;
        boolean inTraceUnits;
        boolean hidesEmptyColumns;
        boolean onlySelectedPlane;
        int places = 2;
    }

    private interface Author {
        void write(OutputStream out) throws IOException;
    }

    final Configuration configuration;
    final Path name;

    private final Style style;
    private final List<Path> inputs;

    /** On rank 0: those that are written, but do not bear their names yet. */
    private final List<WholeFile> files = new ArrayList<>();

    /** As in paramedir, a table's name gets no ending, and a timeline's gets .csv unless it holds that. */
    ConfigurationOutput(Configuration configuration, String given, Style style, List<Path> inputs) {
        this.configuration = configuration;
        this.style = style;
        this.inputs = inputs;
        name = Path.of(configuration.table().isPresent() || given.contains(".csv") ? given : given + ".csv");
    }

    private Destination destination(Path file) {
        return new Destination(file, OutputKind.OF_CONFIGURATION, inputs);
    }

    void check() {
        WholeFile.checkWritable(destination(name));
    }

    void write(Evaluation evaluation, RankContext context) {
        try (WindowTimelines timelines = evaluation.timelines(configuration)) {
            if (configuration.table().isPresent()) {
                Tabulation.of(evaluation, timelines, configuration.table().get())
                        .ifPresent(table -> write(table, context.terminal()));
            } else {
                Chain[] texts = evaluation.collect(
                        timelines,
                        configuration.shown(),
                        new TimelineText(
                                evaluation, configuration.shown(), !style.hasFilePerObject, style.inTraceUnits));
                if (context.ranks().isRoot()) {
                    write(texts);
                }
            }
        }
    }

    private void write(FilledTable table, Terminal terminal) {
        try (table) {
            stage(name, out -> {
                Writer text = new OutputStreamWriter(out, ByteText.CHARSET);
                new TableText(table, style.places, text)
                        .write(style.hidesEmptyColumns || table.table.hidesEmptyColumns, style.onlySelectedPlane);
                text.flush();
            });
            table.note.ifPresent(note -> terminal.say(configuration.file() + ": " + note));
        }
    }

    private void write(Chain[] texts) {
        if (!style.hasFilePerObject) {
            stage(name, out -> {
                for (Chain text : texts) {
                    TimelineText.copy(text, out);
                }
            });
        }
        for (int object = 0; style.hasFilePerObject && object < texts.length; object++) {
            Chain text = texts[object];
            stage(
                    Path.of(name + "_" + StringUtils.leftPad(String.valueOf(object + 1), 5, '0')),
                    out -> TimelineText.copy(text, out));
        }
    }

    private void stage(Path file, Author author) {
        WholeFile staged = new WholeFile(destination(file));
        files.add(staged);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(staged.partial()))) {
            author.write(out);
        } catch (IOException e) {
            throw Failure.writing(file, e);
        } catch (UncheckedIOException e) {
            throw Failure.writing(file, e.getCause());
        }
    }

    void publish(Terminal terminal) {
        for (WholeFile file : files) {
            file.publish();
            terminal.out().println(file.name() + " file written.");
        }
    }

    @Override
    public void close() {
        files.forEach(WholeFile::close);
    }
}
