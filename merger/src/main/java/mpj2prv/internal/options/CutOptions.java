package mpj2prv.internal.options;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.NumberRanges;

/** Which part of a trace is wanted. */
public final class CutOptions {
    public static final long NO_END = Long.MAX_VALUE;

    public record Marker(int type, long value) {
        @Override
        public String toString() {
            return Integer.toUnsignedString(type) + "=" + Long.toUnsignedString(value);
        }
    }

    public long from;
    public long to = NO_END;
    /** None, or the two of {@code -between}. */
    public List<Marker> markers = List.of();
    /** 0, or the share of the records after which the trace ends. */
    public int percentage;

    public final NumberRanges tasks = new NumberRanges();
    public final NumberRanges droppedTypes = new NumberRanges();
    public boolean messages = true;

    public List<Option> rangeOptions() {
        return List.of(
                Option.valued("-from", "TIME", "start there, such as 1.5s", text -> from = Values.nanoseconds(text)),
                Option.valued("-to", "TIME", "end there, such as 1800ms", text -> to = Values.nanoseconds(text)));
    }

    public Option tasksOption() {
        return Option.valued(
                "-tasks", "LIST", "keep these tasks, such as 1-8,12", text -> Values.addTasks(tasks, text));
    }

    public List<Option> options() {
        List<Option> options = new ArrayList<>(rangeOptions());
        options.addAll(List.of(
                Option.valued(
                        "-between",
                        "TYPE=V,TYPE=V",
                        "keep the time from one marker event to another",
                        this::setMarkers),
                Option.valued(
                        "-stop-at-percentage",
                        "P",
                        "end the trace after about P% of the records",
                        text -> percentage = Values.integer(text, 0, 100) % 100),
                tasksOption(),
                Option.valued(
                        "-drop",
                        "TYPES",
                        "leave out event types: numbers, ranges, counters, callers, samples",
                        this::addDropped),
                Option.flag("-no-messages", "leave out the message lines", () -> messages = false)));
        return options;
    }

    public void validate() {
        if (to <= from) {
            throw Failure.usage("-to must lie after -from");
        }
    }

    public boolean cutsTime() {
        return from > 0 || to != NO_END || !markers.isEmpty() || percentage > 0;
    }

    public boolean isPartial() {
        return cutsTime() || !tasks.isEmpty() || !droppedTypes.isEmpty() || !messages;
    }

    private void setMarkers(String text) {
        Matcher parts = Pattern.compile("(\\d{1,10})=(\\d{1,20}),(\\d{1,10})=(\\d{1,20})")
                .matcher(text.replace(" ", ""));
        if (!parts.matches()) {
            throw new IllegalArgumentException("expected two events, such as 1000=10,1000=13");
        }
        markers = List.of(
                new Marker(Integer.parseUnsignedInt(parts.group(1)), Long.parseUnsignedLong(parts.group(2))),
                new Marker(Integer.parseUnsignedInt(parts.group(3)), Long.parseUnsignedLong(parts.group(4))));
    }

    private void addDropped(String text) {
        for (String item : text.split(",", -1)) {
            switch (item.strip()) {
                case "counters" -> {
                    // Resource and heap usage sit among the counters' numbers.
                    droppedTypes.add(41_999_999, 44_999_999);
                    droppedTypes.add(45_000_016, 45_999_999);
                    droppedTypes.add(46_000_005, 47_999_999);
                }
                case "callers" -> {
                    droppedTypes.add(70_000_000, 70_000_100);
                    droppedTypes.add(80_000_000, 80_000_100);
                }
                case "samples" -> {
                    droppedTypes.add(30_000_000, 30_000_200);
                    droppedTypes.add(32_000_000, 32_000_007);
                }
                default -> {
                    if (!droppedTypes.add(item)) {
                        throw new IllegalArgumentException(
                                "expected event types, ranges of them, counters, callers or samples");
                    }
                }
            }
        }
    }
}
