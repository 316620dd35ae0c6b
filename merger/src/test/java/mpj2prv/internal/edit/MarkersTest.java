package mpj2prv.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.Traces;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MarkersTest {
    @TempDir
    Path folder;

    @Test
    void theSpanRunsFromTheFirstThreadsStartToTheLastThreadsFirstEnd() throws IOException {
        List<CutOptions.Marker> markers = List.of(new CutOptions.Marker(7, 1), new CutOptions.Marker(7, 2));
        Traces.with(
                folder,
                1,
                """
2:1:1:1:1:20:7:1
2:1:1:1:1:50:7:2
2:1:1:1:1:90:7:2
2:2:1:2:1:10:7:1
2:2:1:2:1:60:7:2
""",
                trace -> assertThat(Markers.find(markers, trace)).isEqualTo(new Span(10, 60)));
    }
}
