package mpj2prv.internal.timeline.page;

import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.timeline.draw.Legend;
import mpj2prv.internal.timeline.draw.RowMap;
import mpj2prv.internal.timeline.index.Cover;
import mpj2prv.internal.timeline.index.IntervalTable;
import mpj2prv.internal.timeline.index.Layer;

/**
 * Adds pieces up in even cells of time and threads, and makes the cells larger whenever they are too many. No time is
 * lost, however coarse it gets.
 */
final class Grid implements Cover.Canvas {
    private static final int FIELD_BITS = 21;
    private static final int FIELD = (1 << FIELD_BITS) - 1;
    static final int FEW_BINS = 128;
    private static final int FEW_GROUPS = 128;

    private final RowMap rows;
    private final Legend legend;
    private final long from;
    private final long to;
    private final int most;
    /** The first thread of each thread's group. A group holds no hidden thread. */
    private final int[] leaders;

    private Long2DoubleOpenHashMap times = new Long2DoubleOpenHashMap();
    /** Amounts share one cell, and this has its sum of amount times time. Null for names. */
    private Long2DoubleOpenHashMap moments;

    private long bin;
    private int groupBits;

    Grid(RowMap rows, Legend legend, boolean amounts, long from, long to, int most) {
        this.rows = rows;
        this.legend = legend;
        this.from = from;
        this.to = to;
        this.most = most;
        moments = amounts ? new Long2DoubleOpenHashMap() : null;
        leaders = new int[rows.threads()];
        bin = (to - from - 1) / Math.min(FIELD, Math.max(FEW_BINS, most / rows.count())) + 1;
        group();
    }

    long bin() {
        return bin;
    }

    private long bins() {
        return (to - from - 1) / bin + 1;
    }

    private void group() {
        for (int thread = 0; thread < leaders.length; thread++) {
            boolean leads = thread % (1 << groupBits) == 0 || !rows.shows(thread - 1);
            leaders[thread] = leads || !rows.shows(thread) ? thread : leaders[thread - 1];
        }
    }

    private static long cell(int thread, long column, int entry) {
        return ((((long) thread << FIELD_BITS) | column) << FIELD_BITS) | entry;
    }

    private static int threadOf(long cell) {
        return (int) (cell >>> (2 * FIELD_BITS));
    }

    private static int columnOf(long cell) {
        return (int) (cell >>> FIELD_BITS) & FIELD;
    }

    @Override
    public void draw(Layer layer, IntervalTable pieces, int threadsPerPiece, long binNanoseconds) {
        for (int row = 0; row < pieces.size(); row++) {
            if (!rows.shows(pieces.thread(row)) || layer.isBlank(pieces.value(row))) {
                continue;
            }
            double density = pieces.density(row);
            long end = Math.min(to, pieces.end(row));
            for (long time = Math.max(from, pieces.begin(row)); time < end; ) {
                long column = (time - from) / bin;
                long next = Math.min(end, from + (column + 1) * bin);
                long cell = cell(
                        leaders[pieces.thread(row)],
                        column,
                        moments == null ? legend.entry(pieces.value(row)).number : 0);
                times.addTo(cell, density * (next - time));
                if (moments != null) {
                    moments.addTo(cell, density * (next - time) * Layer.middleOf(pieces.value(row)));
                }
                time = next;
            }
            while (times.size() > most && (bins() > 1 || 1 << groupBits < leaders.length)) {
                coarsen();
            }
        }
    }

    /** Time gives way first, then threads, each down to what a screen would show anyway; and then both further. */
    private void coarsen() {
        boolean inTime = bins() > FEW_BINS || (leaders.length >> groupBits <= FEW_GROUPS && bins() > 1);
        if (inTime) {
            bin *= 2;
        } else {
            groupBits++;
            group();
        }
        times = joined(times, inTime);
        moments = moments == null ? null : joined(moments, inTime);
    }

    private Long2DoubleOpenHashMap joined(Long2DoubleOpenHashMap cells, boolean inTime) {
        Long2DoubleOpenHashMap coarser = new Long2DoubleOpenHashMap(cells.size());
        for (Long2DoubleMap.Entry old : cells.long2DoubleEntrySet()) {
            long cell = old.getLongKey();
            coarser.addTo(
                    cell(leaders[threadOf(cell)], columnOf(cell) >> (inTime ? 1 : 0), (int) cell & FIELD),
                    old.getDoubleValue());
        }
        return coarser;
    }

    List<SavedBar> pieces() {
        int[] members = new int[leaders.length];
        for (int leader : leaders) {
            members[leader]++;
        }
        List<Legend.Entry> entries = legend.asMet();
        List<SavedBar> pieces = new ArrayList<>();
        for (Long2DoubleMap.Entry time : times.long2DoubleEntrySet()) {
            long cell = time.getLongKey();
            long begin = from + columnOf(cell) * bin;
            pieces.add(new SavedBar(
                    threadOf(cell),
                    members[threadOf(cell)],
                    begin,
                    Math.min(bin, to - begin),
                    Math.round(time.getDoubleValue()),
                    moments == null
                            ? entries.get((int) cell & FIELD)
                            : legend.entry(Layer.shadeOf(moments.get(cell) / time.getDoubleValue()))));
        }
        return pieces;
    }
}
