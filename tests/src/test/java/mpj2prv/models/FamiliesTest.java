package mpj2prv.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import mpj2prv.benchmarks.Records;
import mpj2prv.support.BuiltRun;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules that are more than a table row, for the families that no recording holds. */
class FamiliesTest {
    @TempDir
    Path folder;

    private BuiltRun run() {
        return new BuiltRun(folder).symbols("K 1000 \"scale\" \"gpu.cu\" 12\nO 2000 \"work\" \"tasks.c\" 7\n");
    }

    @Test
    void aKernelIsLaunchedOnTheHostAndRunsOnTheDevice() throws IOException {
        Prv trace = run().task(
                        host -> {
                            host.parameters(1, 0).put(10, 63_000_000, 1);
                            host.put(10, 63_000_009, 0x1000);
                            host.message(-1, 0, 5, 0).aux(5).put(15, 40_000_021, 0);
                            host.put(20, 63_000_009, 0);
                            host.parameters(0, 0).put(20, 63_000_000, 1);
                        },
                        device -> {
                            device.parameters(1, 0).put(30, 63_100_000, 1);
                            device.aux(256L << 32 | 16).put(30, 63_000_006, 0x1000);
                            device.message(-1, 0, 5, 0).aux(5).put(30, 40_000_022, 0);
                            device.put(50, 63_000_006, 0);
                            device.parameters(0, 0).put(50, 63_100_000, 1);
                            device.parameters(1, 4096).put(60, 63_100_000, 3);
                            device.parameters(0, 4096).put(70, 63_100_000, 3);
                        })
                .merge();

        assertThat(trace.labelled(63_000_009)).containsExactly("scale", "End");
        assertThat(trace.labelled(63_000_006)).containsExactly("scale", "End");
        assertThat(trace.labelled(63_000_007).get(0)).startsWith("gpu.cu:12");
        assertThat(List.of(trace.values(63_000_011), trace.values(63_000_012), trace.values(63_000_004)))
                .containsExactly(List.of(16L), List.of(256L), List.of(4096L));
        assertThat(trace.states())
                .contains(
                        new Prv.State("1.1.1", 10, 20, 32),
                        new Prv.State("1.1.2", 30, 50, 1),
                        new Prv.State("1.1.2", 60, 70, 17));
        assertThat(trace.messages()).containsExactly(new Prv.Message("1.1.1", 15, 15, "1.1.2", 30, 30, 0, 5));
    }

    @Test
    void cudaOfExtrae3IsRecognisedAndWrittenWithTodaysNumbers() throws IOException {
        Prv trace = run().task(
                        host -> {
                            host.put(10, 63_100_003, 1);
                            host.put(20, 63_100_003, 0);
                        },
                        device -> {
                            device.put(30, 63_200_001, 0x1000);
                            device.put(50, 63_200_001, 0);
                        })
                .merge();

        assertThat(trace.labelled(63_000_000)).containsExactly("cudaMemcpy", "End");
        assertThat(trace.labelled(63_000_006)).containsExactly("scale", "End");
        assertThat(trace.states()).contains(new Prv.State("1.1.2", 30, 50, 1));
    }

    @Test
    void launchAndExecutionAreNotSwappedForExtrae433() throws IOException {
        Prv trace = run().task(host -> host.put(10, 63_000_006, 0x1000), device -> {
                    device.parameters(1, 0).put(30, 63_000_001, 1);
                    device.put(30, 63_000_009, 0x1000);
                })
                .merge();

        assertThat(trace.events())
                .contains(new Prv.Event("1.1.1", 10, 63_000_009, 2), new Prv.Event("1.1.2", 30, 63_000_006, 2));
    }

    @ParameterizedTest
    @CsvSource({"4.1.2,60010", "4.2.3,60011", "5.1.2,60012"})
    void theOutlinedRoutineIsFoundInEveryNumbering(String release, int input) throws IOException {
        Prv trace = run().task(main -> {}, worker -> {
                    worker.put(10, input, 0x2000);
                    worker.put(20, input, 0);
                })
                .merge("-extrae-version", release);

        assertThat(trace.labelled(60_012)).containsExactly("work", "End");
        assertThat(trace.states()).contains(new Prv.State("1.1.2", 10, 20, 1));
    }

    @Test
    void aNumberingThatTheFilesDoNotShowIsAskedFor() throws IOException {
        Path files = run().task(out -> out.put(10, 60_014, 0)).finish();
        assertThat(Product.run(files, "-o", folder.resolve("a.prv"))
                        .assertDone()
                        .err())
                .contains("guessed-release", "-extrae-version");
    }

    @Test
    void aDependentTaskGetsALineFromItsPredecessor() throws IOException {
        Prv trace = run().task(
                        first -> {
                            first.parameters(7, 8).put(5, 60_000_058, 3);
                            first.parameters(7, 0).put(10, 60_000_059, 0x2000);
                            first.parameters(7, 0).put(20, 60_000_059, 0);
                        },
                        second -> second.parameters(8, 0).put(25, 60_000_059, 0x2000))
                .merge();

        assertThat(trace.messages()).containsExactly(new Prv.Message("1.1.1", 20, 20, "1.1.2", 25, 25, 0, 3));
    }

    @Test
    void aSampledAddressNamesTheAllocationThatHoldsItUntilThatIsFreed() throws IOException {
        Prv trace = run().task(out -> {
                    out.parameters(64, 0).put(10, 40_000_040, 1);
                    out.put(10, 70_000_001, 0x2001);
                    out.parameters(0x9000, 0).put(20, 40_000_040, 0);
                    out.parameters(0x903F, 0).put(30, 32_000_000, 0x2000);
                    out.parameters(0x9040, 0).put(31, 32_000_000, 0x2000);
                    out.parameters(0x9000, 0).put(40, 40_000_041, 1);
                    out.put(41, 40_000_041, 0);
                    out.parameters(0x9000, 0).put(50, 32_000_000, 0x2000);
                })
                .merge();

        assertThat(trace.labelled(32_000_007)).containsExactly("tasks.c:7", "??", "??");
        assertThat(trace.labelled(32_000_009)).containsExactly("tasks.c:7");
    }

    @Test
    void transfersCarryTheirSizesAndGaspiRanksAreShownAsTheyAre() throws IOException {
        Prv trace = run().task(out -> {
                    out.message(0, 800, 0, 0).put(10, 52_000_012, 1);
                    out.message(0, -1, 0, 0).put(20, 52_000_041, 1);
                    out.parameters(512, 0).put(30, 64_000_018, 1);
                    out.put(40, 69_000_002, 4);
                })
                .merge();

        assertThat(List.of(trace.values(52_100_000), trace.values(52_200_000), trace.values(64_099_999)))
                .containsExactly(List.of(800L), List.of(0xFFFF_FFFFL), List.of(512L));
        assertThat(trace.labelled(69_000_002)).containsExactly("3");
    }

    @Test
    void onLineRecordsJoinTheirThread() throws IOException {
        Path files = run().task(out -> out.parameters(9, 0).put(20, Records.USER_EVENT, 7_000))
                .finish();
        Path other = new BuiltRun(folder.resolve("other"))
                .task(out -> out.parameters(6, 0).put(10, 50_000, 90_000_001))
                .finish();
        byte[] records = Files.readAllBytes(Recordings.files(other, ".mpit").get(0));
        Path thread = Recordings.files(files.resolve("set-0"), ".mpit").get(0);
        Files.write(
                Path.of(thread.toString().replace(".mpit", ".online")), Arrays.copyOfRange(records, 2 * 112, 3 * 112));

        Prv trace = Prv.read(Product.merge(files, folder.resolve("out.prv")));
        assertThat(trace.labelled(90_000_001)).containsExactly("Cluster 1");
        assertThat(trace.values(7_000)).containsExactly(9L);
    }

    @ParameterizedTest
    @ValueSource(ints = {50_000_020, 50_000_021, 50_000_022, 50_000_032})
    void everyKindOfPersistentSendDrawsItsLine(int kind) throws IOException {
        Prv trace = run().task(out -> out.message(1, 8, 3, 1).put(10, 50_000_070, kind))
                .task(out -> {
                    out.put(5, Records.RECV, 1);
                    out.message(0, 8, 3, 1).put(20, Records.RECV, 0);
                })
                .merge();

        assertThat(trace.messages()).containsExactly(new Prv.Message("1.1.1", 10, 10, "1.2.1", 5, 20, 8, 3));
    }
}
