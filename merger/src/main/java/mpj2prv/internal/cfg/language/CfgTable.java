package mpj2prv.internal.cfg.language;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import mpj2prv.internal.cfg.semantic.Statistic;
import mpj2prv.internal.runtime.diagnostics.Failure;

/** The table of a configuration. Its control window gives the rows and picks the columns, and a third window may pick a plane. */
public final class CfgTable {
    /** Columns are sorted by one of their totals. The order is that of a table's last lines. */
    public enum Total {
        TOTAL("Total"),
        AVERAGE("Average"),
        MAXIMUM("Maximum"),
        MINIMUM("Minimum"),
        DEVIATION("StDev"),
        BALANCE("Avg/Max");

        public final String label;

        Total(String label) {
            this.label = label;
        }
    }

    /** How one window's values are divided. Where it {@code isAutomatic}, the values that occur give the range. */
    public static final class Axis {
        public CfgWindow window;
        public boolean isAutomatic = true;
        public double minimum;
        public double maximum = 1;
        public double delta = 1;
    }

    public String name = "";
    public final Axis columns = new Axis();

    /** Its window is null in a table of one plane. */
    public final Axis planes = new Axis();

    public CfgWindow data;
    public Statistic statistic = Statistic.TIME;

    /** Whether it covers the control window's time, and not the whole trace. */
    public boolean followsWindow;

    public OptionalInt columnCount = OptionalInt.empty();
    public boolean usesFixedDelta;
    public boolean mayStartAtZero;
    public double selectedPlane;
    public boolean hidesEmptyColumns;
    public boolean isVertical;
    public boolean isSorted;
    public Total sortedBy = Total.AVERAGE;
    public boolean isReversed;
    public boolean hasShortLabels = true;

    /** The objects that are its rows, if it names them itself. */
    public Optional<BitSet> objects = Optional.empty();

    final Setting first;

    CfgTable(Setting first) {
        this.first = first;
    }

    public List<CfgWindow> windows() {
        return Stream.of(columns.window, statistic.isOfMessages() ? null : data, planes.window)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    public Failure fault(String cause, String remedy) {
        return Failure.atLine(first.file(), first.line(), "the table " + cause, remedy);
    }
}
