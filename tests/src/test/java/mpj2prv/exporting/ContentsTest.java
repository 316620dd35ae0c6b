package mpj2prv.exporting;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpj2prv.benchmarks.Workload;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the exports hold beyond the report's sums. */
class ContentsTest {
    @TempDir
    Path folder;

    private static List<List<List<String>>> contents(Path tables) {
        return Readers.TABLES.stream()
                .map(table -> Readers.duckDb(tables, "from " + table + " order by all"))
                .toList();
    }

    private static List<List<List<String>>> slicesAndCounters(Path trace) throws IOException {
        return Readers.perfetto(
                trace,
                """
            include perfetto module slices.with_context;
            select process_name, thread_name, track_name, ts, dur, depth, category, name,
                (select group_concat(pair) from (select key || '=' || display_value pair from args where args.arg_set_id = s.arg_set_id order by 1))
            from thread_slice s order by 1, 2, 3, 4, 5, 6, 7, 8, 9""",
                "select thread.name, track.name, ts, value from counter join thread_counter_track track on track.id = track_id join thread using(utid) order by 1, 2, 3",
                "select a.ts, b.ts from flow join slice a on a.id = slice_out join slice b on b.id = slice_in order by 1, 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v5-hybrid", "v5-callers"})
    void theyAreTheSameOnAnyRanksAndFromARunOrItsTrace(String name) throws IOException {
        Path run = Recordings.unpack(name, folder);
        Path trace = Product.merge(run, folder.resolve("whole.prv"));
        // Through the launcher, whose jar holds only those classes of the libraries that seem to be needed.
        for (String output : List.of("one.parquet", "one.pftrace")) {
            assertThat(Product.launch(folder, run, "-o", output).assertDone().err())
                    .doesNotContain("SLF4J");
        }
        List<List<List<String>>> tables = contents(folder.resolve("one.parquet"));
        List<List<List<String>>> tracks = slicesAndCounters(folder.resolve("one.pftrace"));
        assertThat(tables).allMatch(rows -> !rows.isEmpty() || name.equals("v5-hybrid"));
        for (Path input : List.of(run, trace)) {
            assertThat(contents(Readers.export(input, folder.resolve("three.parquet"), "-np", 3)))
                    .isEqualTo(tables);
            assertThat(slicesAndCounters(Readers.export(input, folder.resolve("three.pftrace"), "-np", 3)))
                    .isEqualTo(tracks);
        }
    }

    @Test
    void theUsersOwnLabelsNameTheEventsOfARunAndOfItsTrace() throws IOException {
        Path run = Recordings.unpack("v5-halo", folder);
        Path labels = Files.writeString(
                folder.resolve("own.pcf"), "EVENT_TYPE\r\n0 50000003 Others\r\nVALUES\r\n31 d\u00e9but\r\n");
        Path tables = folder.resolve("run.parquet");
        for (Path input : List.of(run, Product.merge(run, folder.resolve("whole.prv")))) {
            Product.runWith(Map.of("EXTRAE_LABELS", labels.toString()), input, "-o", tables, "-np", 3)
                    .assertDone();
            assertThat(
                            Readers.duckDb(
                                    tables,
                                    "select family, count(*) = (select count(*) from threads) from calls where name = 'd' || chr(233) || 'but' group by all"))
                    .containsExactly(List.of("Others", "true"));
        }
    }

    @Test
    void theSchemaIsThatOfVersion1() {
        Path tables = Readers.export(Recordings.unpack("v5-counters", folder), folder.resolve("run.parquet"));
        String times = "task INTEGER, thread INTEGER, begin_ns BIGINT, end_ns BIGINT, ";
        Map.of(
                        "threads",
                        "task INTEGER, thread INTEGER, application INTEGER, name VARCHAR, node VARCHAR",
                        "states",
                        times + "name VARCHAR",
                        "calls",
                        times
                                + "name VARCHAR, kind VARCHAR, family VARCHAR, depth INTEGER, caller VARCHAR, call_site VARCHAR, communicator BIGINT, is_root BOOLEAN, bytes_sent BIGINT, bytes_received BIGINT, perf_task_clock BIGINT",
                        "counters",
                        times + "perf_task_clock BIGINT",
                        "events",
                        "task INTEGER, thread INTEGER, time_ns BIGINT, type BIGINT, name VARCHAR, value UBIGINT, label VARCHAR",
                        "messages",
                        "sender_task INTEGER, sender_thread INTEGER, receiver_task INTEGER, receiver_thread INTEGER, logical_send_ns BIGINT, physical_send_ns BIGINT, logical_receive_ns BIGINT, physical_receive_ns BIGINT, bytes BIGINT, tag BIGINT, kind VARCHAR")
                .forEach((table, columns) -> assertThat(Readers.duckDb(tables, "from (describe " + table + ")"))
                        .map(column -> column.get(0) + " " + column.get(1))
                        .containsSubsequence(columns.split(", ")));
        assertThat(Readers.duckDb(tables, "select distinct key, value from parquet_kv_metadata('run.parquet/*/*')"))
                .containsExactly(List.of("mpj2prv.schema", "1"));
    }

    @Test
    void onlyACollectiveSaysWhetherItsTaskIsTheRoot() {
        Path tables = Readers.export(Recordings.unpack("v5-lammps", folder), folder.resolve("run.parquet"));
        assertThat(Readers.duckDb(tables, """
                select name, is_root, count(distinct task) from calls
                where name in ('MPI_Bcast', 'MPI_Send') group by all order by all"""))
                .map(row -> String.join(" ", row))
                .containsExactly("MPI_Bcast false 7", "MPI_Bcast true 1", "MPI_Send NULL 8");
    }

    @Test
    void aRangeOfTimeLiesInFewRowGroups() throws IOException {
        Path tables = Readers.export(
                new Workload().tasks(16).steps(5_000).generate(folder.resolve("run")),
                folder.resolve("run.parquet"),
                "-threads",
                1);
        List<List<String>> groups = Readers.duckDb(tables, """
                select count(*), count(*) filter (stats_min_value::bigint <= middle and middle <= stats_max_value::bigint), sum(num_values) = (select count(*) from states)
                from parquet_metadata('run.parquet/states/*'), (select median(begin_ns) middle from states) where path_in_schema = 'begin_ns'""");
        assertThat(Integer.parseInt(groups.get(0).get(0))).isGreaterThan(8);
        assertThat(groups.get(0).get(1)).isIn("1", "2");
        assertThat(groups.get(0).get(2)).isEqualTo("true");
    }

    @Test
    void numbersOfEverySizeAndAnyLabelComeBackAsTheyWere() throws IOException {
        Random random = new Random(1);
        String label = "\u00e9t\u00e9 \"<b>' " + "x".repeat(300);
        Files.writeString(folder.resolve("t.pcf"), "EVENT_TYPE\n0 500 " + label + "\nVALUES\n7 seven\n");
        StringBuilder text = new StringBuilder("#Paraver (01/01/2024 at 00:00):99999_ns:1(1):1:1(1:1),0\n");
        List<List<String>> expected = new ArrayList<>();
        for (int time = 0; time < 20_000; time++) {
            String value = Long.toUnsignedString(random.nextInt(50) == 0 ? 7 : random.nextLong() >>> (time / 200 % 64));
            text.append("2:1:1:1:1:" + time + ":500:" + value + "\n");
            expected.add(List.of(String.valueOf(time), label, value, value.equals("7") ? "seven" : "NULL"));
        }
        Path trace = Files.writeString(folder.resolve("t.prv"), text);
        assertThat(Readers.duckDb(
                        Readers.export(trace, folder.resolve("t.parquet")),
                        "select time_ns, name, value, label from events order by 1"))
                .isEqualTo(expected);
        assertThat(Readers.perfetto(
                                Readers.export(trace, folder.resolve("t.pftrace")),
                                "select ts, name, printf('%llu', extract_arg(arg_set_id, 'debug.value')), extract_arg(arg_set_id, 'debug.label') from slice order by 1")
                        .get(0))
                .isEqualTo(expected);
    }

    @Test
    void callsThatCrossAndStatesThatOverlapKeepTheirTime() throws IOException {
        Files.writeString(
                folder.resolve("t.pcf"),
                "EVENT_TYPE\n0 60000019 User function\nVALUES\n1 solve\n2 step\n\nEVENT_TYPE\n0 50000001 MPI\nVALUES\n2 MPI_Recv\n");
        Path trace = Files.writeString(folder.resolve("t.prv"), """
                #Paraver (01/01/2024 at 00:00):100_ns:1(1):1:1(1:1),0
                1:1:1:1:1:0:60:1
                2:1:1:1:1:10:60000019:1:60000019:2
                2:1:1:1:1:20:50000001:2
                1:1:1:1:1:30:70:3
                2:1:1:1:1:40:60000019:0
                1:1:1:1:1:50:80:1
                2:1:1:1:1:60:50000001:0
                """);
        assertThat(Readers.duckDb(
                        Readers.export(trace, folder.resolve("t.parquet")),
                        "select name, begin_ns, end_ns, depth from calls order by depth"))
                .map(row -> String.join(" ", row))
                .containsExactly("solve 10 100 0", "step 10 40 1", "MPI_Recv 20 60 2");
        assertThat(Readers.perfetto(
                                Readers.export(trace, folder.resolve("t.pftrace")),
                                "select name, ts, ts + dur, depth from slice order by category, ts, depth")
                        .get(0))
                .map(row -> String.join(" ", row))
                .containsExactly(
                        "solve 10 100 0",
                        "step 10 40 1",
                        "MPI_Recv 20 40 2",
                        "MPI_Recv 40 60 1",
                        "Running 0 30 0",
                        "Waiting a message 30 50 0",
                        "Running 50 80 0");
    }

    @Test
    void manyCountersInSetsThatTakeTurnsAreColumnsAndRates() throws IOException {
        Files.writeString(
                folder.resolve("t.pcf"),
                "EVENT_TYPE\n"
                        + IntStream.range(0, 40)
                                .mapToObj(i -> "7 " + (42_000_000 + i) + " PAPI_N" + i + " [What]\n")
                                .collect(Collectors.joining()));
        Path trace = Files.writeString(folder.resolve("t.prv"), """
                #Paraver (01/01/2024 at 00:00):1000_ns:1(1):1:1(1:1),0
                2:1:1:1:1:0:42000000:0
                2:1:1:1:1:100:50000001:2:42000000:5
                2:1:1:1:1:300:42000039:7
                2:1:1:1:1:500:50000001:0:42000039:1:42000020:4
                """);
        Path tables = Readers.export(trace, folder.resolve("t.parquet"));
        assertThat(
                        Readers.duckDb(
                                tables,
                                "select begin_ns, end_ns, papi_n0, papi_n20, papi_n39 from calls union all select begin_ns, end_ns, papi_n0, papi_n20, papi_n39 from counters order by 2"))
                .map(row -> String.join(" ", row))
                .containsExactly("0 0 0 NULL NULL", "0 100 5 NULL NULL", "100 500 NULL 4 8");
        assertThat(Readers.perfetto(
                                Readers.export(trace, folder.resolve("t.pftrace")),
                                "select ts, value from counter join counter_track t on t.id = track_id where name = 'PAPI_N39 per second' order by ts")
                        .get(0))
                .map(row -> String.join(" ", row))
                .containsExactly("100 35000000", "300 5000000", "500 0");
    }

    @Test
    void theManualsQueriesAnswerTheirQuestions() throws IOException {
        Path run = Recordings.unpack("v5-callers", folder);
        Path tables = Readers.export(run, folder.resolve("run.parquet"));
        List<List<List<String>>> answers = Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Product.ROOT.resolve("docs/exports.md")))
                .results()
                .map(query -> Readers.duckDb(tables, query.group(1)))
                .toList();
        JsonObject report = Product.json("report", run, "-by", "caller");
        assertThat(answers).hasSize(3);
        JsonObject site =
                report.getAsJsonObject("tables").getAsJsonArray("caller").get(0).getAsJsonObject();
        assertThat(site.get("name").getAsString())
                .contains(answers.get(0).get(0).get(1));
        assertThat(answers.get(0).get(0).get(2)).isEqualTo(site.get("count").getAsString());
        assertThat("THREAD "
                        + report.getAsJsonObject("useful").get("mostThread").getAsString())
                .isEqualTo(answers.get(1).get(0).get(0));
        assertThat(answers.get(2))
                .map(row -> row.get(0) + " " + row.get(1))
                .containsExactlyInAnyOrder("node01 node01", "node01 node02", "node02 node01", "node02 node02");
        assertThat(answers.get(2).stream()
                        .mapToLong(row -> Long.parseLong(row.get(3)))
                        .sum())
                .isEqualTo(report.getAsJsonObject("messages").get("bytes").getAsLong());
    }
}
