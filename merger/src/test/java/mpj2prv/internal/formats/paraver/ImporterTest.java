package mpj2prv.internal.formats.paraver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import mpj2prv.internal.trace.Traces;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImporterTest {
    @TempDir
    Path folder;

    @Test
    void recordsComeInOrderOfTimeWhateverTheOrderOfTheLines() throws IOException {
        Traces.with(
                folder,
                1,
                """
2:1:1:1:1:50:7:3
1:1:1:1:1:20:40:1
2:1:1:1:1:60:7:4
2:1:1:1:1:10:7:1
""",
                trace -> assertThat(Traces.recordsOf(trace))
                        .containsExactly("0: 10 7=1", "0: 20-40 state 1", "0: 50 7=3", "0: 60 7=4"));
    }

    @Test
    void aStateWithoutAnEndLastsUntilTheNextOrTheTracesEnd() throws IOException {
        Traces.with(
                folder,
                1,
                """
1:1:1:1:1:0:-1:1
1:1:1:1:1:30:-1:3
""",
                trace -> assertThat(Traces.recordsOf(trace)).containsExactly("0: 0-30 state 1", "0: 30-100 state 3"));
    }

    @ParameterizedTest
    @CsvSource({
        "1:1:1:1:1:0:90:1, 100",
        "1:1:1:1:1:0:120:1, 120",
        "2:1:1:1:1:130:7:1, 130",
        "3:1:1:1:1:10:10:2:1:2:1:20:140:8:0, 140"
    })
    void theTraceEndsWithItsHeaderOrItsLatestRecord(String line, long end) throws IOException {
        Traces.with(
                folder,
                1,
                line + "\n",
                trace -> assertThat(trace.definitions().header().endTime()).isEqualTo(end));
    }

    @Test
    void onlyALineBetweenTasksIsTakenForAnMpiMessageThatRunsBackwards() throws IOException {
        Traces.with(folder, 2, """
    3:1:1:1:1:10:10:1:1:1:2:5:5:8:0
    3:1:1:1:1:30:30:2:1:2:1:20:20:8:0
    3:1:1:1:1:40:40:2:1:2:1:20:40:8:0
    """, trace -> {
            assertThat(trace.backwardMessages().all()).isEqualTo(1);
            assertThat(trace.backwardMessages().withinNodes()).isEqualTo(1);
        });
    }

    /** A line that ends in a blank is never joined to the one before. */
    @Test
    void eventsThatAreJoinedToTheirStateAreStoredAsIfTheyStoodAlone() throws IOException {
        Random random = new Random(1);
        StringBuilder lines = new StringBuilder();
        for (int step = 0; step < 3_000; step++) {
            long time = step / 2 * 10L + (random.nextInt(10) == 0 ? -random.nextInt(step + 1) / 2 : 0);
            // The start of the file decides which CPU is the usual one.
            int cpu = step > 2_000 && random.nextInt(5) == 0 ? 2 : 1;
            String start = ":" + cpu + ":1:1:" + (1 + random.nextInt(2)) + ":" + time;
            String end = random.nextInt(50) == 0
                    ? "-1"
                    : Long.toString(time + (random.nextInt(20) == 0 ? 1L << 33 : random.nextInt(9)));
            lines.append("1" + start + ":" + end + ":" + random.nextInt(70) + "\n");
            for (int line = random.nextInt(3); line > 0; line--) {
                lines.append("2" + start
                        + (":" + (7 + random.nextInt(2) * 50_000_000) + ":" + step)
                                .repeat(random.nextInt(30) == 0 ? 60 : 1)
                        + "\n");
            }
        }
        List<List<String>> stored = new ArrayList<>();
        for (String ending : List.of("\n", " \n")) {
            Traces.with(
                    folder, 2, lines.toString().replace("\n", ending), trace -> stored.add(Traces.recordsOf(trace)));
        }
        assertThat(stored.get(0)).hasSizeGreaterThan(6_000).isEqualTo(stored.get(1));
    }
}
