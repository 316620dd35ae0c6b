package mpj2prv.configurations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import mpj2prv.support.Disk;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Started;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command line, its files, and configurations as people edit them. */
class ParamedirTest {
    private static final Path BUILT_IN =
            Product.ROOT.resolve("merger/src/main/resources/mpj2prv/internal/cfg/language");
    private static final String PROFILE = Cfg.window("Last Evt Val", "") + Cfg.table("Time", 1);

    @TempDir
    Path folder;

    private Path trace;
    private Path out;

    @BeforeEach
    void writeTrace() {
        trace = new PlainTrace(1).write(folder.resolve("t.prv"));
        out = folder.resolve("out.csv");
    }

    private Outcome apply(String body, Object... flags) {
        return Product.run("paramedir", List.of(flags), trace, Cfg.write(folder.resolve("c.cfg"), body), out);
    }

    @Test
    void aTableHasParamedirsBytesUnderThatName() {
        Disk.write(
                trace,
                "#Paraver (01/01/2024 at 00:00):4000_ns:1(2):1:2(1:1,1:1)\n2:1:1:1:1:1000:10:1\n2:2:1:2:1:3000:10:1\n");
        Disk.write(folder.resolve("t.pcf"), "EVENT_TYPE\n0 10 Phase\nVALUES\n1 solve[a.c]\n");
        Cfg.write(
                folder.resolve("my.cfg"),
                PROFILE.replace("Nanoseconds", "Microseconds")
                        .replace("Minimum: 0", "Minimum: 1")
                        .replace("Maximum: 7", "Maximum: 2"));
        Outcome done = Started.start(
                        folder, Map.of(), Product.ROOT.resolve("launch/paramedir"), List.of("my.cfg", "t.prv"))
                .await()
                .assertDone();
        assertThat(done.out()).isEqualTo("my file written.\n");
        assertThat(done.err()).contains("(50.0%) has values outside the table's range");
        assertThat(folder.resolve("my")).hasContent("""
   |solve|value 2|
   THREAD 1.1.1|3.00|0.00|
   THREAD 1.2.1|1.00|0.00|

   Total|4.00|0.00|
   Average|2.00|0.00|
   Maximum|3.00|0.00|
   Minimum|1.00|0.00|
   StDev|1.00|0.00|
   Avg/Max|0.67|-nan|

   """.replace('|', '\t'));
    }

    @Test
    void aRunGivesWhatItsTraceGives() throws IOException {
        Path run = Product.ROOT.resolve("tests/traces/halo");
        Path merged = Product.merge(run, folder.resolve("halo.prv.gz"));
        Path ofMessages = Cfg.write(
                folder.resolve("flight.cfg"),
                Cfg.window("Recv BandWidth", "").replace("=", "All") + "window_level appl\n");
        for (Path cfg :
                List.of(BUILT_IN.resolve("mpi-profile.cfg"), BUILT_IN.resolve("useful-histogram.cfg"), ofMessages)) {
            Product.run("paramedir", merged, cfg, out).assertDone();
            String expected = Files.readString(out);
            Product.run("paramedir", run, cfg, out, "-np", 3).assertDone();
            assertThat(out).hasContent(expected).content().containsPattern("\t[1-9]");
        }
    }

    @Test
    void flagsChangeTheDigitsAndChooseOnePlane() {
        apply(PROFILE, "-npr").assertDone();
        assertThat(out).content().contains("\t0.0000000000\t").doesNotContain("\t0.00\t");
        apply(
                        Cfg.window("Last Evt Val", "") + Cfg.window("State As Is", "") + Cfg.table("Time", 1)
                                + "Analyzer2D.3D_ControlWindow: 2\nAnalyzer2D.3D_FixedValue: 2\n",
                        "-p")
                .assertDone();
        assertThat(out)
                .content()
                .as("state 2 does not occur, so the first plane stands in")
                .startsWith("Unknown state 1\n")
                .containsOnlyOnce("Total");
    }

    /** Each row gives a filter with labels, and the one of plain numbers that it must equal. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            evt_type 1 10; evt_type_label 1 "Step of the solver"          | evt_type 1 20
            evt_type 1 10; evt_type_label 1 "Step  of the solver "        | evt_type 1 20
            evt_type 1 99; evt_type_label 1 "* of the *"                  | evt_type 2 10 20
            evt_type 1 20; evt_type_label 1 "Phase"                       | evt_type 1 20
            evt_type 2 99 20; evt_type_label 2 "Phase of*" "Unknown"      | evt_type 2 10 20
            evt_type 1 10; evt_value 1 1; evt_value_label 1 "exchange"    | evt_type 1 10; evt_value 1 2
            evt_type 1 10; evt_value 1 1; evt_value_label 1 "no such one" | evt_type 1 10; evt_value 1 1
            """)
    void aLabelThatTheTraceHasReplacesItsNumber(String labelled, String plain) throws IOException {
        Disk.write(
                folder.resolve("t.pcf"),
                "EVENT_TYPE\n0 10 Phase of the run\nVALUES\n1 solve\n2 exchange\n\nEVENT_TYPE\n0 20 Step of the solver\n");

        assertThat(timelineWith(labelled)).isEqualTo(timelineWith(plain)).isNotEqualTo(timelineWith("evt_type 1 10"));
    }

    private String timelineWith(String filter) throws IOException {
        apply(Cfg.window("Last Evt Val", "")
                        .replace("{ 2, {", filter.contains("evt_value") ? "{ 3, { {evt_value, =}," : "{ 2, {")
                        .replace("evt_type 2 10 20", filter.replace("; ", "\nwindow_filter_module ")))
                .assertDone();
        return Files.readString(out);
    }

    @Test
    void withoutItsEventsThereIsNoFile() {
        assertThat(apply(PROFILE.replace("2 10 20", "1 99")).assertDone().err())
                .contains("None of the events specified");
        assertThat(out).doesNotExist();
    }

    @Test
    void anEditedFileGivesTheSame() throws IOException {
        apply(PROFILE).assertDone();
        String expected = Files.readString(out);
        String text = Files.readString(folder.resolve("c.cfg"));
        for (String edited : List.of(
                text.replace("\n", "\r\n"),
                "\uFEFF" + text,
                text.toUpperCase(Locale.ROOT),
                text.toLowerCase(Locale.ROOT),
                text.replace(" ", " \t").replace("\n", " \n\n  "),
                text.stripTrailing())) {
            Disk.write(folder.resolve("c.cfg"), edited);
            Files.delete(out);
            Product.run("paramedir", trace, folder.resolve("c.cfg"), out).assertDone();
            assertThat(out).hasContent(expected);
        }
    }

    @Test
    void whatCannotBeEvaluatedIsRefusedWithItsLine() {
        String events = Cfg.window("Last Evt Val", "");
        Map.of(
                        events + Cfg.derived("add", "1 3") + Cfg.derived("add", "1 2"),
                        "window 3 does not come before",
                        PROFILE + "Analyzer2D.NumColumns: 1000000000\n",
                        "from 1 to 100000",
                        PROFILE.replace("Maximum: 7", "Maximum: 1e9"),
                        "the limit is 100,000",
                        Cfg.window("Last Evt Type", ""),
                        "\"Last Evt Type\" is not supported",
                        PROFILE.replace("Statistic: Time", "Statistic: Stdev Burst Time"),
                        "\"Stdev Burst Time\" is not supported",
                        PROFILE.replace("Delta: 1", "Delta: 0,5"),
                        "expected a number",
                        PROFILE.replace("Statistic", "Statistics"),
                        "did you mean")
                .forEach((body, cause) -> apply(body).assertFailed(1, "c.cfg, line", cause));
        apply(PROFILE, "--software-counters").assertFailed(2, "--software-counters", "only --cutter and --filter");
        assertThat(out).doesNotExist();
    }

    @Test
    void aMutatedFileGivesAResultOrNamesItself() {
        String text = Cfg.window("Last Evt Val", "") + Cfg.compose("Select Range", "1 4, 1 2")
                + Cfg.window("Given State", "2 3 5") + Cfg.derived("add", "1 2")
                + "window_object task { 0, 3, { 1, 0, 1 } }\n" + Cfg.table("Average value", 3);
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            int at = random.nextInt(text.length());
            String mutated = text.substring(0, at)
                    + List.of("", "", "-", "9999999999", "{", "}", ",", "\n", "0")
                            .get(random.nextInt(9))
                    + text.substring(Math.min(text.length(), at + random.nextInt(4)));
            Outcome outcome = apply(mutated);
            if (outcome.status() != 0) {
                assertThat(outcome.err()).as(mutated).contains("c.cfg").doesNotContain("Exception");
            }
        }
    }

    @Test
    void anOutputDoesNotReplaceTheUsersFile() {
        Disk.write(out, "my notes\n");
        apply(PROFILE).assertFailed(1, "out.csv");
        assertThat(out).hasContent("my notes\n");
    }
}
