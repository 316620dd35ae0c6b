package mpj2prv.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mpj2prv.support.Disk;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code inspect}, {@code check} and {@code diff}. */
class ToolsTest {
    private static final String TRACE = """
            #Paraver (01/01/2020 at 00:00):100_ns:1(2):1:2(1:1,1:1),1
            c:1:1:2:1:2
            1:1:1:1:1:0:100:1
            2:2:1:2:1:10:50100004:1:7:1:7:2
            3:1:1:1:1:20:21:2:1:2:1:5:30:8:3
            """;

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @CsvSource({
        "0:100:1, 0:101:1, past the header's end time",
        "0:100:1, 50:10:1, end before they begin",
        "2:2:1:2:1, 2:2:1:3:1, no thread 1.3.1",
        "2:2:1:2:1, 2:3:1:2:1, on CPU 3",
        ":8:3, :8, 14 fields",
        "7:2, 7:x, not a number",
        "c:1:1:2:1:2, c:1:1:2:1:9, no task 9",
        "'),1', '),2', 2 are announced"
    })
    void checkNamesTheFault(String before, String after, String words) throws IOException {
        Product.run("check", write("good.prv", TRACE)).assertDone();
        Outcome outcome = Product.run("check", write("bad.prv", TRACE.replace(before, after)));
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).contains(words, "line ", "NOT valid");
    }

    @Test
    void mpi2prvsUnsortedLinesAreAWarning() {
        Path theirs = Recordings.unpack("v5-halo", folder).resolve("expected/default.prv");
        assertThat(Product.run("check", theirs).assertDone().out()).contains("warning: lines not sorted");
        assertThat(Product.run("check", "-strict", theirs).status()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"0:100:1, 0:99:1, 0", "7:1:7:2, 7:2:7:1, 10", ":8:3, :9:3, 20", "5:30, 5:31, 20"})
    void diffFindsTheFirstDifference(String before, String after, long time) throws IOException {
        Outcome outcome = Product.run("diff", write("a.prv", TRACE), write("b.prv", TRACE.replace(before, after)));
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).contains("first at " + time + " ns");
    }

    @Test
    void diffIgnoresIdsAndHowEventsShareLines() throws IOException {
        String other = TRACE.replace("c:1:1:", "c:1:5:")
                .replace("50100004:1:7:1:7:2", "7:1\n2:2:1:2:1:10:7:2:50100004:5")
                .replace("\n", "\r\n");
        assertThat(Product.run("diff", write("a.prv", TRACE), write("b.prv", other))
                        .assertDone()
                        .out())
                .isEqualTo("same\n");
    }

    @Test
    void bothReadGzipAndRefuseOneThatIsCutShort() throws IOException {
        Path run = Recordings.unpack("v5-halo", folder);
        Path packed = Product.merge(run, folder.resolve("out.prv.gz"));
        Product.run("diff", run.resolve("expected/default.prv"), packed).assertDone();
        Disk.truncate(packed, Files.size(packed) - 100);
        Product.run("check", packed).assertFailed(1, "out.prv.gz", "cut short");
    }

    @Test
    void inspectTellsWhatTheMergeThenFinds() throws IOException {
        Path run = Recordings.unpack("v4-hybrid", folder);
        JsonObject found = Product.json("inspect", run);
        Path trace = Product.merge(run, folder.resolve("out.prv"));

        assertThat(found.get("threads").getAsInt())
                .isEqualTo(Recordings.files(run, ".mpit").size());
        assertThat(found.get("release").getAsString()).isEqualTo("4.2.15");
        assertThat(found.get("models").toString()).contains("MPI", "OpenMP").doesNotContain("CUDA");
        assertThat(found.get("complete").getAsBoolean()).isTrue();
        assertThat(found.get("messages").getAsInt())
                .isEqualTo(Prv.read(trace).messages().size());
        assertThat(found.get("durationNs").getAsLong())
                .isEqualTo(Prv.read(trace).endTime());
        assertThat(found.getAsJsonObject("needs").get("traceBytes").getAsLong())
                .isCloseTo(Files.size(trace), withinPercentage(25));
        assertThat(Product.run("inspect", run).assertDone().out()).contains("4.2.15", "OpenMP");
    }
}
