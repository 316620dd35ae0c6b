package mpj2prv.internal.formats.paraver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.Traces;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordParserTest {
    private static final List<String> FIRST_DIGITS = List.of("1", "1", "1", "12", "1234567", "50000001");

    @TempDir
    Path folder;

    /** A line that ends in a blank takes the parser's plainest path, so the quick ones must agree with it. */
    @ParameterizedTest
    @ValueSource(strings = {"_ns", "_us"})
    void everyPathGivesTheSameRecordsAndFaults(String unit) throws IOException {
        Random random = new Random(1);
        List<String> lines = Stream.generate(() -> lines(random))
                .flatMap(List::stream)
                .limit(20_000)
                .toList();
        List<String> quick = read(lines, unit, "\n");
        assertThat(quick).isEqualTo(read(lines, unit, " \n"));
        assertThat(quick).filteredOn(text -> text.startsWith("fault")).hasSizeBetween(1_000, 15_000);
    }

    /** A message, or two lines of states or events. Those often share their place and time, or all of that but its last digit. */
    private static List<String> lines(Random random) {
        String start = place(random) + numbers(random, 1);
        if (random.nextInt(4) == 0) {
            return List.of(damage(
                    random, "3" + start + numbers(random, 1) + place(random) + numbers(random, usually(random, 4))));
        }
        String next = switch (random.nextInt(4)) {
            case 0 -> place(random) + numbers(random, 1);
            case 1 -> start + random.nextInt(10);
            default -> start;
        };
        return Stream.of(start, next)
                .map(text -> damage(random, (1 + random.nextInt(2)) + text + numbers(random, usually(random, 2))))
                .toList();
    }

    private static String place(Random random) {
        int thread = random.nextInt(4) == 0 ? 999 + random.nextInt(3) : 1 + random.nextInt(12);
        long cpu = random.nextInt(8) == 0 ? 12_345_678L >> random.nextInt(9) : thread;
        return ":" + cpu + ":1:1:" + thread;
    }

    private static int usually(Random random, int count) {
        return random.nextInt(10) == 0 ? random.nextInt(7) : count;
    }

    private static String numbers(Random random, int count) {
        return Stream.generate(() -> ":" + number(random)).limit(count).collect(Collectors.joining());
    }

    /** The quick path remembers event types of eight digits, and the first digits of times. So those recur here. */
    private static String number(Random random) {
        return switch (random.nextInt(6)) {
            case 0 -> String.valueOf(50_000_001 + random.nextInt(3));
            case 1, 2 ->
                FIRST_DIGITS.get(random.nextInt(FIRST_DIGITS.size()))
                        + String.valueOf(100_000_000 + random.nextInt(100_000_000))
                                .substring(1);
            default -> String.valueOf(random.nextLong() >>> random.nextInt(random.nextInt(4) == 0 ? 0 : 32, 64));
        };
    }

    private static String damage(Random random, String text) {
        StringBuilder line = new StringBuilder(text);
        if (random.nextInt(10) == 0) {
            line.setCharAt(random.nextInt(line.length()), ":0-.xj\0".charAt(random.nextInt(7)));
        }
        return line.toString();
    }

    private static long[] fieldsOf(Records record) {
        if (record.kind() == Records.MESSAGE) {
            return RecordBatch.rowOf(record, new long[RecordBatch.MESSAGE_WIDTH]);
        }
        LongStream rest = record.kind() == Records.STATE
                ? LongStream.of(record.end(), record.state())
                : IntStream.range(0, record.events())
                        .boxed()
                        .flatMapToLong(event -> LongStream.of(record.type(event), record.value(event)));
        return LongStream.concat(LongStream.of(record.cpu(), record.thread(), record.time()), rest)
                .toArray();
    }

    private List<String> read(List<String> lines, String unit, String ending) throws IOException {
        Path file = Files.writeString(
                folder.resolve("t.prv"),
                "#Paraver (01/01/2024 at 00:00):9" + unit + ":1(1):1:1(1000:1),0\n" + String.join(ending, lines)
                        + ending);
        List<String> seen = Collections.synchronizedList(new ArrayList<>());
        Fold fold = records -> {
            while (records.next()) {
                seen.add(records.line() + " " + records.kind() + " " + Arrays.toString(fieldsOf(records)));
            }
        };
        LineChecker faults = new LineChecker() {
            @Override
            public void malformed(long line, String cause) {
                seen.add("fault " + line + " " + cause);
            }

            @Override
            public void stepsBack(long line, long time, long latest) {
                seen.add("step back " + line);
            }
        };
        RankContext.run(
                new Resources(),
                Traces.TERMINAL,
                new Ranks(),
                context -> new ParsedTrace(TraceFile.open(file, new Roles()), context)
                        .dealByTask(() -> fold, Optional.of(faults)));
        return seen.stream().sorted().toList();
    }
}
