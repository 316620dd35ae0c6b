package mpj2prv.internal.cfg.evaluate;

import java.io.Serializable;
import java.util.function.Supplier;
import mpj2prv.internal.cfg.language.CfgReader;
import mpj2prv.internal.cfg.language.CfgTable;

/** Divides the values from a minimum to a maximum into columns or planes. */
record Bins(double minimum, double maximum, double delta, int count) {
    static final Bins ONE = new Bins(0, 0, 1, 1);
    static final int NONE = -1;

    private static final int USUAL_COUNT = 200;
    private static final double MARGIN = 0.05;
    private static final double MOST_CODES = 10_000;

    /** The least value that is not 0, and the greatest, which is at least 0. */
    static final class Range implements Serializable {
        double least = Double.POSITIVE_INFINITY;
        double most;
        boolean hasZero;

        void add(double value) {
            least = value != 0 && value < least ? value : least;
            most = value > most ? value : most;
            hasZero |= value == 0;
        }

        void add(Range other) {
            least = Math.min(least, other.least);
            most = Math.max(most, other.most);
            hasZero |= other.hasZero;
        }

        double minimum(boolean mayBeZero) {
            return Double.isInfinite(least) || (mayBeZero && hasZero && least > 0) ? 0 : least;
        }
    }

    static Bins ofColumns(CfgTable table, Supplier<Range> values) {
        CfgTable.Axis axis = table.columns;
        if (!axis.isAutomatic) {
            return table.usesFixedDelta || table.columnCount.isEmpty()
                    ? byDelta(table, axis.minimum, axis.maximum, axis.delta)
                    : byCount(table, axis.minimum, axis.maximum, table.columnCount.getAsInt());
        }
        Range range = values.get();
        double low = range.minimum(table.mayStartAtZero);
        double high = range.most + MARGIN * (range.most - low);
        if (table.usesFixedDelta || range.most == low) {
            return byDelta(table, low, high, table.usesFixedDelta ? axis.delta : 1);
        }
        return axis.window.hasCodeColours && range.most - low <= MOST_CODES
                ? byDelta(table, low, Math.max(low, Math.floor(high)), 1)
                : byCount(table, low, high, table.columnCount.orElse(USUAL_COUNT));
    }

    static Bins ofPlanes(CfgTable table, Supplier<Range> values) {
        CfgTable.Axis axis = table.planes;
        if (!axis.isAutomatic) {
            return byDelta(table, axis.minimum, axis.maximum, axis.delta);
        }
        Range range = values.get();
        double low = range.minimum(table.mayStartAtZero);
        return byDelta(
                table,
                low,
                range.most,
                axis.window.hasCodeColours || range.most == low ? 1 : (range.most - low) / USUAL_COUNT);
    }

    private static Bins byCount(CfgTable table, double minimum, double maximum, int count) {
        return maximum > minimum
                ? new Bins(minimum, maximum, (maximum - minimum) / count, count)
                : byDelta(table, minimum, maximum, 1);
    }

    static Bins byDelta(CfgTable table, double minimum, double maximum, double delta) {
        double range = maximum - minimum;
        if (!(delta > 0 && range >= 0)) {
            throw table.fault("has a delta that is not above 0, or a maximum below its minimum", "correct them");
        }
        double count = Math.ceil(range / delta) + (delta == 1 && range == Math.rint(range) ? 1 : 0);
        if (count > CfgReader.MOST_COLUMNS) {
            throw table.fault(
                    "would have " + Decimals.grouped(count, 0) + " columns or planes, and the limit is "
                            + Decimals.grouped(CfgReader.MOST_COLUMNS, 0),
                    "give a larger delta or a smaller range");
        }
        return new Bins(minimum, maximum, delta, Math.max(1, (int) count));
    }

    int of(double value) {
        return value >= minimum && value <= maximum ? Math.min(count - 1, (int) ((value - minimum) / delta)) : NONE;
    }

    String label(int bin, ValueLabels labels) {
        double from = minimum + bin * delta;
        return delta == 1 && minimum == Math.rint(minimum)
                ? labels.of(from)
                : "[" + Decimals.grouped(from, 2) + ".."
                        + (from + delta >= maximum
                                ? Decimals.grouped(maximum, 2) + "]"
                                : Decimals.grouped(from + delta, 2) + ")");
    }
}
