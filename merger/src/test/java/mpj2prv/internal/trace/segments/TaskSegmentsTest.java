package mpj2prv.internal.trace.segments;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.Traces;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskSegmentsTest {
    private record OneThread(int index, int firstRow, int threadCount) implements TaskThreads {}

    /** {@link Facts} does not read a plain task, so none may be called plain of which a reading would learn more. */
    @ParameterizedTest
    @CsvSource({
        "'0=1 10=3 20=1', 0, true",
        "'0=2 10=1', 0, true",
        "'0=2', 0, false",
        "'0=2 10=2', 0, true",
        "'0=1 10=14 20=1', 0, false",
        "'0=1 10=3 20=14', 0, false",
        "'0=1 20=3 10=1', 0, false",
        "'0=1 10=3', 2, false",
        "'0=0 10=0', 0, false"
    })
    void aTaskIsPlainOnlyIfItsOneThreadHasStatesAndWasTracedThroughout(
            String changes, int virtualThread, boolean isPlain) {
        RankContext.run(new Resources(), Traces.TERMINAL, new Ranks(), context -> {
            for (boolean withEvents : List.of(false, true)) {
                RankSegments segments = new RankSegments(
                        context, new TaskShare(1, task -> 1, 1), task -> 1, 1, new TypeSlots(IntList.of()));
                TaskSegments task = new TaskSegments(context, segments);
                task.start(new OneThread(0, 0, 1), new Tally());
                for (String change : changes.split(" ")) {
                    long actor = Actor.of(0, virtualThread);
                    long time = Long.parseLong(change.split("=")[0]);
                    int state = Integer.parseInt(change.split("=")[1]);
                    if (withEvents) {
                        task.stateAndEvent(actor, time, state, 7, 1);
                    } else {
                        task.state(actor, time, state);
                    }
                }
                task.finish();
                assertThat(segments.plainTasks.get(0)).isEqualTo(isPlain);
            }
        });
    }
}
