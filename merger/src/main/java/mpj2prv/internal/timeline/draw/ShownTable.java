package mpj2prv.internal.timeline.draw;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mpj2prv.internal.cfg.evaluate.Decimals;
import mpj2prv.internal.cfg.evaluate.FilledTable;
import mpj2prv.internal.cfg.language.CfgTable;
import mpj2prv.internal.cfg.language.CfgWindow;
import mpj2prv.internal.cfg.semantic.ObjectLevel;
import mpj2prv.internal.cfg.semantic.Statistic;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.trace.Header;
import org.apache.commons.lang3.StringUtils;

/**
 * A configuration's table, small enough for a heat map. Where it has too many rows or columns, the largest cell stands for its neighbours.
 *
 * @param planes the selected one first
 * @param notes on what it leaves out
 */
public record ShownTable(
        String statistic,
        String rowTitle,
        String columnTitle,
        List<String> rows,
        List<Plane> planes,
        List<String> notes) {
    private static final int MOST_LINES = 256;
    private static final int MOST_PLANES = 32;

    /** Its longest piece lies on that thread. */
    public record Cell(int row, int column, double value, int thread, long begin, long end) {}

    public record Plane(String label, List<String> columns, List<Cell> cells) {}

    /** {@code unit} is that of the columns' values, or empty. */
    public static ShownTable of(FilledTable filled, Header header, String unit) {
        CfgTable table = filled.table;
        CfgWindow control = table.columns.window;
        List<Integer> planes = filled.filledPlanes().stream()
                .sorted(Comparator.comparing(plane -> plane != filled.selectedPlane))
                .limit(MOST_PLANES)
                .toList();
        Map<Integer, Folding> byPlane = new HashMap<>();
        planes.forEach(plane -> byPlane.put(plane, new Folding(filled, plane)));
        filled.forEachCell(cell -> {
            if (byPlane.containsKey(cell.plane())) {
                byPlane.get(cell.plane())
                        .add(cell, control.level.firstWithin(header, filled.objectOf(cell.row()), ObjectLevel.THREAD));
            }
        });
        List<String> notes =
                new ArrayList<>(filled.note.map(note -> note + ".").stream().toList());
        if (filled.rows.count() > MOST_LINES
                || byPlane.values().stream().anyMatch(plane -> plane.shown.length > MOST_LINES)) {
            notes.add("Each cell is the largest of several neighbours; the CSV has all.");
        }
        if (planes.size() < filled.filledPlanes().size()) {
            notes.add("Only " + planes.size() + " of the "
                    + filled.filledPlanes().size() + " planes are shown; the CSV has all.");
        }
        boolean isTime = table.statistic == Statistic.TIME || table.statistic == Statistic.AVERAGE_BURST_TIME;
        return new ShownTable(
                table.statistic.word()
                        + (isTime
                                ? " (" + control.unit.symbol + ")"
                                : table.statistic.readsData() ? " of " + table.data.name : ""),
                StringUtils.capitalize(control.level.word()),
                table.statistic.isOfMessages() ? "Partner" : control.name + (unit.isEmpty() ? "" : " (" + unit + ")"),
                labels(filled.rows.count(), filled.rows.labels()),
                planes.stream().map(plane -> byPlane.get(plane).finish()).toList(),
                notes);
    }

    private static int perLine(int count) {
        return Math.max(1, (count + MOST_LINES - 1) / MOST_LINES);
    }

    private static List<String> labels(int count, IntFunction<String> labels) {
        return IntStream.iterate(0, first -> first < count, first -> first + perLine(count))
                .mapToObj(first -> Colouring.shorten(labels.apply(first)) + (perLine(count) > 1 ? " \u2026" : ""))
                .toList();
    }

    /** One plane in the making. */
    private static final class Folding {
        final FilledTable filled;
        final int plane;
        final int[] shown;
        final Int2IntOpenHashMap places = new Int2IntOpenHashMap();
        final SortedMap<Integer, Cell> cells = new TreeMap<>();

        Folding(FilledTable filled, int plane) {
            this.filled = filled;
            this.plane = plane;
            shown = filled.shownColumns(plane, filled.table.hidesEmptyColumns);
            for (int place = 0; place < shown.length; place++) {
                places.put(shown[place], place / perLine(shown.length));
            }
        }

        void add(FilledTable.Cell cell, int thread) {
            if (places.containsKey(cell.column()) && Double.isFinite(cell.value())) {
                Cell folded = new Cell(
                        cell.row() / perLine(filled.rows.count()),
                        places.get(cell.column()),
                        cell.value(),
                        thread,
                        cell.begin(),
                        cell.end());
                cells.merge(
                        folded.row * MOST_LINES + folded.column,
                        folded,
                        BinaryOperator.maxBy(Comparator.comparingDouble(Cell::value)));
            }
        }

        Plane finish() {
            return new Plane(
                    Colouring.shorten(filled.planeLabel(plane)),
                    labels(shown.length, place -> filled.columns.labels().apply(shown[place])),
                    List.copyOf(cells.values()));
        }
    }

    /** A value to four digits, or whole. */
    public static String wording(double value) {
        return Math.abs(value) >= 1000
                ? Decimals.grouped(value, 0)
                : new BigDecimal(value, new MathContext(4)).stripTrailingZeros().toPlainString();
    }

    /** As short as a cell needs it. */
    public static String briefly(double value) {
        return value > 0 && value < 0.005
                ? "<0.01"
                : Math.abs(value) >= 100 || value == Math.rint(value)
                        ? Decimals.grouped(value, 0)
                        : Decimals.grouped(value, 2);
    }

    public Json.Fields json() {
        return Json.with("statistic", statistic)
                .with("columnTitle", columnTitle)
                .with("rows", rows)
                .with("notes", notes)
                .with(
                        "planes",
                        planes.stream()
                                .map(plane -> Json.with("label", plane.label)
                                        .with("columns", plane.columns)
                                        .with(
                                                "cells",
                                                plane.cells.stream()
                                                        .map(cell -> List.of(
                                                                cell.row,
                                                                cell.column,
                                                                cell.value,
                                                                cell.thread,
                                                                cell.begin,
                                                                cell.end)))));
    }
}
