package mpj2prv.exporting;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import mpj2prv.support.Needs;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import mpj2prv.support.Started;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What independent readers find in the exports is what the report says. */
class ReadersAgreeTest {
    private static final String FAULTS = "select name from stats where value > 0 and severity != 'info'";

    /** As in the report, a line within one task is a message only if it leaves during an MPI call. */
    private static final String MESSAGES = """
            include perfetto module slices.with_context;
            select count(*), ifnull(sum(extract_arg(send.arg_set_id, 'debug.bytes')), 0) from thread_slice send
            where name = 'send' and (category = 'message' or exists(select 1 from thread_slice call where call.utid = send.utid
                and call.category = 'mpi' and call.ts <= send.ts and send.ts < call.ts + max(call.dur, 1)))""";

    @TempDir
    Path folder;

    private static List<List<String>> rows(JsonObject report, String list, String... fields) {
        return report.getAsJsonArray(list).asList().stream()
                .map(element -> Arrays.stream(fields)
                        .map(field -> element.getAsJsonObject().get(field).getAsString())
                        .toList())
                .toList();
    }

    private void assertAgree(JsonObject report, Path input, Object... options) throws IOException {
        List<List<String>> states = rows(report, "states", "name", "time");
        List<List<String>> calls = rows(report, "calls", "name", "count", "time");
        JsonObject sent = report.getAsJsonObject("messages");
        List<List<String>> messages = List.of(
                List.of(sent.get("count").getAsString(), sent.get("bytes").getAsString()));

        Path tables = Readers.export(input, folder.resolve("run.parquet"), options);
        assertThat(Readers.duckDb(tables, "select name, sum(end_ns - begin_ns) from states group by all"))
                .hasSameElementsAs(states);
        assertThat(Readers.duckDb(
                        tables,
                        "select name, count(*), sum(end_ns - begin_ns) from calls where kind = 'mpi' group by all"))
                .hasSameElementsAs(calls);
        assertThat(Readers.duckDb(
                        tables, "select count(*), ifnull(sum(bytes), 0) from messages where kind = 'message'"))
                .isEqualTo(messages);
        List<List<String>> flowing =
                Readers.duckDb(tables, "select count(*) from messages where physical_receive_ns >= logical_send_ns");

        Path trace = Readers.export(input, folder.resolve("run.pftrace"), options);
        List<List<List<String>>> found = Readers.perfetto(
                trace,
                "select name, sum(dur) from slice where category = 'state' and name != 'Idle' group by 1",
                "select name, count(*), sum(dur) from slice where category = 'mpi' group by 1",
                MESSAGES,
                "select count(*) from flow",
                "select count(*) from thread where upid is not null and tid > 0",
                FAULTS,
                "select name from slice where dur < 0");
        assertThat(found.get(0))
                .hasSameElementsAs(states.stream()
                        .filter(state -> !state.get(0).equals("Idle"))
                        .toList());
        assertThat(found.get(1)).hasSameElementsAs(calls);
        assertThat(found.subList(2, 7))
                .containsExactly(
                        messages, flowing, List.of(List.of(report.get("threads").getAsString())), List.of(), List.of());
    }

    @ParameterizedTest
    @MethodSource("mpj2prv.support.Recordings#names")
    void onEveryRecording(String name) throws IOException {
        Path run = Recordings.unpack(name, folder);
        assertAgree(Product.json("report", run), run);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-from 175ms -to 180ms -tasks 2,4 -np 3",
                "-repair-clocks -drop callers -no-messages",
                "-iterations 2-3 -np 2 -maxmem 16"
            })
    void onACutOfARunOrOfATrace(String options) throws IOException {
        Path run = Recordings.unpack("v5-hybrid", folder);
        List<String> words = List.of(options.split(" "));
        for (Path input : List.of(run, Product.merge(run, folder.resolve("whole.prv.gz")))) {
            Product.run(input, "-o", folder.resolve("cut.prv"), words).assertDone();
            assertAgree(Product.json("report", folder.resolve("cut.prv")), input, words);
        }
    }

    @Test
    void onCountersAndCallSites() {
        Path run = Recordings.unpack("v5-callers", folder);
        JsonObject tables = Product.json("report", run, "-by", "call,caller").getAsJsonObject("tables");
        Path export = Readers.export(run, folder.resolve("run.parquet"));
        assertThat(
                        Readers.duckDb(
                                export,
                                "select caller || ' (' || call_site || ')', count(*) from calls where caller is not null group by all"))
                .isNotEmpty()
                .hasSameElementsAs(rows(tables, "caller", "name", "count"));
        assertThat(Readers.duckDb(
                        export, "select name, sum(perf_task_clock) from calls where kind = 'mpi' group by all"))
                .hasSameElementsAs(tables.getAsJsonArray("call").asList().stream()
                        .map(JsonElement::getAsJsonObject)
                        .map(line -> List.of(
                                line.get("name").getAsString(),
                                line.getAsJsonObject("counters")
                                        .get("perf::TASK-CLOCK")
                                        .getAsString()))
                        .toList());
        assertThat(
                        Readers.duckDb(
                                export,
                                "select name, sum(bytes_sent), sum(bytes_received) from calls where name in ('MPI_Isend', 'MPI_Waitall', 'MPI_Allreduce') group by all"))
                .containsExactlyInAnyOrder(
                        List.of("MPI_Isend", "81920", "NULL"),
                        List.of("MPI_Waitall", "NULL", "81920"),
                        List.of("MPI_Allreduce", "64", "64"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"v5-hybrid", "v5-halo", "v5-lammps", "v5-sampling", "v5-user-api", "v5-system-calls"})
    void pyarrowAndFastparquetReadTheSameRowsWithAndWithoutDictionaries(String name) {
        Path tables = Readers.export(Recordings.unpack(name, folder), folder.resolve("run.parquet"), "-np", 2);

        Outcome read = Started.start(
                        folder,
                        Map.of(),
                        Needs.python(),
                        Product.ROOT.resolve("tests/fixtures/parquet-readers.py"),
                        tables)
                .await();

        assertThat(read.assertDone().out().lines())
                .containsExactlyInAnyOrderElementsOf(Readers.TABLES.stream()
                        .map(table -> table + " "
                                + Readers.duckDb(tables, "select count(*) from " + table)
                                        .get(0)
                                        .get(0))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void perfettoFindsTheSameInTheCompressedTrace(int ranks) throws IOException {
        Path run = Recordings.unpack("v5-lammps", folder);
        Path plain = Readers.export(run, folder.resolve("run.pftrace"));
        Path packed = Readers.export(run, folder.resolve("run.pftrace.gz"), "-np", ranks);
        String[] queries = {"select name, count(*), sum(dur) from slice group by 1", "select count(*) from flow", FAULTS
        };

        assertThat(Readers.perfetto(packed, queries)).isEqualTo(Readers.perfetto(plain, queries));
        assertThat(Files.size(packed)).isLessThan(Files.size(plain) / 2);
        Started.start(folder, Map.of(), "gzip", "-t", packed).await().assertDone();
    }

    @Test
    void callsDeeperThanPerfettoNestsKeepTheirTimes() throws IOException {
        int depth = 600;
        StringBuilder text = new StringBuilder("#Paraver (01/01/2024 at 00:00):10000_ns:0:1:1(1:0)\n");
        for (int time = 0; time < 2 * depth - 1; time++) {
            text.append("2:0:1:1:1:%d:60000019:%d\n".formatted(time, time < depth ? Math.min(time + 1, 2) : 0));
        }
        Path trace = Files.writeString(folder.resolve("deep.prv"), text + "2:0:1:1:1:10000:60000019:0\n");

        assertThat(Readers.perfetto(
                        Readers.export(trace, folder.resolve("deep.pftrace")),
                        "select name, count(*), sum(dur) from slice group by 1 order by 1",
                        FAULTS))
                .containsExactly(
                        List.of(
                                List.of("60000019=1", "1", "10000"),
                                List.of("60000019=2", "" + (depth - 1), "" + (depth - 1) * (depth - 1))),
                        List.of());
    }

    /** The trace processor that the tests have is older than these fields, so their bytes are looked for. */
    @Test
    void perfettoIsToldTheOrderOfTheTasks() throws IOException {
        Path trace = Readers.export(Recordings.unpack("v5-halo", folder), folder.resolve("run.pftrace"));
        String bytes = HexFormat.of().formatHex(Files.readAllBytes(trace));

        // The track with the uuid 0, and 1 in its fields 19 and 20.
        assertThat(bytes).contains("e203080800980101a00101");
        for (int task = 1; task <= 8; task++) {
            // The rank in field 12, and then the process with that id.
            assertThat(bytes).containsPattern("60%02x1a..08%1$02x".formatted(task));
        }
    }
}
