package mpj2prv.internal.index;

import java.util.Arrays;
import mpj2prv.internal.paraver.Labels;

/**
 * One kind of interval: the states, the messages, or the events of one type. An event lasts until its thread's next one
 * of that type, so the layer of an MPI type holds the calls.
 *
 * @param id {@link #STATES}, {@link #MESSAGES}, or an event type, unsigned
 * @param distinct how many values occur, counted no further than needed to know that it is {@code numeric}
 * @param numeric whether values are amounts, to be averaged, rather than names
 * @param least the least value above 0
 */
public record Layer(long id, long records, int distinct, boolean numeric, long least, long most) {
    public static final long STATES = -1;
    public static final long MESSAGES = -2;

    private static final int UNLABELLED_NAMES = 64;
    private static final int SHADE_BITS = 8;
    private static final int FRACTION_BITS = 52;

    /** With more values than this, the layer is numeric. */
    static int mostNames(long id, Labels labels) {
        if (id == MESSAGES || isCounter(id)) {
            return 0;
        }
        if (id == STATES) {
            return UNLABELLED_NAMES + labels.states().size();
        }
        Labels.EventType type = labels.types().get((int) id);
        return UNLABELLED_NAMES + (type == null ? 0 : type.values().size());
    }

    /** A hardware counter's reading tells of the time since the reading before, so it ends its interval. */
    static boolean isCounter(long id) {
        return id >= 42_000_000 && id < 45_000_000;
    }

    /** User functions and their lines nest: 0 returns to the caller. */
    boolean nests() {
        return id == 60_000_019 || id == 60_000_119;
    }

    public boolean holdsEvents() {
        return id >= 0;
    }

    public long eventTime(Table events, int row) {
        return isCounter(id) ? events.end(row) : events.begin(row);
    }

    /** As in Paraver, an event's value 0 means that nothing is going on. */
    public boolean isBlank(long value) {
        return value == 0 && holdsEvents();
    }

    /** What summaries keep of a value: a name as it is, and of an amount about 256 times its binary logarithm. */
    public long shade(long value) {
        if (!numeric) {
            return value;
        }
        double amount = value < 0 ? value + 0x1p64 : value;
        return (Double.doubleToRawLongBits(amount + 1) - Double.doubleToRawLongBits(1))
                >>> (FRACTION_BITS - SHADE_BITS);
    }

    /** The least amount that has this shade. */
    public static double amountOf(long shade) {
        return Double.longBitsToDouble((shade << (FRACTION_BITS - SHADE_BITS)) + Double.doubleToRawLongBits(1)) - 1;
    }

    int columns() {
        return id == MESSAGES ? Table.MESSAGE_COLUMNS : Table.BAR_COLUMNS;
    }

    /** Makes each record a piece that it fills. */
    void turnIntoPieces(Table records) {
        Arrays.fill(records.columns[Table.UNFILLED], 0, records.size, 0);
        long[] values = records.columns[Table.VALUE];
        for (int row = 0; numeric && row < records.size; row++) {
            values[row] = shade(values[row]);
        }
    }
}
