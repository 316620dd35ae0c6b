package mpj2prv.internal.cfg.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpj2prv.internal.cfg.evaluate.Decimals;
import mpj2prv.internal.cfg.evaluate.FilledTable;
import mpj2prv.internal.cfg.language.CfgTable;
import mpj2prv.internal.runtime.store.Tuples;

/** A table as paramedir writes it. Every field is followed by a tab. Each plane has its headings, its lines, and six lines of totals. */
public final class TableText {
    private final FilledTable table;
    private final int places;
    private final Writer out;
    private final boolean isVertical;
    private final StringBuilder line = new StringBuilder();

    /** The next cell: its plane, its line, its field, and its value. */
    private long[] cell;

    public TableText(FilledTable table, int places, Writer out) {
        this.table = table;
        this.places = places;
        this.out = out;
        isVertical = table.table.isVertical;
    }

    public void write(boolean hidesEmpty, boolean onlySelectedPlane) {
        List<Integer> planes = table.filledPlanes().stream()
                .filter(plane -> !onlySelectedPlane || plane == table.selectedPlane)
                .toList();
        // Cells come plane by plane, so only one plane's order of columns is held.
        int[] known = {-1};
        int[] placeOfColumn = new int[table.columns.count()];
        table.readInOrder(
                it -> {
                    if (known[0] != it.plane()) {
                        known[0] = it.plane();
                        Arrays.fill(placeOfColumn, -1);
                        int[] shown = table.shownColumns(it.plane(), hidesEmpty);
                        for (int place = 0; place < shown.length && planes.contains(it.plane()); place++) {
                            placeOfColumn[shown[place]] = place;
                        }
                    }
                    return isVertical
                            ? new long[] {it.plane(), placeOfColumn[it.column()], it.row()}
                            : new long[] {it.plane(), it.row(), placeOfColumn[it.column()]};
                },
                cells -> {
                    cell = cells.next();
                    planes.forEach(plane -> writePlane(plane, table.shownColumns(plane, hidesEmpty), cells));
                });
    }

    private void writePlane(int plane, int[] columns, Tuples cells) {
        FilledTable.Axis shown = new FilledTable.Axis(
                columns.length, place -> table.columns.labels().apply(columns[place]));
        FilledTable.Axis lines = isVertical ? shown : table.rows;
        FilledTable.Axis fields = isVertical ? table.rows : shown;
        if (table.planes.count() > 1) {
            line.append(table.planes.labels().apply(plane));
            endLine();
        }
        line.append('\t');
        IntStream.range(0, fields.count())
                .forEach(field -> line.append(fields.labels().apply(field)).append('\t'));
        endLine();
        for (int number = 0; number < lines.count(); number++) {
            line.append(lines.labels().apply(number)).append('\t');
            for (int field = 0; field < fields.count(); field++) {
                boolean isFilled = cell != null && cell[0] == plane && cell[1] == number && cell[2] == field;
                Decimals.append(line, isFilled ? Double.longBitsToDouble(cell[3]) : 0, places)
                        .append('\t');
                cell = isFilled ? cells.next() : cell;
            }
            endLine();
        }
        endLine();
        for (CfgTable.Total total : CfgTable.Total.values()) {
            line.append(total.label).append('\t');
            for (int field = 0; field < fields.count(); field++) {
                Decimals.append(
                                line,
                                (isVertical ? table.ofRow(plane, field) : table.ofColumn(plane, columns[field]))
                                        .get(total),
                                places)
                        .append('\t');
            }
            endLine();
        }
        endLine();
    }

    private void endLine() {
        try {
            out.append(line.append('\n'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        line.setLength(0);
    }
}
