package mpj2prv.internal.formats.paraver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Records;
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
    void onlyALineBetweenTasksIsTakenForAnMpiMessage() throws IOException {
        List<Boolean> found = new ArrayList<>();
        Traces.with(
                folder,
                2,
                """
3:1:1:1:1:10:10:1:1:1:2:20:20:8:0
3:1:1:1:1:30:30:2:1:2:1:40:40:8:0
""",
                trace -> trace.dealByTask(Needs.ALL_RECORDS, () -> record -> {
                    while (record.next()) {
                        Header header = trace.definitions().header();
                        found.add(Records.isMpiBetweenTasks(
                                record.flags(), header.taskOf(record.thread()), header.taskOf(record.receiver())));
                    }
                }));
        assertThat(found).containsExactly(false, true);
    }
}
