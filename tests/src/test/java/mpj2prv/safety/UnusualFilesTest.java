package mpj2prv.safety;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import mpj2prv.support.Started;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Inputs that are cut short, in another encoding, or no files at all. */
class UnusualFilesTest {
    private static final Path HALO = Product.ROOT.resolve("tests/traces/halo");

    @TempDir
    Path folder;

    private List<List<Object>> readersOf(Path trace) {
        return List.of(
                List.of("report", trace),
                List.of("report", trace, "-np", 3),
                List.of("view", trace, "-o", folder.resolve("a.svg")),
                List.of(trace, "-o", folder.resolve("o.parquet")),
                List.of(trace, "-o", folder.resolve("o.pftrace")));
    }

    @Test
    void ourGzipWithoutItsClosingMemberIsDamaged() throws IOException {
        Path trace = Product.merge(Recordings.unpack("v5-lammps", folder), folder.resolve("t.prv.gz"));
        byte[] whole = Files.readAllBytes(trace);
        List<Integer> starts = Pattern.compile("\\x1f\\x8b\\x08\\x04.{8}P[VE]", Pattern.DOTALL)
                .matcher(new String(whole, ISO_8859_1))
                .results()
                .map(member -> member.start())
                .toList();

        for (int length : List.of(starts.get(2), starts.get(starts.size() - 1), whole.length - 1)) {
            Files.write(trace, Arrays.copyOf(whole, length));
            Product.run("check", trace).assertFailed(1, "t.prv.gz", "cut short");
            Product.run(trace, "-o", folder.resolve("o.prv")).assertFailed(1, "t.prv.gz", "cut short");
            readersOf(trace).forEach(command -> Product.run(command).assertFailed(1, "t.prv.gz", "cut short"));
        }
    }

    @Test
    void everyCommandSaysThatAPlainTraceEndsEarly() throws IOException {
        Path trace = Product.merge(HALO, folder.resolve("t.prv"));
        assertThat(Product.run("report", trace).err()).doesNotContain("cut short");
        List<String> lines = Files.readAllLines(trace);
        Files.write(trace, lines.subList(0, lines.size() / 2));

        assertThat(Product.run(trace, "-o", folder.resolve("o.prv")).err()).containsOnlyOnce("cut short");
        readersOf(trace)
                .forEach(command -> assertThat(Product.run(command).err())
                        .as("%s", command)
                        .containsOnlyOnce("cut short")
                        .contains("t.prv"));
    }

    @Test
    void aLabelThatIsNotUtf8IsNamedByItsLineAndStaysDistinct() throws IOException {
        Path trace = Files.writeString(folder.resolve("t.prv"), """
                #Paraver (01/01/2024 at 00:00):100_ns:0:1:1(1:0)
                1:0:1:1:1:0:100:1
                2:0:1:1:1:0:7:1
                2:0:1:1:1:60:7:2
                """);
        Files.writeString(folder.resolve("t.pcf"), "EVENT_TYPE\n0 7 Phase\nVALUES\n1 étape\n2 ètape\n", ISO_8859_1);

        readersOf(trace)
                .forEach(command -> assertThat(Product.run(command).assertDone().err())
                        .contains("t.pcf, line 4", "t.pcf, line 5", "not UTF-8"));
        assertThat(Product.run("report", trace, "-by", 7).out()).contains("\\xE9tape", "\\xE8tape");
        assertThat(Product.run(trace, "-o", folder.resolve("o.prv")).err()).isEmpty();
        assertThat(folder.resolve("o.pcf")).hasSameBinaryContentAs(folder.resolve("t.pcf"));
    }

    @Test
    void suchALabelOfARunIsNamedInItsSymbolFile() throws IOException {
        Path run = Recordings.unpack("v5-user-api", folder);
        Path symbols = Recordings.files(run.resolve("set-0"), ".sym").get(0);
        Files.writeString(symbols, "D 77 \"Größe\"\n", ISO_8859_1, StandardOpenOption.APPEND);

        assertThat(Product.run("report", run).assertDone().err())
                .contains(
                        symbols + ", line "
                                + Files.readAllLines(symbols, ISO_8859_1).size(),
                        "not UTF-8");
        assertThat(Product.run(run, "-o", folder.resolve("o.prv")).err()).doesNotContain("UTF-8");
    }

    @ParameterizedTest
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @CsvSource({".sym, 0", ".maps, 0", ".mpit, 0", ".mpit, 1", ".mpits, 0", ".spawn, 0", "t.pcf, 0", "t.row, 0"})
    void aPipeInPlaceOfAFileIsRefused(String ending, int number) throws IOException {
        Path run = Recordings.unpack("v5-callers", folder);
        Path input = ending.startsWith("t") ? Product.merge(run, folder.resolve("t.prv")) : run;
        Path searched = ending.equals(".sym") ? run.resolve("set-0") : run;
        Path file = ending.startsWith("t")
                ? folder.resolve(ending)
                : Recordings.files(searched, ending).get(number);
        Files.delete(file);
        Started.start(folder, Map.of(), "mkfifo", file).await().assertDone();

        Product.run(input, "-o", folder.resolve("o.prv"))
                .assertFailed(1, file.getFileName().toString());
    }

    @Test
    void anIndexDoesNotOutliveTheLabelsThatNameItsCounters() throws IOException {
        Path trace = Files.writeString(folder.resolve("i.prv"), """
                #Paraver (01/01/2024 at 00:00):200_ns:0:1:1(1:0)
                1:0:1:1:1:0:200:1
                2:0:1:1:1:0:44000001:200:44000002:100
                2:0:1:1:1:200:44000001:200:44000002:100
                """);
        Path figure = folder.resolve("a.svg");
        Product.run("view", trace, "-o", figure).assertDone();

        for (String counters : List.of("INSTRUCTIONS CYCLES", "CYCLES INSTRUCTIONS")) {
            Files.writeString(
                    folder.resolve("i.pcf"),
                    "EVENT_TYPE\n7 44000001 perf::%s [x]\n7 44000002 perf::%s [x]\n"
                            .formatted((Object[]) counters.split(" ")));
            Product.run("view", trace, "-colour", "ipc", "-o", figure).assertDone();
            String kept = Files.readString(figure);
            Files.move(folder.resolve("i.prv.index"), folder.resolve(counters));
            Product.run("view", trace, "-colour", "ipc", "-o", figure).assertDone();
            assertThat(figure).hasContent(kept);
        }
    }
}
