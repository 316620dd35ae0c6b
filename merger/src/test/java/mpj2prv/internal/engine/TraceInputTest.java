package mpj2prv.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.Traces;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceInputTest {
    @TempDir
    Path folder;

    @Test
    void theSpanIsChosenBeforeAFilterDropsItsMarkers() throws IOException {
        Path file = Files.writeString(folder.resolve("t.prv"), """
#Paraver (01/01/2024 at 00:00):100_ns:1(1):1:1(1:1),0
1:1:1:1:1:0:100:1
2:1:1:1:1:20:7:1
2:1:1:1:1:60:7:2
""");
        MergeOptions options = new MergeOptions(new Resources());
        options.cut.options().stream()
                .filter(option -> option.names().contains("-drop"))
                .forEach(option -> option.action().accept("7"));
        options.cut.markers = List.of(new CutOptions.Marker(7, 1), new CutOptions.Marker(7, 2));
        RankContext.run(new Resources(), Traces.TERMINAL, new Ranks(), context -> {
            TraceInput.Opened opened =
                    new TraceInput(options, options.cut, Optional.of(file), Purpose.COPY, context).opened();
            assertThat(opened.span()).isEqualTo(new Span(20, 60));
            assertThat(Traces.recordsOf(opened.trace())).containsExactly("0: 0-40 state 1");
        });
    }
}
