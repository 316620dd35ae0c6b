package mpj2prv.configurations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** paramedir's cutter and filter. */
class TraceToolsTest {
    @TempDir
    Path folder;

    private Path trace;

    @BeforeEach
    void writeTrace() {
        trace = folder.resolve("t.prv");
        Disk.write(trace, """
   #Paraver (01/01/2024 at 00:00):1000_ns:1(2):1:2(1:1,1:1)
   1:1:1:1:1:0:350:1
   1:2:1:2:1:0:320:1
   2:1:1:1:1:310:42000050:9
   1:2:1:2:1:320:500:3
   2:2:1:2:1:320:42000050:12
   3:2:1:2:1:340:345:1:1:1:1:340:350:80:1
   1:1:1:1:1:350:800:3
   1:2:1:2:1:500:600:1
   2:2:1:2:1:500:42000050:15:7:0
   2:1:1:1:1:750:42000050:18
   """);
        Disk.write(folder.resolve("t.pcf"), "STATES\n1 Running\n3 Waiting\n");
    }

    private Path xml(String sections) {
        Disk.write(folder.resolve("tools.xml"), "<config>" + sections + "</config>");
        return folder.resolve("tools.xml");
    }

    private static String cutter(int times, int breaks, int removes, int events) {
        return "<cutter><by_time>1</by_time><minimum_time>300</minimum_time><maximum_time>700</maximum_time><original_time>%d</original_time><break_states>%d</break_states><remove_first_states>%d</remove_first_states><remove_last_states>%3$d</remove_last_states><keep_events>%d</keep_events></cutter>"
                .formatted(times, breaks, removes, events);
    }

    private static List<String> linesOf(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .map(line -> line.replaceFirst("#Paraver.*?\\):(\\d+)_ns.*", "end $1"))
                .toList();
    }

    @Test
    void droppingCrossingStatesMakesTheFirstRecordTimeZero() throws IOException {
        Product.run("paramedir", "--cutter", trace, xml(cutter(0, 0, 1, 1)), "-np", 2)
                .assertDone();
        assertThat(linesOf(folder.resolve("t.chop1.prv")))
                .contains(
                        "end 280",
                        "1:2:1:2:1:0:180:3",
                        "1:2:1:2:1:180:280:1",
                        "2:2:1:2:1:0:42000050:0",
                        "3:2:1:2:1:20:25:1:1:1:1:20:30:80:1")
                .noneMatch(line -> line.startsWith("1:1:"));
    }

    @Test
    void crossingStatesAreClippedOrKept() throws IOException {
        Product.run("paramedir", "-c", trace, xml(cutter(0, 1, 0, 0))).assertDone();
        assertThat(linesOf(folder.resolve("t.chop1.prv")))
                .contains("end 400", "1:1:1:1:1:0:50:1", "1:1:1:1:1:50:400:3");
        Product.run("paramedir", "-c", trace, xml(cutter(1, 1, 0, 1))).assertDone();
        assertThat(linesOf(folder.resolve("t.chop2.prv")))
                .contains("end 1000", "1:1:1:1:1:0:350:1", "1:1:1:1:1:350:800:3", "2:1:1:1:1:750:42000050:18");
    }

    @Test
    void theFilterWritesTheNameThatIsGiven() throws IOException {
        Path made = folder.resolve("t.prv.roifilter");
        Product.run(
                        "paramedir",
                        "--filter",
                        xml(
                                "<filter><discard_communications>1</discard_communications><states>running<min_state_time>330</min_state_time></states><types><type>42000000-42999999<value>15</value></type></types></filter>"),
                        "--output-name",
                        folder.resolve("t.part.gz"),
                        trace)
                .assertDone();
        try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve("t.part.gz")))) {
            Files.copy(in, made);
        }
        assertThat(folder.resolve("t.ppcf")).content().contains("Running");
        assertThat(linesOf(made)).containsExactly("end 1000", "1:1:1:1:1:0:350:1", "2:2:1:2:1:500:42000050:15");
    }

    @Test
    void configurationsUseTheResultOfBothTools() {
        Path cfg =
                Cfg.write(folder.resolve("c.cfg"), Cfg.window("State As Is", "").replace("=", "All"));
        Path tools = xml(cutter(0, 1, 0, 0) + "<filter><states>Waiting</states></filter>");
        Product.run("paramedir", "-c", "-f", trace, tools, cfg, folder.resolve("out.csv"), "-np", 2)
                .assertDone();
        assertThat(folder.resolve("t.chop1.filter1.prv")).exists();
        assertThat(folder.resolve("out.csv"))
                .content()
                .startsWith("1.1.1\t0.00\t50.00\t0.00\n1.1.1\t50.00\t350.00\t3.00\n");
        Product.run("paramedir", "-c", trace, tools, cfg, folder.resolve("missing/out.csv"))
                .assertFailed(1, "missing");
    }

    @Test
    void faultyXmlIsRefused() {
        Map.of(
                        "<cutter>",
                        "no valid XML",
                        "<filter/>",
                        "no section <cutter>",
                        cutter(0, 1, 0, 0).replace("300", "3e2"),
                        "<minimum_time> holds",
                        cutter(0, 1, 0, 0).replace("keep_events", "keep_event"),
                        "<keep_event>",
                        cutter(2, 1, 0, 0),
                        "0 or 1")
                .forEach((sections, cause) ->
                        Product.run("paramedir", "-c", trace, xml(sections)).assertFailed(1, "tools.xml", cause));
        assertThat(folder.resolve("t.chop1.prv")).doesNotExist();
    }
}
