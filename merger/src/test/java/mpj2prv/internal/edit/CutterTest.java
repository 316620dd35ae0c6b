package mpj2prv.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.Traces;
import mpj2prv.internal.trace.segments.Trace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CutterTest {
    private static final Span SPAN = new Span(40, 70);

    @TempDir
    Path folder;

    private void assertCut(String lines, String... expected) throws IOException {
        Traces.with(
                folder,
                1,
                lines,
                trace -> assertThat(Traces.recordsOf(Cutter.cut(trace, new CutOptions(), CutLimits.of(SPAN), true)))
                        .containsExactly(expected));
    }

    @Test
    void callsAtTheEdgesAreOpenedAndClosed() throws IOException {
        assertCut("""
2:1:1:1:1:5:60000019:1
2:1:1:1:1:10:60000019:2
2:1:1:1:1:50:60000019:0
2:1:1:1:1:90:60000019:0
""", "0: 0 60000019=1", "0: 0 60000019=2", "0: 10 60000019=0", "0: 30 60000019=0");
    }

    @Test
    void anMpiCallThatTheNextOneEndedIsNotOpenedAgain() throws IOException {
        assertCut("""
2:1:1:1:1:10:50000001:1
2:1:1:1:1:20:50000001:2
2:1:1:1:1:30:50000001:0
1:1:1:1:1:30:100:1
""", "0: 0-30 state 1");
    }

    @Test
    void aMessageStaysOnlyIfItLeavesAndArrivesWithin() throws IOException {
        assertCut("""
3:1:1:1:1:30:30:2:1:2:1:45:45:8:0
3:1:1:1:1:45:45:2:1:2:1:10:55:8:0
3:1:1:1:1:60:60:2:1:2:1:70:70:8:0
""", "0: 5-15 to 1");
    }

    @Test
    void keptTasksAndTheirCpusAreNumberedAgain() throws IOException {
        CutOptions second = new CutOptions();
        second.tasks.add(2, 2);
        Traces.with(folder, 1, "1:1:1:1:1:0:100:3\n1:2:1:2:1:0:100:1\n", trace -> {
            Trace cut = Cutter.cut(trace, second, CutLimits.of(Span.ALL), true);
            assertThat(Traces.recordsOf(cut)).containsExactly("0: 0-100 state 1");
            assertThat(cut.definitions().header().cpus()).isEqualTo(1);
        });
    }
}
