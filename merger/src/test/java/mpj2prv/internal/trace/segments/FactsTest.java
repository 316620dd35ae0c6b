package mpj2prv.internal.trace.segments;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.Traces;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FactsTest {
    @TempDir
    Path folder;

    @Test
    void streamsAndThreadsThatNeverRanAreNoCpuThreads() throws IOException {
        Files.writeString(
                folder.resolve("t.row"), "LEVEL THREAD SIZE 8\nGPU_0.1\nworker\nreserved\nGPU_1f.2\na\nb\nc\nd\n");
        Traces.with(folder, 4, """
1:1:1:1:1:0:100:1
1:1:1:1:2:0:40:2
1:1:1:1:2:40:100:1
1:1:1:1:3:0:100:2
1:1:1:1:4:0:100:1
""", trace -> {
            assertThat(IntStream.range(0, 4).filter(trace.facts()::isCpuThread)).containsExactly(0, 1);
            assertThat(IntStream.range(0, 4).filter(trace.facts()::isStream)).containsExactly(3);
        });
    }

    @Test
    void untracedTimeAtAnEdgeIsNotObservedButAGapInTheMiddleStays() throws IOException {
        Traces.with(folder, 1, """
1:1:1:1:1:0:30:14
1:1:1:1:1:30:100:1
1:2:1:2:1:0:50:1
1:2:1:2:1:50:60:14
1:2:1:2:1:60:100:1
""", trace -> {
            assertThat(trace.facts().observedPart(Span.ALL, thread -> true)).isEqualTo(new Span(30, 100));
            assertThat(trace.facts().observedPart(Span.ALL, thread -> thread == 1))
                    .isEqualTo(new Span(0, 100));
        });
    }
}
