package mpj2prv.internal.cfg.evaluate;

import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.Optional;
import mpj2prv.internal.cfg.language.CfgWindow;
import mpj2prv.internal.cfg.semantic.ObjectLevel;
import mpj2prv.internal.cfg.semantic.ValueKind;
import mpj2prv.internal.cfg.semantic.WindowUnit;
import mpj2prv.internal.trace.Definitions;

/** Names a window's values by their kind. */
public final class ValueLabels {
    private final Definitions trace;
    private final CfgWindow window;
    private final ValueKind kind;
    private final boolean areShort;

    /** The event types under which a value's name is looked for, in order. */
    private final int[] types;

    ValueLabels(Definitions trace, CfgWindow window, IntSet occurring, boolean areShort) {
        this.trace = trace;
        this.window = window;
        this.areShort = areShort;
        kind = window.kind();
        int[] seen = occurring
                .intStream()
                .filter(window.events(trace.labels())::passesType)
                .sorted()
                .toArray();
        types = seen.length > 0 ? seen : trace.labels().types().keySet().toIntArray();
    }

    public String of(double value) {
        String plain = Decimals.grouped(value, value == Math.rint(value) ? 0 : 2);
        return switch (kind) {
            case STATE -> trace.labels().states().getOrDefault((int) value, "Unknown state " + plain);
            case EVENT_VALUE ->
                Arrays.stream(types)
                        .mapToObj(type -> trace.labels().valueLabel(type, (long) value))
                        .flatMap(Optional::stream)
                        .findFirst()
                        .map(label -> areShort ? label.replaceFirst("\\[.*]", "") : label)
                        .orElse("value " + plain);
            case TIME -> Decimals.grouped(value, window.unit == WindowUnit.NANOSECONDS ? 0 : 2) + unit();
            case SIZE, BANDWIDTH -> plain + unit();
            case THREAD -> ofObject(ObjectLevel.THREAD, value, plain);
            case NODE -> ofObject(ObjectLevel.NODE, value, plain);
            case PLAIN -> plain;
        };
    }

    /** With its leading blank, or empty. */
    public String unit() {
        return switch (kind) {
            case TIME -> " " + window.unit.symbol;
            case SIZE -> " bytes";
            case BANDWIDTH ->
                switch (window.unit) {
                    case NANOSECONDS -> " GB/sec";
                    case MICROSECONDS -> " MB/sec";
                    case MILLISECONDS -> " KB/sec";
                    default -> " bytes/" + window.unit.symbol;
                };
            default -> "";
        };
    }

    private String ofObject(ObjectLevel level, double number, String otherwise) {
        return number >= 1 && number <= level.count(trace.header()) ? level.label(trace, (int) number - 1) : otherwise;
    }
}
