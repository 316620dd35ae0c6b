package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs with a planted cause. Their sources lie beside the traces, and most sleep in place of work, so that their times are known. */
class DiagnosisTest {
    @TempDir
    static Path folder;

    private static Path cases;

    @BeforeAll
    static void unpack() {
        cases = Recordings.unpackAwkward("diagnosis", folder);
    }

    private static Path trace(String name) {
        return cases.resolve(name + ".prv");
    }

    private static JsonObject report(String name) {
        return Product.json("report", trace(name));
    }

    private static JsonElement at(JsonElement json, String path) {
        for (String step : path.split("\\.")) {
            json = json.isJsonArray()
                    ? json.getAsJsonArray().get(Integer.parseInt(step))
                    : json.getAsJsonObject().get(step);
        }
        return json;
    }

    private static List<JsonObject> findings(JsonObject report, String kind) {
        return report.getAsJsonArray("findings").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .filter(finding -> finding.get("kind").getAsString().equals(kind))
                .toList();
    }

    private static double share(JsonObject report, String kind) {
        return at(report, "account.losses").getAsJsonArray().asList().stream()
                        .filter(loss -> at(loss, "kind").getAsString().equals(kind))
                        .mapToDouble(loss -> at(loss, "time").getAsDouble())
                        .sum()
                / at(report, "account.total").getAsDouble();
    }

    /** The delay is the planted one, or for I/O and flushes that of the program's own timers. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        all-io               | io              | 1.1 |  980 | pwrite() in dump (allio.c:4)
        omp-uneven           | threadImbalance | 1.1 |  400 | thread 1.1.3 is busy for longer than the others in the parallel region uneven._omp_fn.0
        omp-critical         | lock            | 1.1 |  450 | in the parallel region critical._omp_fn.0
        thread-imbalance     | threadImbalance | 1.1 |  900 | thread 1.1.1
        even-regions         | lock            | 1.1 | 1440 | critical section
        poll-test            | lateSender      | 1.2 |  400 | MPI_Test in main (poll.c:6).
        immediate-collective | imbalance       | 1.2 |  240 | task 1.2 reaches MPI_Iallreduce late
        coll-neighbor        | imbalance       | 1.3 |  400 | task 1.3 reaches MPI_Neighbor_alltoall in main (colls.c:5) late
        fence-round          | imbalance       | 1.4 |  480 | 4 tasks reach MPI_Win_fence in main (fence.c:5) late
        send-block           | lateReceiver    | 1.2 |  410 | task 1.1 in MPI_Send in produce_blocking (isend.c:7)
        isend-wait           | lateReceiver    | 1.2 |  410 | task 1.1 in MPI_Wait in produce (isend.c:6)
        no-progress          | lateReceiver    | 1.2 |  350 | do not move on until it calls MPI
        many-sites           | imbalance       | 1.2 |  247 | most of all at MPI_Allreduce in main (sites.c:14), by 29.2 ms
        unfiltered           | lateSender      | 1.1 |   28 | MPI_Send
        checkpoint           | io              | 1.1 |  209 | in 60 calls of task 1.1
        persistent-halo      | lateSender      | 1.2 |  300 | task 1.2 reaches MPI_Startall
        token-ring           | pipeline        | 1.1 |  400 | one after another
        slow-master          | lateSender      | 1.1 |  375 | in MPI_Iprobe
        rows-and-columns     | imbalance       | 1.4 |  300 | task 1.4 reaches MPI_Allreduce
        omp-master           | threadImbalance | 1.2 |  600 | 2 threads are busy for longer
        serial-on-one        | serialPart      | 1.2 |  400 | before MPI_Allreduce
        post-start-wait      | lateSender      | 1.1 |  300 | in MPI_Win_wait
        ibarrier-waitall     | imbalance       | 1.3 |  300 | task 1.3 reaches MPI_Ibarrier
        pthread-barrier      | threadImbalance | 1.1 |  300 | thread 1.1.3 is busy for longer than the others in worker
        """)
    void oneFindingNamesThePlantedCause(String name, String kind, String task, long milliseconds, String words) {
        assertThat(findings(report(name), kind)).singleElement().satisfies(finding -> {
            assertThat(finding.get("task").getAsString()).isEqualTo(task);
            assertThat(finding.get("delay").getAsLong()).isCloseTo(milliseconds * 1_000_000, withinPercentage(5));
            assertThat(finding.get("text").getAsString()).contains(words);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "all-io, io, 0.88",
        "flush, flush, 0.65",
        "omp-uneven, threadImbalance, 0.53",
        "omp-critical, lock, 0.64",
        "omp-tasks, taskShortage, 0.67",
        "omp-bigtask, taskShortage, 0.53",
        "thread-imbalance, threadImbalance, 0.67",
        "mutex, lock, 0.73",
        "iallreduce, imbalance, 0.53",
        "mpi-io-late, imbalance, 0.6",
        "win-lock, lock, 0.65",
        "runtime-tasks, taskShortage, 0.8",
        "stateless-gpu, offload, 0.4"
    })
    void theCauseComesFirstAndHasItsShareOfTheAccount(String name, String kind, double share) {
        JsonObject report = report(name);

        assertThat(at(report, "findings.0.kind").getAsString()).isEqualTo(kind);
        assertThat(share(report, kind)).isCloseTo(share, withinPercentage(5));
    }

    @ParameterizedTest
    @CsvSource({
        "all-io, focus.efficiency.transfer, 1",
        "flush, focus.efficiency.transfer, 1",
        "poll-test, focus.efficiency.loadBalance, 0.6",
        "fence-round, iterations.efficiency.serialisation, 0.43",
        "fence-round, iterations.efficiency.transfer, 1",
        "win-lock, focus.efficiency.serialisation, 0.26",
        "win-lock, focus.efficiency.transfer, 1",
        "isend-wait, focus.efficiency.serialisation, 0.5",
        "isend-wait, focus.efficiency.transfer, 0.97",
        "no-progress, focus.efficiency.transfer, 1",
        "unfiltered, efficiency.serialisation, 0.5",
        "runtime-tasks, efficiency.parallel, 0.2",
        "stateless-gpu, efficiency.parallel, 0.45",
        "stateless-gpu, devices.parallel, 0.25",
        "stateless-gpu, devices.count, 2",
        "stateless-gpu, devices.work.0.time, 20000000",
        "all-io, io.0.bytes, 335544320",
        "omp-uneven, focus.efficiency.threads.balance, 0.47",
        "omp-bigtask, focus.efficiency.threads.serial, 1"
    })
    void aFigureHasItsTrueValue(String name, String field, double value) {
        assertThat(at(report(name), field).getAsDouble()).isCloseTo(value, withinPercentage(5));
    }

    @ParameterizedTest
    @CsvSource({"iallreduce, 1.3", "immediate-collective, 1.2", "mpi-io-late, 1.3"})
    void theLateTaskIsNamedAndHoldsTheCriticalPath(String name, String task) {
        assertThat(at(report(name), "findings.0.task").getAsString()).isEqualTo(task);
        assertThat(Product.run("report", trace(name)).out())
                .containsPattern("Critical path by task .*\n" + task + " .* 9\\d\\.\\d%");
    }

    @Test
    void aChainOfTasksIsToldFromOneLongTask() {
        assertThat(at(report("omp-tasks"), "findings.0.text").getAsString())
                .contains("tasks._omp_fn.1 run one after another");
        assertThat(at(report("omp-bigtask"), "findings.0.text").getAsString()).contains("That one task is too long");
        assertThat(at(report("omp-bigtask"), "focus.efficiency.serialFraction").getAsDouble())
                .isLessThan(0.01);
    }

    @Test
    void flushesAreNotPutDownToTheProgram() {
        assertThat(report("flush").getAsJsonArray("findings"))
                .singleElement()
                .asString()
                .contains("<buffer>");
        assertThat(Product.run("report", trace("flush")).out())
                .containsPattern("Critical path by code .*\nthe tracer's flushes");
    }

    @Test
    void twoTasksBehindOneWrapperAreTwoFindings() {
        List<JsonObject> findings = findings(report("wrapper"), "imbalance");

        assertThat(findings)
                .map(finding -> finding.get("task").getAsString() + " "
                        + finding.get("function").getAsString())
                .containsExactly("1.2 chemistry", "1.4 radiation");
        assertThat(findings.get(0).get("time").getAsLong()).isCloseTo(1_200_000_000L, withinPercentage(5));
        assertThat(findings.get(1).get("time").getAsLong()).isCloseTo(600_000_000L, withinPercentage(5));
        assertThat(findings.get(0).get("path").toString()).isEqualTo("[\"main\",\"chemistry\",\"global_sum\"]");
    }

    @Test
    void aFigureBesideATaskOrALineIsItsOwn() {
        assertThat(Product.run("report", trace("many-sites")).out())
                .containsPattern("task 1.2 at MPI_Allreduce in main \\(sites.c:14\\) +29.2 ms");
        assertThat(findings(Product.json("report", Recordings.unpack("v5-sampling", folder)), "imbalance")
                        .get(0)
                        .get("text")
                        .getAsString())
                .contains("2 tasks reach MPI_Barrier", "by 7.31 ms in 3 calls; most of all task 1.2, by 3.68 ms");
    }

    @ParameterizedTest
    @CsvSource({
        "repeated-calls, 5",
        "even-regions, 3",
        "gromacs-sampled, 101",
        "flush, 100",
        "wrapper, 10",
        "rows-and-columns, 12"
    })
    void iterationsAreTheProgramsOwnAndNoneIsSlow(String name, int count) {
        JsonObject report = report(name);

        assertThat(at(report, "iterations.count").getAsInt()).isEqualTo(count);
        assertThat(at(report, "iterations.calls").getAsJsonArray()).isNotEmpty();
        assertThat(findings(report, "slowIteration")).isEmpty();
    }

    @Test
    void pollsBetweenOtherCallsAreNeitherWorkNorAWait() {
        // This is a piece of HPC Challenge's RandomAccess, where both tasks poll between their updates.
        JsonObject report = report("scattered-polls");

        assertThat(at(report, "findings.0.text").getAsString()).startsWith("Unexplained: polls that find nothing");
        assertThat(share(report, "unexplained")).isGreaterThan(0.7);
        assertThat(at(report, "efficiency.parallel").getAsDouble()).isLessThan(0.2);
    }

    /** A loop at the start, and again at the end, with a hundred times as much other work between them. */
    @Test
    void aLoopWithLittleOfTheWorkIsNotTheRunsIteration() throws IOException {
        StringBuilder lines = new StringBuilder("#Paraver (01/01/2024 at 00:00):0_ns:1(1):1:1(1:1),0\n");
        long time = 0;
        for (int call = 0; call < 41_000; call++) {
            boolean isInLoop = call < 40_000 || call >= 40_500;
            long end = time + (isInLoop ? 2 : 16_000);
            lines.append("1:1:1:1:1:" + time + ":" + end + ":1\n2:1:1:1:1:" + end + ":50000001:3:80000001:"
                    + (isInLoop ? 1 : call) + ":50000001:0\n");
            time = end;
        }

        assertThat(Product.json("report", Files.writeString(folder.resolve("loop.prv"), lines))
                        .get("iterations")
                        .isJsonNull())
                .isTrue();
    }

    @Test
    void threadsThatShareTheirCoresAreSaidTo() {
        JsonObject report = report("gromacs-sampled");

        // The counter shows 0.47 s of CPU time in the 6.5 s for which each of the four is Running.
        assertThat(findings(report, "descheduled").get(0).get("time").getAsDouble())
                .isCloseTo(4 * 6.0e9, withinPercentage(5));
        assertThat(Product.run("report", trace("gromacs-sampled")).out())
                .contains("waiting for a core")
                .doesNotContain("ideal network would");
    }

    @Test
    void withoutMessageLinesThereIsNoFigureForThem() {
        for (JsonObject report : List.of(
                report("filtered"), Product.json("report", Recordings.unpack("v5-halo", folder), "-no-messages"))) {
            assertThat(List.of("lateSenders", "idealTime", "criticalPath", "efficiency.transfer"))
                    .allMatch(field -> at(report, field).isJsonNull());
            assertThat(at(report, "findings.0.kind").getAsString()).isEqualTo("unexplained");
            assertThat(report.get("notes").toString()).contains("no message lines");
        }
    }

    @Test
    void aCutSaysThatItLostTheMessagesAcrossItsEdges() {
        Path cut = folder.resolve("cut.prv");
        Product.run(Recordings.unpack("v5-callers", folder), "-from", "217067920ns", "-to", "218701832ns", "-o", cut)
                .assertDone();
        JsonObject report = Product.json("report", cut);

        assertThat(report.get("notes").toString()).contains("cross the edge of a cut");
        assertThat(at(report, "efficiency.serialisation").isJsonNull()).isTrue();
    }

    @Test
    void theScalingTableLeavesTheStartUpOut() {
        JsonObject series = Product.json("report", trace("scale1"), trace("scale2"), trace("scale4"));

        assertThat(series.get("series").getAsString()).isEqualTo("strong");
        assertThat(at(series, "traces.2.scaling.computation").getAsDouble()).isCloseTo(0.9, within(0.045));
        assertThat(at(series, "traces.2.scaling.speedup").getAsDouble()).isCloseTo(2.9, within(0.145));
    }

    @Test
    void anUnknownRuntimeGetsNoFigure() throws IOException {
        Path other = folder.resolve("other.prv");
        Files.writeString(other, Files.readString(trace("runtime-tasks")).replace(":8000000:", ":777:"));
        Files.writeString(
                folder.resolve("other.pcf"),
                Files.readString(cases.resolve("runtime-tasks.pcf")).replace("8000000 ", "777 "));
        JsonObject report = Product.json("report", other);

        assertThat(at(report, "efficiency.parallel").isJsonNull()).isTrue();
        assertThat(share(report, "unexplained")).isEqualTo(1);
        assertThat(report.get("notes").toString()).contains("always Running", "-by");
    }

    /** Two tasks share one device. Their kernels overlap from 200 to 300, and a copy sticks out of them from 500 to 600. */
    @Test
    void aDeviceIsBusyWhileAnyOfItsStreamsIs() throws IOException {
        Files.writeString(
                folder.resolve("gpu.row"),
                "LEVEL THREAD SIZE 6\na\nCUDA-D1.S1-n\nCUDA-D2.S1-n\nb\nCUDA-D1.S1-n\nCUDA-D1.S2-n\n");
        Path trace = Files.writeString(folder.resolve("gpu.prv"), """
            #Paraver (01/01/2024 at 00:00):1000_ns:1(2):1:2(3:1,3:1),0
            1:1:1:1:1:0:600:1
            1:1:1:1:1:600:1000:5
            2:1:1:1:1:600:63000000:4
            2:1:1:1:1:1000:63000000:0
            1:2:1:2:1:0:1000:1
            1:1:1:1:2:100:300:1
            2:1:1:1:2:100:63000006:3
            2:1:1:1:2:300:63000006:0
            1:1:1:1:3:0:200:1
            1:2:1:2:2:200:500:1
            1:2:1:2:3:400:600:17
            2:2:1:2:3:400:63000001:3:63000004:4096
            2:2:1:2:3:600:63000001:0
            """);

        for (int ranks : List.of(1, 3)) {
            JsonObject devices = Product.json("report", trace, "-np", ranks).getAsJsonObject("devices");
            assertThat(Stream.of(
                            "count",
                            "parallel",
                            "loadBalance",
                            "communication",
                            "orchestration",
                            "offload",
                            "work.0.bytes",
                            "work.1.bytes"))
                    .map(field -> at(devices, field).getAsDouble())
                    .containsExactly(2.0, 0.3, 0.75, 0.8, 0.5, 0.8, 4096.0, 0.0);
        }
    }

    /** One task's clock is put ahead, by more than the planted waits. */
    @ParameterizedTest
    @CsvSource({"send-block, lateReceivers", "poll-test, lateSenders", "wrapper, collectiveWaits"})
    void waitsDoNotDependOnAClocksOffset(String name, String waits) throws IOException {
        Path shifted = folder.resolve(name + "-shifted.prv");
        Files.write(
                shifted,
                Files.readAllLines(trace(name)).stream()
                        .map(line -> shiftSecondTask(line, 60_000_000))
                        .toList());
        Files.copy(cases.resolve(name + ".pcf"), folder.resolve(name + "-shifted.pcf"));
        // The focus would begin at the shifted end of MPI_Init, and so hold less.
        JsonObject report = Product.json("report", shifted, "-to", "100s");

        assertThat(at(report, waits + ".time").getAsDouble())
                .isCloseTo(at(report(name), waits + ".time").getAsDouble(), withinPercentage(5));
        assertThat(report.get("notes").toString()).contains("allow for offsets");
    }

    private static String shiftSecondTask(String line, long shift) {
        String[] fields = line.split(":");
        List<Integer> times = new ArrayList<>();
        if (line.matches("[123]:\\d+:1:2:.*")) {
            times.addAll(fields[0].equals("2") ? List.of(5) : List.of(5, 6));
        }
        if (fields[0].equals("3") && fields[9].equals("2")) {
            times.addAll(List.of(11, 12));
        }
        times.forEach(field -> fields[field] = String.valueOf(Long.parseLong(fields[field]) + shift));
        return String.join(":", fields);
    }
}
