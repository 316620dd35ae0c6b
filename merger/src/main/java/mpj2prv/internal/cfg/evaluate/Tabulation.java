package mpj2prv.internal.cfg.evaluate;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mpj2prv.internal.cfg.language.CfgTable;
import mpj2prv.internal.cfg.language.CfgWindow;
import mpj2prv.internal.cfg.semantic.MessageFilter;
import mpj2prv.internal.cfg.semantic.MessageRecords;
import mpj2prv.internal.cfg.semantic.ObjectLevel;
import mpj2prv.internal.cfg.semantic.Statistic;
import mpj2prv.internal.cfg.semantic.Timeline;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.numbers.Sum;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.threads.PerWorker;
import mpj2prv.internal.runtime.threads.Workers;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.segments.Trace;

/** Fills a table's cells. Each row is made by one worker, and the cells that are not empty travel to rank 0. */
public final class Tabulation {
    // The columns of a cell. The last two give its longest piece.
    static final int PLANE = 0;
    static final int ROW = 1;
    static final int COLUMN = 2;
    static final int VALUE = 3;
    static final int BEGIN = 4;
    static final int END = 5;
    static final int WIDTH = 6;

    private static final class Cell {
        double sum;
        long pieces;
        long length;
        long begin;
        long end = -1;
    }

    private final Evaluation evaluation;
    private final WindowTimelines timelines;
    private final CfgTable table;
    private final Trace trace;
    private final Header header;
    private final CfgWindow control;

    // The time that is analysed.
    private final long from;
    private final long to;

    /** The object of each row. */
    private final int[] rows;

    private final Bins columns;
    private final Bins planes;

    private Tabulation(Evaluation evaluation, WindowTimelines timelines, CfgTable table) {
        this.evaluation = evaluation;
        this.timelines = timelines;
        this.table = table;
        trace = evaluation.trace;
        header = trace.definitions().header();
        control = table.columns.window;
        from = table.followsWindow ? Math.round(control.begin(header.endTime(), evaluation.nanosecondsPerTick)) : 0;
        to = table.followsWindow
                ? Math.round(control.end(header.endTime(), evaluation.nanosecondsPerTick))
                : header.endTime();
        rows = table.objects
                .map(named -> named.stream()
                        .filter(object -> object < control.level.count(header))
                        .toArray())
                .orElseGet(() -> control.selection.of(control.level, header));
        columns = table.statistic.isOfMessages()
                ? new Bins(0, rows.length - 1, 1, rows.length)
                : Bins.ofColumns(table, () -> rangeOf(control));
        planes = table.planes.window == null ? Bins.ONE : Bins.ofPlanes(table, () -> rangeOf(table.planes.window));
    }

    /** Returns the table on rank 0. All ranks call this together. */
    public static Optional<FilledTable> of(Evaluation evaluation, WindowTimelines timelines, CfgTable table) {
        if (table.planes.window != null
                && table.planes.window.level.isLocal() != table.columns.window.level.isLocal()) {
            throw table.fault(
                    "has rows of applications and planes of tasks or threads, which is not supported",
                    "give both windows one level");
        }
        return new Tabulation(evaluation, timelines, table).fill();
    }

    private void forEachRow(Workers.Job visitor) {
        Evaluation.forEachObject(trace, control.level, (worker, object) -> {
            int row = Arrays.binarySearch(rows, object);
            if (row >= 0) {
                visitor.run(worker, row);
            }
        });
    }

    private IntStream within(int row, ObjectLevel level) {
        return IntStream.range(
                control.level.firstWithin(header, rows[row], level),
                control.level.firstWithin(header, rows[row] + 1, level));
    }

    private Bins.Range rangeOf(CfgWindow window) {
        Bins.Range all = new Bins.Range();
        Ranks ranks = trace.context().ranks();
        forEachRow((worker, row) -> within(row, window.level).forEach(object -> {
            Bins.Range own = rangeOf(timelines.around(window, window.level, object));
            synchronized (all) {
                all.add(own);
            }
        }));
        ranks.sendToRoot(all, all::add);
        return ranks.share(() -> all);
    }

    /** As in Paraver, it is that of the whole trace, whatever time is analysed. */
    private Bins.Range rangeOf(Timeline timeline) {
        Bins.Range range = new Bins.Range();
        for (; ; timeline.next()) {
            range.add(timeline.value);
            if (timeline.end >= header.endTime()) {
                return range;
            }
        }
    }

    private Optional<FilledTable> fill() {
        RankContext context = trace.context();
        Ranks ranks = context.ranks();
        PerWorker<Row> byWorker = new PerWorker<>(context.workers(), Row::new);
        forEachRow((worker, row) -> byWorker.of(worker).make(row));
        Row all = new Row();
        byWorker.all().forEach(own -> {
            all.written.takeOver(own.written);
            all.outside.add(own.outside);
            all.outsideAtZero.add(own.outsideAtZero);
        });
        Evaluation.sendToRoot(ranks, new Chain[] {all.written.blocks()});
        ranks.sendToRoot(all.outside, all.outside::add);
        ranks.sendToRoot(all.outsideAtZero, all.outsideAtZero::add);
        if (!ranks.isRoot()) {
            return Optional.empty();
        }
        IntFunction<String> rowLabels = row -> control.level.label(trace.definitions(), rows[row]);
        ValueLabels ofColumns = evaluation.labelsOf(control, table.hasShortLabels);
        ValueLabels ofPlanes =
                evaluation.labelsOf(Objects.requireNonNullElse(table.planes.window, control), table.hasShortLabels);
        return Optional.of(new FilledTable(
                table,
                context,
                all.written,
                rows,
                new FilledTable.Axis(rows.length, rowLabels),
                new FilledTable.Axis(
                        columns.count(),
                        table.statistic.isOfMessages() ? rowLabels : column -> columns.label(column, ofColumns)),
                new FilledTable.Axis(planes.count(), plane -> planes.label(plane, ofPlanes)),
                Math.max(0, planes.of(table.selectedPlane)),
                noteOn(all.outside.value(), all.outsideAtZero.value())));
    }

    private Optional<String> noteOn(double outside, double atZero) {
        return Optional.of(Units.time(Math.round(outside)) + " of the rows' time ("
                        + Units.decimal(100 * outside / Math.max(1, (double) (to - from) * rows.length), 1)
                        + "%) has values outside the table's range, and is in no cell"
                        + (atZero == outside
                                ? "; all of it has the value 0"
                                : atZero > 0 ? "; " + Units.time(Math.round(atZero)) + " of it has the value 0" : ""))
                .filter(unused -> outside > 0);
    }

    /** One worker's row in the making. */
    private final class Row {
        final Series written = new Series(trace.context().store(), BlockStore.Lifetime.BRIEF, WIDTH, 1 << 14);
        final Sum outside = new Sum();
        final Sum outsideAtZero = new Sum();

        /** The key's upper 32 bits are the plane, and its lower 32 the column. */
        private final Long2ObjectOpenHashMap<Cell> cells = new Long2ObjectOpenHashMap<>();

        void make(int row) {
            if (table.statistic.isOfMessages()) {
                within(row, ObjectLevel.THREAD).forEach(thread -> addMessages(row, thread));
            } else {
                ObjectLevel finest = table.planes.window == null ? control.level : table.planes.window.level;
                within(row, finest).forEach(object -> addPieces(finest, object));
            }
            write(row);
            cells.clear();
        }

        private Timeline open(CfgWindow window, ObjectLevel level, int object) {
            return window == null ? Timeline.ofZero(header.endTime()) : timelines.around(window, level, object);
        }

        private void addPieces(ObjectLevel level, int object) {
            Timeline picking = open(control, level, object);
            Timeline plane = open(table.planes.window, level, object);
            // A data window cuts the pieces even where the statistic does not read its values.
            Timeline data = table.data == control ? picking : open(table.data, level, object);
            for (long begin = from; begin < to; ) {
                while (picking.end <= begin) {
                    picking.next();
                }
                while (data.end <= begin) {
                    data.next();
                }
                while (plane.end <= begin) {
                    plane.next();
                }
                long end = Math.min(Math.min(to, picking.end), Math.min(data.end, plane.end));
                addPiece(plane.value, picking.value, data.value, begin, end);
                begin = end;
            }
        }

        private void addPiece(double planeValue, double value, double data, long begin, long end) {
            int plane = planes.of(planeValue);
            int column = columns.of(value);
            if (plane != Bins.NONE && column != Bins.NONE) {
                add(plane, column, value, data, begin, end);
            } else {
                outside.add(end - begin);
                outsideAtZero.add((column == Bins.NONE ? value : planeValue) == 0 ? end - begin : 0);
            }
        }

        private void add(int plane, int column, double value, double data, long begin, long end) {
            long key = (long) plane << Integer.SIZE | column;
            Cell cell = cells.get(key);
            if (cell == null) {
                cell = new Cell();
                cells.put(key, cell);
            }
            cell.sum = table.statistic.add(cell.sum, (double) (end - begin), value, data, table.data.unit);
            cell.pieces++;
            cell.length += end - begin;
            if (end - begin > cell.end - cell.begin) {
                cell.begin = begin;
                cell.end = end;
            }
        }

        private void addMessages(int row, int thread) {
            MessageFilter filter = control.messages();
            boolean receives = table.statistic == Statistic.RECEIVES;
            Timeline plane = open(table.planes.window, control.level, rows[row]);
            for (MessageRecords record = timelines.messagesOf(thread);
                    record.exists() && record.time() <= to;
                    record.next()) {
                if (record.time() >= from && record.isOwn() && filter.passes(record, header, control.unit)) {
                    while (plane.end <= record.time() && plane.end < header.endTime()) {
                        plane.next();
                    }
                    int partner = Arrays.binarySearch(
                            rows,
                            control.level.around(
                                    header,
                                    record.isReceive() ? record.sender() : record.receiver(),
                                    ObjectLevel.THREAD));
                    if (partner >= 0 && planes.of(plane.value) != Bins.NONE) {
                        // As in Paraver, a record that the statistic does not count still makes its cell count in the
                        // totals.
                        boolean counts = receives
                                ? record.isCompletion() || (record.isReceive() && filter.logical() && filter.physical())
                                : !record.isReceive();
                        add(
                                planes.of(plane.value),
                                partner,
                                0,
                                !counts ? 0 : table.statistic == Statistic.BYTES_SENT ? (double) record.size() : 1,
                                record.time(),
                                record.time());
                    }
                }
            }
        }

        private void write(int row) {
            long[] keys = cells.keySet().longStream().sorted().toArray();
            Int2DoubleOpenHashMap ofPlanes = new Int2DoubleOpenHashMap();
            for (long key : keys) {
                ofPlanes.addTo((int) (key >>> Integer.SIZE), cells.get(key).sum);
            }
            for (long key : keys) {
                Cell cell = cells.get(key);
                int plane = (int) (key >>> Integer.SIZE);
                double value = table.statistic.finish(
                        cell.sum, cell.pieces, cell.length, ofPlanes.get(plane), to - from, control.unit);
                written.add(new long[] {plane, row, (int) key, StoredTimeline.packed(value), cell.begin, cell.end});
            }
        }
    }
}
