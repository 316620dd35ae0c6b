package mpj2prv.safety;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Paraver loads without complaint, every command loads. */
class ForeignTracesTest {
    private static final String TRACE = """
            #Paraver (01/01/2020 at 00:00):100_ns:2(1,1):1:2(1:1,1:2),1
            c:1:1:2:1:2
            1:1:1:1:1:0:40:1
            1:0:1:2:1:0:100:1
            2:2:1:2:1:10:7:1
            3:1:1:1:1:20:21:2:1:2:1:5:30:8:3
            1:1:1:1:1:40:100:3
            """;

    @TempDir
    Path folder;

    private void assertUsable(Path trace) {
        Product.run("check", trace).assertDone();
        Product.run("view", trace, "-o", folder.resolve("figure.svg")).assertDone();
    }

    @ParameterizedTest
    @ValueSource(strings = {"bare-nodes", "null-member", "collective-records"})
    void oldFormsGiveTheFiguresOfThePlainOne(String name) {
        Path traces = Recordings.unpackAwkward("old-format", folder);
        Path trace = traces.resolve(name + ".prv");

        assertUsable(trace);
        assertThat(Product.json("report", trace).get("efficiency"))
                .isEqualTo(Product.json("report", traces.resolve("plain.prv")).get("efficiency"));
        assertThat(Product.run("report", trace).out()).contains("60.0%");
        Product.run("diff", trace, trace).assertDone();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "c:1:1 | C:1:1",
                "2:1:2\\n | 2:1:2:\\n",
                "),1 | ),",
                "),1 | )",
                "),1 | ):1",
                "2(1,1) | 2",
                "2(1:1,1:2) | 2(1:1, 1:2)",
                "100_ns | 1.0e2_ns",
                "100_ns | 00000000000000000100_ns",
                "100_ns | +100 _ns",
                "1:2(1:1 | 1:2:(1:1",
                "2(1,1) | 2(1,1,)",
                "2(1:1,1:2) | 2(1:1,1:2,)",
                "2(1,1):1: | +2 nodes(1 cpu,1 cpu):1 application:",
                "#Paraver | new format\\n#Paraver",
                "#Paraver ( | # Paraver trace (",
                ":0:100:1 | :0:-1:1",
                ":0:40:1 | :0:-1:1",
                ":40:100:3 | :40:-1:3",
                ":0:40:1 | :0:40:1:9",
                ":8:3 | :8:3:0",
                "10:7:1 | 10:7:1:",
                "1:0:1:2:1 | 1::1:2:1",
                "10:7:1 | 10:7:1\\n2:2:1:2:1:10\\n4:1:1:1:1:10:1:8:8:10:0"
            })
    void anotherSpellingMeansTheSame(String usual, String other) throws IOException {
        String text = TRACE.replace(usual.translateEscapes(), other.translateEscapes());
        assertThat(text).isNotEqualTo(TRACE);
        Path trace = Files.writeString(folder.resolve("other.prv"), text);

        assertUsable(trace);
        Product.run("diff", Files.writeString(folder.resolve("usual.prv"), TRACE), trace)
                .assertDone();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"c:1:1:2:1:2 | c:world | line 2", "1:2),1 | 1:3),1 | node 3 of 2"})
    void aHeaderThatMakesNoSenseOpensAndCheckNamesIt(String usual, String other, String words) throws IOException {
        Path trace = Files.writeString(folder.resolve("odd.prv"), TRACE.replace(usual, other));

        Product.run("report", trace).assertDone();
        Product.run("view", trace, "-fold", "node", "-o", folder.resolve("figure.svg"))
                .assertDone();
        Outcome outcome = Product.run("check", trace);
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).contains(words);
    }

    @Test
    void rowsWithoutANameAreOnlyAWarning() throws IOException {
        Path trace = Files.writeString(folder.resolve("t.prv"), TRACE);
        Files.writeString(folder.resolve("t.row"), "LEVEL NODE SIZE 1\nfirst\n");

        assertThat(Product.run("check", trace).assertDone().out()).contains("warning: fewer row names");
    }

    @Test
    void linesEndedByCarriageReturnsAloneAreNotTakenForOneHeader() throws IOException {
        Path trace = Files.writeString(folder.resolve("returns.prv"), TRACE.replace('\n', '\r'));

        Product.run("report", trace).assertFailed(1, "returns.prv", "carriage returns");
    }
}
