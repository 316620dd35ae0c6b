package mpj2prv.internal.cfg.evaluate;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mpj2prv.internal.cfg.language.CfgTable;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.Tuples;

/** A table's cells on rank 0, with its totals. The cells stay in the store. */
public final class FilledTable implements AutoCloseable {
    /** Labels are made when they are asked for, since most planes and columns may be empty. */
    public record Axis(int count, IntFunction<String> labels) {}

    /** A cell that is not empty, with its longest piece. */
    public record Cell(int plane, int row, int column, double value, long begin, long end) {}

    public final CfgTable table;
    public final Axis rows;
    public final Axis columns;
    public final Axis planes;

    /** The first that has a cell, if the one that the configuration names has none. */
    public final int selectedPlane;

    /** On the time that is in no cell. */
    public final Optional<String> note;

    private final RankContext context;
    private final int[] objects;

    /** By plane, row and column. */
    private final Series cells;

    /** By plane, and then by column and by row. Only the planes that have a cell are here. */
    private final SortedMap<Integer, Int2ObjectMap<Totals>> ofColumns = new TreeMap<>();

    private final Map<Integer, Int2ObjectMap<Totals>> ofRows = new HashMap<>();

    FilledTable(
            CfgTable table,
            RankContext context,
            Series unsorted,
            int[] objects,
            Axis rows,
            Axis columns,
            Axis planes,
            int selectedPlane,
            Optional<String> note) {
        this.table = table;
        this.context = context;
        this.objects = objects;
        this.rows = rows;
        this.columns = columns;
        this.planes = planes;

        this.note = note;
        cells = new Series(context.store(), BlockStore.Lifetime.BRIEF, Tabulation.WIDTH, 1 << 14);
        unsorted.sorted(Tabulation.COLUMN + 1, Evaluation.sortBytes(context)).forEach(tuple -> {
            Cell cell = cellOf(tuple);
            cells.add(tuple);
            add(ofColumns, cell.plane, cell.column, cell.value);
            if (table.isVertical) {
                add(ofRows, cell.plane, cell.row, cell.value);
            }
        });
        unsorted.release();
        this.selectedPlane =
                ofColumns.containsKey(selectedPlane) || ofColumns.isEmpty() ? selectedPlane : ofColumns.firstKey();
    }

    private static void add(Map<Integer, Int2ObjectMap<Totals>> totals, int plane, int index, double value) {
        totals.computeIfAbsent(plane, unused -> new Int2ObjectOpenHashMap<>())
                .computeIfAbsent(index, (IntFunction<Totals>) unused -> new Totals())
                .add(value);
    }

    private static Cell cellOf(long[] tuple) {
        return new Cell(
                (int) tuple[Tabulation.PLANE],
                (int) tuple[Tabulation.ROW],
                (int) tuple[Tabulation.COLUMN],
                StoredTimeline.unpacked(tuple[Tabulation.VALUE]),
                tuple[Tabulation.BEGIN],
                tuple[Tabulation.END]);
    }

    /** Empty in a table of one plane. */
    public String planeLabel(int plane) {
        return planes.count > 1 ? planes.labels.apply(plane) : "";
    }

    public int objectOf(int row) {
        return objects[row];
    }

    /** Those that have a cell, in order. */
    public List<Integer> filledPlanes() {
        return List.copyOf(ofColumns.keySet());
    }

    private static Totals totalsOf(Map<Integer, Int2ObjectMap<Totals>> totals, int plane, int index) {
        return Optional.ofNullable(totals.get(plane)).map(all -> all.get(index)).orElseGet(Totals::new);
    }

    public Totals ofColumn(int plane, int column) {
        return totalsOf(ofColumns, plane, column);
    }

    /** Only of a vertical table. */
    public Totals ofRow(int plane, int row) {
        return totalsOf(ofRows, plane, row);
    }

    /** The columns of a plane in the order in which they are shown. The selected plane's totals sort them in all planes. */
    public int[] shownColumns(int plane, boolean hidesEmpty) {
        Comparator<Integer> rising = Comparator.comparingDouble((Integer column) -> {
                    double total = ofColumn(selectedPlane, column).get(table.sortedBy);
                    return Double.isNaN(total) ? 0 : total;
                })
                .thenComparing(Comparator.naturalOrder());
        return IntStream.range(0, columns.count)
                .filter(column -> !hidesEmpty || ofColumn(plane, column).get(CfgTable.Total.TOTAL) != 0)
                .boxed()
                .sorted(!table.isSorted ? Comparator.naturalOrder() : table.isReversed ? rising : rising.reversed())
                .mapToInt(column -> column)
                .toArray();
    }

    /** By plane, row and column. */
    public void forEachCell(Consumer<Cell> visitor) {
        cells.unsorted().forEach(tuple -> visitor.accept(cellOf(tuple)));
    }

    /** Hands a reader the cells, sorted by the three numbers that {@code place} gives each. It gets those and the value. A cell with a negative number is left out. */
    public void readInOrder(Function<Cell, long[]> place, Consumer<Tuples> reader) {
        TupleSorter sorter = new TupleSorter(context.store(), 4, 3, Evaluation.sortBytes(context));
        forEachCell(cell -> {
            long[] tuple = Arrays.copyOf(place.apply(cell), 4);
            tuple[3] = Double.doubleToRawLongBits(cell.value);
            if ((tuple[0] | tuple[1] | tuple[2]) >= 0) {
                sorter.add(tuple);
            }
        });
        reader.accept(sorter.sorted());
        sorter.release();
    }

    @Override
    public void close() {
        cells.release();
    }
}
