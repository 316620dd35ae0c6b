package mpj2prv.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mpj2prv.internal.trace.Traces;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DisambiguatorTest {
    @TempDir
    Path folder;

    @Test
    void theLaterOfOverlappingStatesHoldsAndTheEarlierGoesOnAfterIt() throws IOException {
        Traces.with(
                folder,
                1,
                """
1:1:1:1:1:0:90:1
1:1:1:1:1:30:50:12
1:1:1:1:1:80:100:3
""",
                trace -> assertThat(Traces.recordsOf(Disambiguator.apply(trace, false)))
                        .containsExactly(
                                "0: 0-30 state 1", "0: 30-50 state 12", "0: 50-80 state 1", "0: 80-100 state 3"));
    }

    @Test
    void idsOfOneLineBecomeOneButTheUsersValuesStay() throws IOException {
        String values = "VALUES\n3 a.c:5\n4 a.c:5\n\n";
        Files.writeString(
                folder.resolve("t.pcf"), "EVENT_TYPE\n0 80000001 Line\n" + values + "EVENT_TYPE\n0 7 Own\n" + values);
        Traces.with(
                folder,
                1,
                "2:1:1:1:1:10:80000001:4:7:4\n",
                trace -> assertThat(Traces.recordsOf(Disambiguator.apply(trace, false)))
                        .containsExactly("0: 10 80000001=3", "0: 10 7=4"));
    }
}
