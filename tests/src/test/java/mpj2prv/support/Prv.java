package mpj2prv.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A trace's records, read without the product's own reader. A row is {@code APPLICATION.TASK.THREAD}. */
public record Prv(String header, List<State> states, List<Event> events, List<Message> messages, String labels) {
    public record State(String row, long begin, long end, int state) {}

    public record Event(String row, long time, long type, long value) {}

    public record Message(
            String sender,
            long logicalSend,
            long physicalSend,
            String receiver,
            long logicalReceive,
            long physicalReceive,
            long size,
            long tag) {}

    public static Prv read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        Prv prv = new Prv(
                lines.get(0),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new String(Files.readAllBytes(Disk.beside(file, ".pcf")), UTF_8));
        lines.stream().filter(line -> Character.isDigit(line.charAt(0))).forEach(prv::add);
        return prv;
    }

    private void add(String line) {
        long[] fields = Arrays.stream(line.split(":"))
                .mapToLong(Long::parseUnsignedLong)
                .toArray();
        String row = row(fields, 2);
        if (fields[0] == 1) {
            states.add(new State(row, fields[5], fields[6], (int) fields[7]));
        } else if (fields[0] == 3) {
            messages.add(new Message(
                    row, fields[5], fields[6], row(fields, 8), fields[11], fields[12], fields[13], fields[14]));
        } else {
            for (int i = 6; i < fields.length; i += 2) {
                events.add(new Event(row, fields[5], fields[i], fields[i + 1]));
            }
        }
    }

    private static String row(long[] fields, int at) {
        return fields[at] + "." + fields[at + 1] + "." + fields[at + 2];
    }

    public long endTime() {
        return Long.parseLong(header.replaceFirst(".*\\):(\\d+)_ns.*", "$1"));
    }

    public List<Long> values(long type) {
        return events.stream()
                .filter(event -> event.type == type)
                .map(Event::value)
                .toList();
    }

    /** The labels of this type's events, in the trace's order. */
    public List<String> labelled(long type) {
        return values(type).stream().map(value -> label(type, value)).toList();
    }

    /** Null if the value has no label. */
    public String label(long type, long value) {
        for (String block : labels.split("EVENT_TYPE")) {
            String[] parts = block.split("VALUES");
            if (parts.length == 2 && parts[0].contains(" " + type + " ")) {
                Matcher line = Pattern.compile("(?m)^" + value + " +(.*)$").matcher(parts[1]);
                return line.find() ? line.group(1) : null;
            }
        }
        return null;
    }

    /** Compares without regard to order. AssertJ's own way takes quadratic time. */
    public static void assertSame(List<?> actual, List<?> expected) {
        Map<Object, Integer> surplus = new LinkedHashMap<>();
        actual.forEach(item -> surplus.merge(item, 1, Integer::sum));
        expected.forEach(item -> surplus.merge(item, -1, Integer::sum));
        assertThat(surplus.entrySet().stream()
                        .filter(entry -> entry.getValue() != 0)
                        .limit(10))
                .as("records that are too many (+) or missing (-)")
                .isEmpty();
    }
}
