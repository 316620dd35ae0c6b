package mpj2prv.internal.formats.paraver;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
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
                int reached = parser(bytes).parse(0, text.length());
                assertThat(reached).isLessThanOrEqualTo(text.length());
                assertThat(reached == text.length() || length < lines.length()).isTrue();
            }
        }
    }

    private static UsualLines parser(byte[] text) {
        KnownPlaces places = new KnownPlaces(1);
        places.remember((PLACE + LONGEST).getBytes(US_ASCII), 0, 1, 0);
        return new UsualLines(
                text, new ParsedText(new long[32], new long[2]), places, new KnownTypes(type -> true), 1, true);
    }
}
