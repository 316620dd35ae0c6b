package mpj2prv.internal.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mpj2prv.internal.analysis.report.Question;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.formats.output.Destination;
import mpj2prv.internal.formats.output.OutputKind;
import mpj2prv.internal.formats.output.WholeFile;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.timeline.figure.Drawing;
import mpj2prv.internal.timeline.figure.PngSurface;
import mpj2prv.internal.timeline.figure.ReportFigure;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The files of {@code report -figure}. All are drawn before any is written. */
final class FigureOutput {
    private final Map<Path, ReportFigure> wanted = new LinkedHashMap<>();

    /** Takes the option's value, and adds what its figure needs to the question's extras. */
    void add(String text, Set<Question.Extra> extras) {
        ReportFigure figure = ReportFigure.named(StringUtils.substringBefore(text, '='));
        Path file = Path.of(StringUtils.substringAfter(text, '='));
        if (!Strings.CI.endsWithAny(file.toString(), ".svg", ".png")) {
            throw new IllegalArgumentException("expected a file that ends in .svg or .png, as in account=lost.svg");
        }
        if (wanted.keySet().stream()
                .anyMatch(other -> other.toAbsolutePath()
                        .normalize()
                        .equals(file.toAbsolutePath().normalize()))) {
            throw new IllegalArgumentException("another figure has that file");
        }
        wanted.put(file, figure);
        extras.addAll(figure.needs());
    }

    void validate(int inputs) {
        wanted.values().forEach(figure -> {
            if (!figure.takes(inputs)) {
                throw Failure.usage("-figure " + figure.word() + " needs "
                        + (inputs == 1 ? "several runs or traces" : "a single run or trace"));
            }
        });
    }

    private static boolean isPng(Path file) {
        return Strings.CI.endsWith(file.toString(), ".png");
    }

    static Destination destination(Path file, List<Path> inputs) {
        return new Destination(file, isPng(file) ? OutputKind.PNG : OutputKind.SVG, inputs);
    }

    /** Fails now, before the work, if that figure could not be written. */
    private static void check(Path file, List<Path> inputs) {
        WholeFile.checkWritable(destination(file, inputs));
        if (isPng(file)) {
            PngSurface.checkFonts(file);
        }
    }

    void check(List<Path> inputs) {
        wanted.keySet().forEach(file -> check(file, inputs));
    }

    static byte[] bytesOf(Drawing drawing, Path file) {
        return isPng(file) ? drawing.png() : drawing.svg();
    }

    Map<Destination, byte[]> draw(List<Report> reports, boolean isWeak, List<Path> inputs) {
        Map<Destination, byte[]> files = new LinkedHashMap<>();
        wanted.forEach(
                (file, figure) -> files.put(destination(file, inputs), bytesOf(figure.of(reports, isWeak), file)));
        return files;
    }
}
