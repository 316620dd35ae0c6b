package mpj2prv.internal.timeline.index;

import java.util.Arrays;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;

/**
 * One kind of interval: the states, the messages, the waits, the critical path, the IPC, or the events of one type. An
 * event lasts until its thread's next one of that type, so the layer of an MPI type holds the calls.
 *
 * @param id one of the constants here, or an event type, unsigned
 * @param distinct how many values occur, counted no further than needed to know that it is {@code numeric}
 * @param numeric whether values are amounts, to be averaged, rather than names
 * @param least the least value above 0
 * @param readings whether it is a counter's, whose reading tells of the time since the one before and so ends its
 *     interval
 * @param nests whether it holds functions or their lines, where 0 returns to the caller
 */
public record Layer(
        long id, long records, int distinct, boolean numeric, long least, long most, boolean readings, boolean nests) {
    public static final long STATES = -1;
    public static final long MESSAGES = -2;
    /** A wait's value tells its kind. */
    public static final long WAITS = -3;

    public static final long PATH = -4;
    /** Instructions per {@link #CYCLES_PER_IPC} cycles, wherever both were read at once. */
    public static final long IPC = -5;

    // The values of a configuration's window that are not 0, as names or as amounts.
    public static final long WINDOW_NAMES = -6;
    public static final long WINDOW_AMOUNTS = -7;

    public static final int MOST_WINDOW_NAMES = 4096;

    public static final int CYCLES_PER_IPC = 1000;

    /** The piece of a counter has the shade of its rate above that of its amount. */
    static final int RATE_SHIFT = 16;

    static final int SHADE_MASK = (1 << RATE_SHIFT) - 1;

    private static final int UNLABELLED_NAMES = 64;
    private static final int SHADE_BITS = 8;
    private static final int FRACTION_BITS = 52;
    private static final double NANOSECONDS_PER_SECOND = 1e9;

    static Layer of(long id, long records, int distinct, long least, long most, Definitions definitions) {
        Roles.Meaning meaning = definitions.roles().of((int) id);
        boolean code = meaning.holds() == Reference.FUNCTION || meaning.holds() == Reference.LINE;
        return new Layer(
                id,
                records,
                distinct,
                distinct > mostNames(id, definitions),
                least,
                most,
                isCounter(id, definitions),
                code && meaning.shape() == EventShape.NESTED);
    }

    /** With more values than this, the layer is numeric. */
    static int mostNames(long id, Definitions definitions) {
        Labels labels = definitions.labels();
        if (id == WINDOW_NAMES) {
            return MOST_WINDOW_NAMES;
        }
        if (id == MESSAGES
                || id == IPC
                || id == WINDOW_AMOUNTS
                || definitions.roles().of((int) id).role() == Role.COUNTER) {
            return 0;
        }
        if (id == STATES) {
            return UNLABELLED_NAMES + labels.states().size();
        }
        Labels.EventType type = labels.types().get((int) id);
        return UNLABELLED_NAMES + (type == null ? 0 : type.values().size());
    }

    static boolean isCounter(long id, Definitions definitions) {
        return id == IPC || definitions.roles().isCounter((int) id, definitions.labels());
    }

    public boolean holdsEvents() {
        return id >= 0;
    }

    public long eventTime(IntervalTable events, int row) {
        return readings ? events.end(row) : events.begin(row);
    }

    /** As in Paraver, an event's value 0 means that nothing is going on. */
    public boolean isBlank(long value) {
        return value == 0 && (holdsEvents() || readings);
    }

    /** What summaries keep of a value: a name as it is, and of an amount about 256 times its binary logarithm. */
    public long shade(long value) {
        return numeric ? shadeOf(unsigned(value)) : value;
    }

    /** Of a counter's amount in that time, per second. */
    public static double rate(long value, long nanoseconds) {
        return unsigned(value) * NANOSECONDS_PER_SECOND / (double) Math.max(1, nanoseconds);
    }

    public static long rateShade(long value, long nanoseconds) {
        return value == 0 ? 0 : Math.max(1, shadeOf(rate(value, nanoseconds)));
    }

    private static double unsigned(long value) {
        return value < 0 ? value + 0x1p64 : value;
    }

    public static long shadeOf(double amount) {
        return (Double.doubleToRawLongBits(amount + 1) - Double.doubleToRawLongBits(1))
                >>> (FRACTION_BITS - SHADE_BITS);
    }

    /**
     * The middle of the amounts that have this shade. A mean of such amounts is not biased, however often it is taken
     * anew.
     */
    public static double middleOf(long shade) {
        return (amountOf(shade) + amountOf(shade + 1)) / 2;
    }

    /** The least amount that has this shade. */
    public static double amountOf(long shade) {
        return Double.longBitsToDouble((shade << (FRACTION_BITS - SHADE_BITS)) + Double.doubleToRawLongBits(1)) - 1;
    }

    static int columnsOf(long id) {
        return id == MESSAGES
                ? IntervalTable.MESSAGE_COLUMNS
                : id == WAITS ? IntervalTable.WAIT_COLUMNS : IntervalTable.BAR_COLUMNS;
    }

    /** Whether its records come as rows of their table, in any order. */
    static boolean comesWhole(long id) {
        return id == MESSAGES || id == WAITS || id == PATH || id == WINDOW_NAMES || id == WINDOW_AMOUNTS;
    }

    /** Whether it is drawn as bars, and so needs summaries. */
    boolean hasBars() {
        return id != MESSAGES && id != WAITS;
    }

    /** Makes each record a piece that it fills. */
    void turnIntoPieces(IntervalTable records) {
        Arrays.fill(records.columns[IntervalTable.UNFILLED], 0, records.size, 0);
        long[] values = records.columns[IntervalTable.VALUE];
        for (int row = 0; numeric && row < records.size; row++) {
            long rate = readings && id != IPC ? rateShade(values[row], records.columns[IntervalTable.LENGTH][row]) : 0;
            values[row] = rate << RATE_SHIFT | shade(values[row]);
        }
    }
}
