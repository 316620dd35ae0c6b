package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.runtime.diagnostics.Terminal;

/** Aligned columns of text: the first to the left, the others to the right. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final Map<Integer, TimelineLink> links = new HashMap<>();

    TextTable row(String... cells) {
        return row(List.of(cells));
    }

    TextTable row(List<String> cells) {
        rows.add(cells.stream().map(Terminal::printable).toList());
        return this;
    }

    /** Links the row that was added last to a place in the timeline. */
    TextTable linkedTo(TimelineLink link) {
        links.put(rows.size() - 1, link);
        return this;
    }

    public List<List<String>> rows() {
        return rows;
    }

    public Optional<TimelineLink> linkOf(int row) {
        return Optional.ofNullable(links.get(row));
    }

    @Override
    public String toString() {
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.size(); column++) {
                String padding = " ".repeat(widths[column] - row.get(column).length());
                line.append(column == 0 ? row.get(column) + padding : "  " + padding + row.get(column));
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
