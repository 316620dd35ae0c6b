package mpj2prv.internal.trace.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.merge.models.Models;
import org.junit.jupiter.api.Test;

class CallTrackerTest {
    private static final int MPI = 50000001;
    private static final int FUNCTION = 60000019;
    private static final int CALLER = 70000001;
    private static final int COUNTER = 42000050;

    private final List<String> heard = new ArrayList<>();
    private final CallTracker tracker = new CallTracker(
            new EventUses(Models.roles(), type -> Models.roles().of(type).isCall(), new int[] {COUNTER}, 1)
                    .countingByCall(),
            new ThreadListener() {
                @Override
                public void state(long begin, long end, int state) {
                    heard.add("state " + state);
                }

                @Override
                public void begin(Call call) {}

                @Override
                public void end(Call call) {
                    heard.add(call.value + " " + call.begin + "-" + call.end
                            + (call.details.isEmpty() ? "" : " from " + call.details.get(CallDetails.CALLER))
                            + (call.details.counters[0] < 0 ? "" : " counts " + call.details.counters[0]));
                }

                @Override
                public void reading(long since, long time, long[] counters, boolean inMpi) {
                    heard.add("read " + since + "-" + time + (inMpi ? " in MPI" : ""));
                }

                @Override
                public void event(long time, int type, long value) {
                    heard.add("event at " + time);
                }
            });

    /** Takes each event's time, type and value, and ends the trace at 100. */
    private List<String> follow(int... events) {
        for (int i = 0; i < events.length; i += 3) {
            tracker.events(events[i], new long[] {events[i + 1], events[i + 2]}, 1);
        }
        tracker.finish(100);
        return heard;
    }

    @Test
    void functionsNestButASecondMpiEntryEndsTheFirst() {
        assertThat(follow(1, FUNCTION, 1, 2, FUNCTION, 2, 3, MPI, 3, 4, MPI, 4, 5, FUNCTION, 0, 6, MPI, 0))
                .containsExactly("3 3-4", "2 2-5", "4 4-6", "1 1-100");
    }

    @Test
    void anExitWithoutAnEntryStaysAnEvent() {
        assertThat(follow(1, FUNCTION, 0, 2, MPI, 0)).containsExactly("event at 1", "event at 2");
    }

    @Test
    void aCallerBelongsToTheCallThatBeginsWhereverItStandsOnTheLine() {
        assertThat(follow(1, CALLER, 7, 1, MPI, 3, 2, CALLER, 8, 2, MPI, 4, 3, MPI, 0))
                .containsExactly("3 1-2 from 7", "4 2-3 from 8");
    }

    @Test
    void aReadingBelongsToTheTimeBeforeIt() {
        assertThat(follow(5, COUNTER, 1, 10, MPI, 3, 10, COUNTER, 20, 30, MPI, 0, 30, COUNTER, 300))
                .containsExactly("read 5-5", "read 5-10", "read 10-30 in MPI", "3 10-30 counts 300");
    }

    @Test
    void nestingPastTheLimitIsRefused() {
        for (int depth = 0; depth < CallStack.DEEPEST; depth++) {
            tracker.events(depth, new long[] {FUNCTION, 1}, 1);
        }
        assertThatThrownBy(() -> tracker.events(CallStack.DEEPEST, new long[] {FUNCTION, 1}, 1))
                .hasMessageContaining("-drop " + FUNCTION);
    }

    @Test
    void aSendAtACallsEndBelongsToTheNextUnlessTheCallHasNoLength() {
        assertThat(Call.sendsUntil(10, 20)).isEqualTo(20);
        assertThat(Call.sendsUntil(10, 10)).isEqualTo(11);
    }
}
