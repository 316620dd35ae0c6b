package mpj2prv.internal.formats.paraver;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import mpj2prv.internal.trace.Cells;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsualLinesTest {
    private static final String PLACE = "1:1:1:1:";
    private static final String LONGEST = "123456789012345";

    /** Tests run with the bounds checks on, so a read past the spare bytes would throw. Those hold what an earlier text has left. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "1:1:1:1:1:N:N:1",
                "1:1:1:1:1:N:N:1\n2:1:1:1:1:N:50000001:N:7:N",
                "2:1:1:1:1:N:50000001:N:7:N",
                "3:1:1:1:1:N:N:1:1:1:1:N:N:N:N"
            })
    void aLineThatIsCutShortNeverLeadsPastTheSpareBytes(String pattern) {
        String lines = pattern.replace("N", LONGEST);
        for (String stale : List.of(LONGEST + ":", "9", PLACE, "50000001:1:", "\n2:" + PLACE + LONGEST + ":7:1")) {
            for (int length = 0; length <= lines.length(); length++) {
                String text = lines.substring(0, length) + "\n";
                byte[] bytes = Arrays.copyOf(
                        (text + stale.repeat(UsualLines.SLACK)).getBytes(US_ASCII), text.length() + UsualLines.SLACK);
                int reached = parser(bytes, new ParsedText(new long[32], new long[2]), type -> true)
                        .parse(0, text.length());
                assertThat(reached).isLessThanOrEqualTo(text.length());
                assertThat(reached == text.length() || length < lines.length()).isTrue();
            }
        }
    }

    /** A type becomes known at its first event, which is therefore kept. So each text has its lines twice. */
    @ParameterizedTest
    @CsvSource({
        "2:1:1:1:1:5:U:1:W:2:U:3:7:4:U:5, 42000050 1 50000001 2 7 4",
        "2:1:1:1:1:5:W:2:U:3, 50000001 2",
        "1:1:1:1:1:5:9:1|2:1:1:1:1:5:U:1:W:2, 9 1 50000001 2"
    })
    void unwantedEventsAreLeftOutUnlessTheyBeginARecord(String pattern, String pairs) {
        String lines = pattern.replace("U", "42000050").replace("W", "50000001").replace('|', '\n') + "\n";
        byte[] text = Arrays.copyOf(lines.repeat(2).getBytes(US_ASCII), 2 * lines.length() + UsualLines.SLACK);
        ParsedText out = new ParsedText(new long[64], new long[2]);
        UsualLines parser = parser(text, out, type -> type != 42_000_050);

        int second = parser.parse(0, 2 * lines.length());
        int record = out.filled;
        assertThat(parser.parse(second, 2 * lines.length())).isEqualTo(2 * lines.length());
        assertThat(Arrays.stream(out.cells, record + Cells.PAIRS, out.filled).mapToObj(String::valueOf))
                .containsExactly(pairs.split(" "));
    }

    private static UsualLines parser(byte[] text, ParsedText out, IntPredicate wanted) {
        KnownPlaces places = new KnownPlaces(1);
        places.remember((PLACE + LONGEST).getBytes(US_ASCII), 0, 1, 0);
        return new UsualLines(text, out, places, new KnownTypes(wanted), 1, true);
    }
}
