package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code -stats} tells of the commands that write no trace. */
class StatisticsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "report,1,start plan translate match unify analyse replay",
        "report,3,start plan translate match unify analyse replay",
        "view,2,start plan translate match unify read index draw"
    })
    void everyStageHasItsWorkAndASpanWithinThat(String command, int ranks, String stages) throws IOException {
        Path file = folder.resolve("stats.json");
        List<Object> output = command.equals("view") ? List.of("-o", folder.resolve("out.svg")) : List.of();
        Product.run(
                        command,
                        Recordings.unpack("v5-lammps", folder),
                        output,
                        "-np",
                        ranks,
                        "-threads",
                        4,
                        "-stats",
                        file)
                .assertDone();
        JsonArray all =
                JsonParser.parseString(Files.readString(file)).getAsJsonObject().getAsJsonArray("ranks");
        assertThat(all).hasSize(ranks).allSatisfy(rank -> {
            JsonObject byName = rank.getAsJsonObject().getAsJsonObject("stages");
            assertThat(byName.keySet()).containsExactly(stages.split(" "));
            assertThat(rank.getAsJsonObject().get("readBytes").getAsLong()).isPositive();
            JsonObject translate = byName.getAsJsonObject("translate");
            assertThat(translate.get("spanSeconds").getAsDouble()
                            - translate.get("pauseSeconds").getAsDouble())
                    .isPositive()
                    .isLessThan(translate.get("cpuSeconds").getAsDouble());
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"report", "view"})
    void itNeverReplacesTheInputsLabels(String command) throws IOException {
        Path trace = Product.merge(Recordings.unpack("v5-halo", folder), folder.resolve("t.prv"));
        Path labels = folder.resolve("t.pcf");
        String before = Files.readString(labels);
        Product.run(command, trace, "-stats", Files.createSymbolicLink(folder.resolve("stats.json"), labels))
                .assertFailed(2, "stats.json");
        assertThat(labels).hasContent(before);
    }
}
