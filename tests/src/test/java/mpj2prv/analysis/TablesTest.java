package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
    private static final int END = 400;
    private static final int THREADS = 3;

    @TempDir
    Path folder;

    /** Counts a random nest of functions nanosecond by nanosecond. */
    private static final class PlainTable {
        final SortedMap<Long, StringBuilder> lines = new TreeMap<>();

        /** By function: count, inclusive, exclusive, instructions. */
        final Map<String, long[]> sums = new TreeMap<>();

        void addThread(int task, Random random, long from, long to) {
            Deque<Integer> stack = new ArrayDeque<>();
            for (long time = 0; time < END; time++) {
                boolean counts = time >= from && time < to;
                for (; random.nextInt(4) == 0; ) {
                    int function = random.nextBoolean() ? 0 : 1 + random.nextInt(4);
                    event(task, time, 60_000_019, function);
                    if (function == 0) {
                        stack.poll();
                    } else {
                        stack.push(function);
                        add(function, 0, counts ? 1 : 0);
                    }
                }
                new HashSet<>(stack).forEach(function -> add(function, 1, counts ? 1 : 0));
                int instructions = random.nextInt(9);
                if (!stack.isEmpty() && counts) {
                    add(stack.peek(), 2, 1);
                    add(stack.peek(), 3, instructions);
                }
                event(task, time + 1, 42_000_050, instructions);
            }
        }

        private void add(int function, int column, int amount) {
            if (amount > 0) {
                sums.computeIfAbsent("" + function, unused -> new long[4])[column] += amount;
            }
        }

        private void event(int task, long time, int type, int value) {
            lines.computeIfAbsent(time, unused -> new StringBuilder())
                    .append("2:0:1:%d:1:%d:%d:%d\n".formatted(task, time, type, value));
        }
    }

    @Test
    void theTableByFunctionIsThePlainModels() throws IOException {
        Files.writeString(folder.resolve("t.pcf"), "EVENT_TYPE\n7 42000050 PAPI_TOT_INS [Instructions]\n");
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            long from = random.nextInt(2) * random.nextInt(END / 2);
            long to = END - random.nextInt(END / 2);
            PlainTable model = new PlainTable();
            IntStream.rangeClosed(1, THREADS).forEach(task -> model.addThread(task, random, from, to));
            Path trace = Files.writeString(
                    folder.resolve("t.prv"),
                    "#Paraver (01/01/2024 at 00:00):400_ns:0:1:3(1:0,1:0,1:0)\n"
                            + String.join("", model.lines.values()));

            JsonObject report = Product.json(
                    "report",
                    trace,
                    "-by",
                    "function",
                    "-from",
                    from + "ns",
                    "-to",
                    to + "ns",
                    "-np",
                    seed % 8 == 0 ? 2 : 1);

            Map<String, long[]> found = new TreeMap<>();
            for (JsonElement element : report.getAsJsonObject("tables").getAsJsonArray("function")) {
                JsonObject line = element.getAsJsonObject();
                found.put(line.get("name").getAsString(), new long[] {
                    line.get("count").getAsLong(),
                    line.get("inclusive").getAsLong(),
                    line.get("exclusive").getAsLong(),
                    line.getAsJsonObject("counters").get("PAPI_TOT_INS").getAsLong()
                });
            }
            assertThat(found)
                    .as("seed %d", seed)
                    .isNotEmpty()
                    .usingRecursiveComparison()
                    .isEqualTo(model.sums);
        }
    }

    @Test
    void aCallsCountersAreThoseReadAtItsEnd() throws IOException {
        Path trace = Product.merge(Recordings.unpack("v5-counters", folder), folder.resolve("t.prv"));
        List<Prv.Event> events = Prv.read(trace).events();
        Set<String> ends = events.stream()
                .filter(event -> event.type() == 50_000_002 && event.value() == 0)
                .map(event -> event.row() + " " + event.time())
                .collect(Collectors.toSet());
        long taskClock = events.stream()
                .filter(event -> event.type() == 44_838_979 && ends.contains(event.row() + " " + event.time()))
                .mapToLong(Prv.Event::value)
                .sum();

        JsonObject reduction =
                Product.json("report", trace, "-by", "call")
                        .getAsJsonObject("tables")
                        .getAsJsonArray("call")
                        .asList()
                        .stream()
                        .map(JsonElement::getAsJsonObject)
                        .filter(line -> line.get("name").getAsString().equals("MPI_Allreduce"))
                        .findFirst()
                        .orElseThrow();

        assertThat(reduction.getAsJsonObject("counters").get("perf::TASK-CLOCK").getAsLong())
                .isPositive()
                .isEqualTo(taskClock);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v5-callers", "v5-hybrid-new-omp", "v5-lammps", "v5-communicators"})
    void everyFigureAndFileIsTheSameOnAnyRanks(String name) throws IOException {
        Path run = Recordings.unpack(name, folder);

        JsonObject alone = Product.json("report", run, "-csv", folder.resolve("one"), "-threads", 1);
        JsonObject shared = Product.json("report", run, "-csv", folder.resolve("three"), "-np", 3, "-threads", 2);

        assertThat(shared).isEqualTo(alone);
        for (Path file : Recordings.files(folder.resolve("one"), ".csv")) {
            assertThat(folder.resolve("three").resolve(file.getFileName())).hasSameBinaryContentAs(file);
        }
        assertThat(Files.readAllLines(folder.resolve("one/threads.csv")))
                .hasSize(1 + alone.get("threads").getAsInt());
        assertThat(Files.readAllLines(folder.resolve("one/messages.csv")).stream()
                        .skip(1)
                        .mapToLong(line -> Long.parseLong(line.split(",")[2]))
                        .sum())
                .isEqualTo(alone.getAsJsonObject("messages").get("count").getAsLong());
    }

    @Test
    void aLabelStaysTextInASpreadsheet() throws IOException {
        Files.writeString(folder.resolve("t.pcf"), "EVENT_TYPE\n0 7 Phase\nVALUES\n1 =SUM(1,\"2\")\n");
        Path trace = Files.writeString(
                folder.resolve("t.prv"), "#Paraver (01/01/2024 at 00:00):9_ns:0:1:1(1:0)\n2:0:1:1:1:2:7:1\n");

        Product.run("report", trace, "-by", 7, "-csv", folder.resolve("tables")).assertDone();

        assertThat(Files.readAllLines(folder.resolve("tables/by-7-threads.csv")))
                .containsExactly("task,thread,name,count,inclusive,exclusive", "1,1,\"'=SUM(1,\"\"2\"\")\",1,7,7");
    }
}
