package mpj2prv.internal.trace;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.numbers.NumberRanges;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Values;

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
    /** The two events of {@code -between}, or none. */
    public List<Marker> markers = List.of();
    // Counted from 1, or 0 for all. The analysis finds their times.
    public int firstIteration;
    public int lastIteration;

    /** The event type that begins each iteration. Without it, the pattern of the calls tells them. */
    public OptionalInt iterationMarker = OptionalInt.empty();

    /** The trace ends after this percentage of the records. 0 keeps all. */
    public int percentage;

    public final NumberRanges tasks = new NumberRanges();
    private final NumberRanges droppedTypes = new NumberRanges();
    private final Set<Role> droppedRoles = EnumSet.noneOf(Role.class);
    public boolean messages = true;

    public RecordFilter records = RecordFilter.ALL;

    /** The options that choose times, tasks and event types. */
    public List<Option> narrowingOptions() {
        return List.of(
                Option.valued("-from", "TIME", "start there, such as 1.5s", text -> from = Values.nanoseconds(text)),
                Option.valued("-to", "TIME", "end there, such as 1800ms", text -> to = Values.nanoseconds(text)),
                Option.valued(
                        "-between",
                        "TYPE=V,TYPE=V",
                        "keep the time from one marker event to another",
                        this::setMarkers),
                Option.valued("-iterations", "RANGE", "keep these iterations, such as 10-12", this::setIterations),
                Option.valued(
                        "-marker",
                        "TYPE",
                        "an iteration begins at each event of this type that is not 0",
                        text -> iterationMarker = OptionalInt.of(Values.eventType(text))),
                Option.valued(
                        "-tasks", "LIST", "keep these tasks, such as 1-8,12", text -> Values.addTasks(tasks, text)),
                Option.valued(
                        "-drop",
                        "TYPES",
                        "leave out event types: numbers, ranges, counters, callers, samples",
                        this::addDropped));
    }

    public List<Option> options() {
        List<Option> options = new ArrayList<>(narrowingOptions());
        options.add(Option.flag("-no-messages", "leave out the message lines", () -> messages = false));
        return options;
    }

    /** Only a merge has this option, because it finds the time from the run's files. */
    public Option percentageOption() {
        return Option.valued(
                "-stop-at-percentage",
                "P",
                "end the trace after about P% of the records",
                text -> percentage = Values.integer(text, 0, 100) % 100);
    }

    public void validate() {
        if (to <= from) {
            throw Failure.usage("-to must lie after -from");
        }
    }

    /** Whether the wanted time must be found in the records, as with markers and iterations. */
    public boolean searchesSpan() {
        return !markers.isEmpty() || firstIteration > 0;
    }

    public boolean isPartial() {
        return from > 0
                || to != NO_END
                || percentage > 0
                || searchesSpan()
                || !tasks.isEmpty()
                || dropsEvents()
                || !messages;
    }

    public boolean dropsEvents() {
        return !droppedTypes.isEmpty() || !droppedRoles.isEmpty();
    }

    public boolean drops(int type, Roles roles) {
        return droppedTypes.contains(Integer.toUnsignedLong(type))
                || (!droppedRoles.isEmpty()
                        && droppedRoles.contains(roles.of(type).role()));
    }

    /** A copy that drops the same events and messages, but keeps all times and tasks. */
    public CutOptions filtersAlone() {
        CutOptions filters = new CutOptions();
        filters.droppedTypes.addAll(droppedTypes);
        filters.droppedRoles.addAll(droppedRoles);
        filters.messages = messages;
        return filters;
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

    private void setIterations(String text) {
        Matcher range = Pattern.compile("([1-9]\\d{0,8})(?:-(\\d{1,9}))?").matcher(text.replace(" ", ""));
        if (range.matches()) {
            firstIteration = Integer.parseInt(range.group(1));
            lastIteration = range.group(2) == null ? firstIteration : Integer.parseInt(range.group(2));
        }
        if (!range.matches() || lastIteration < firstIteration) {
            throw new IllegalArgumentException("expected a number from 1, or a range such as 10-12");
        }
    }

    private void addDropped(String text) {
        for (String item : text.split(",", -1)) {
            switch (item.strip()) {
                case "counters" -> droppedRoles.addAll(List.of(Role.COUNTER, Role.COUNTER_SET));
                case "callers" -> droppedRoles.add(Role.CALLER);
                case "samples" -> droppedRoles.add(Role.SAMPLE);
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
