package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mpj2prv.internal.analysis.activity.Lead;
import mpj2prv.internal.runtime.base.Terminal;

/** Aligned columns of text: the first to the left, the others to the right. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final Map<Integer, Lead> leads = new HashMap<>();

    TextTable row(String... cells) {
        return row(List.of(cells));
    }

    TextTable row(List<String> cells) {
        rows.add(cells.stream().map(Terminal::printable).toList());
        return this;
    }

    /** Of the row that was added last. */
    TextTable leadingTo(Lead lead) {
        leads.put(rows.size() - 1, lead);
        return this;
    }

    public List<List<String>> rows() {
        return rows;
    }

    public Optional<Lead> leadOf(int row) {
        return Optional.ofNullable(leads.get(row));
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
