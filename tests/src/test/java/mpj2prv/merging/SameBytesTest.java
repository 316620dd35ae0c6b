package mpj2prv.merging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import mpj2prv.benchmarks.Workload;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import mpj2prv.support.Started;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SameBytesTest {
    @TempDir
    static Path folder;

    static Path run;
    static Path reference;

    @BeforeAll
    static void mergeOnce() throws IOException {
        Workload workload = new Workload().tasks(12).steps(9_000);
        workload.counters = 4;
        workload.threads = 2;
        workload.tasksPerNode = 5;
        run = workload.generate(folder.resolve("run"));
        reference = Product.merge(run, folder.resolve("reference.prv"), "-threads", 1);
    }

    private static List<JsonObject> mergeAlike(Object... options) throws IOException {
        Path statistics = folder.resolve("stats.json");
        Product.run(run, "-o", folder.resolve("other.prv"), "-stats", statistics, List.of(options))
                .assertDone();
        Disk.assertSameBytes(folder.resolve("other.prv"), reference);
        return JsonParser.parseString(Files.readString(statistics))
                .getAsJsonObject()
                .getAsJsonArray("ranks")
                .asList()
                .stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"1,2", "1,5", "2,1", "3,2", "7,1", "7,3", "14,1"})
    void forAnyRanksAndThreads(int ranks, int threads) throws IOException {
        assertThat(mergeAlike("-np", ranks, "-threads", threads)).hasSize(ranks);
    }

    @ParameterizedTest
    @CsvSource({"1,1", "1,4", "2,2", "3,1"})
    void whenEveryRankSpills(int ranks, int threads) throws IOException {
        assertThat(mergeAlike("-np", ranks, "-threads", threads, "-maxmem", 16))
                .allSatisfy(
                        rank -> assertThat(rank.get("spilledBytes").getAsLong()).isPositive());
    }

    @Test
    void eachOfThreeRanksReadsAndWritesAFairShare() throws IOException {
        String err = Product.run(run, "-o", folder.resolve("other.prv"), "-np", 3, "-v")
                .assertDone()
                .err();
        List<MatchResult> lines = Pattern.compile("(?m)^rank \\d: read (\\d+) bytes, wrote (\\d+) bytes$")
                .matcher(err)
                .results()
                .toList();
        long input = Recordings.files(run, ".mpit").stream()
                .mapToLong(file -> file.toFile().length())
                .sum();

        assertThat(err).contains("plan: ", "translate: ", "match: ", "unify: ", "write: ");
        assertThat(lines).hasSize(3);
        for (int group = 1; group <= 2; group++) {
            int column = group;
            long whole = column == 1 ? input : Files.size(reference);
            List<Long> shares =
                    lines.stream().map(line -> Long.valueOf(line.group(column))).toList();
            assertThat(shares).allSatisfy(share -> assertThat(share).isCloseTo(whole / 3, withinPercentage(15)));
            assertThat(shares.stream().mapToLong(Long::longValue).sum()).isEqualTo(whole);
        }
    }

    @Test
    void onceDecompressed() throws IOException {
        Path packed = folder.resolve("packed.prv.gz");
        Product.run(run, "-o", packed, "-np", 3).assertDone();
        Started.start(folder, Map.of(), "gzip", "-d", packed).await().assertDone();
        Disk.assertSameBytes(packed, reference);
    }
}
