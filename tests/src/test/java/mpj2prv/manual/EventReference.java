package mpj2prv.manual;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Collectors;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.trace.State;

/** Writes {@code docs/events.md} from the models' tables. */
final class EventReference {
    private EventReference() {}

    static String text() {
        StringBuilder text = new StringBuilder("""
                # Event reference

                What becomes of each record type. `MPJ2PRV_UPDATE_DOCS=1 tests/run -Dtest=ManualTest` writes this page from
                the merger's tables. Counter readings on a record are written beside its events.
                """);
        for (Model model : Models.catalog().models()) {
            text.append("\n## ").append(model.name()).append("\n\n| Rule | What it does |\n| --- | --- |\n");
            model.rows().stream()
                    .map(row -> line(row.rule().name(), row.rule().meaning()))
                    .distinct()
                    .forEach(text::append);
            text.append(
                    "\n| Record | Rule | State | Event | Label | Releases |\n| --- | --- | --- | --- | --- | --- |\n");
            model.rows().stream()
                    .sorted(Comparator.comparingInt(EventEntry::input))
                    .map(EventReference::line)
                    .forEach(text::append);
            model.rows().stream()
                    .map(EventEntry::codes)
                    .filter(Objects::nonNull)
                    .distinct()
                    .forEach(codes -> {
                        text.append("\nCodes of ")
                                .append(codes.type().number())
                                .append(":\n\n| Code | State | Label |\n| --- | --- | --- |\n");
                        codes.all()
                                .forEach(code -> text.append(line(code.number(), state(code.state()), code.label())));
                    });
        }
        return text.toString();
    }

    private static String line(EventEntry row) {
        return line(
                row.input() + (row.lastInput() == row.input() ? "" : " to " + row.lastInput()),
                row.rule().name(),
                state(row.state()),
                row.output() == null ? "" : row.type() + (row.code() == 0 ? "" : ":" + row.code()),
                row.code() != 0 || row.output() == null
                        ? row.label()
                        : row.output().title(),
                row.releases() == Releases.ALL ? "" : Releases.describe(row.releases()));
    }

    private static String state(State state) {
        return state == null ? "" : state.label();
    }

    private static String line(Object... cells) {
        return Arrays.stream(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
