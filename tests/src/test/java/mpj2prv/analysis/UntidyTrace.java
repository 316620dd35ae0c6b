package mpj2prv.analysis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A random trace with lines in any order, lost exits and entries, deep recursion and overlapping states. It also notes
 * what each thread does in every single nanosecond, and so knows the right times without any of the product's
 * algorithms.
 */
final class UntidyTrace {
    static final int END = 3000;
    private static final int MPI_CALL = 50000001;
    private static final int FUNCTION = 60000019;
    private static final List<String> STATES = List.of("Idle", "Running", "Unborn", "Waiting", "Sending");
    private static final int[] USED_STATES = {1, 3, 4};
    private static final List<String> MPI_CALLS = List.of("End", "MPI_Send", "MPI_Recv", "MPI_Isend");
    /** Ids 2 and 4 have one label. */
    private static final List<String> FUNCTIONS = List.of("End", "solve", "step", "pack", "step");

    /** Nanoseconds by name, over all threads. {@code openFunctions} counts every level of a recursion. */
    record Times(
            long total,
            Map<String, Long> states,
            Map<String, Long> mpiCalls,
            Map<String, Long> innermostFunctions,
            Map<String, Long> openFunctions) {}

    /** What a thread does in one nanosecond. The innermost function comes first. */
    private record Moment(int state, int mpiCall, List<Integer> functions) {}

    private final Random random;
    private final int tasks;
    private final List<String> lines = new ArrayList<>();
    private final List<Moment[]> threads = new ArrayList<>();

    UntidyTrace(Random random) {
        this.random = random;
        tasks = 2 + random.nextInt(3);
        for (int task = 1; task <= tasks; task++) {
            addThread(":" + task + ":1:" + task + ":1:", task == 1);
        }
        Collections.shuffle(lines, random);
    }

    private int[] addStates(String place) {
        int[] states = new int[END];
        for (int begin = 0; begin < END; begin += 1 + random.nextInt(200)) {
            int end = begin == 0 ? END : Math.min(END, begin + 1 + random.nextInt(400));
            int state = USED_STATES[random.nextInt(USED_STATES.length)];
            lines.add("1" + place + begin + ":" + end + ":" + state);
            Arrays.fill(states, begin, end, state);
        }
        return states;
    }

    private void addThread(String place, boolean recursesDeeply) {
        int[] states = addStates(place);
        Moment[] moments = new Moment[END];
        Deque<Integer> functions = new ArrayDeque<>();
        int mpiCall = 0;
        for (int time = 0; time < END; time++) {
            int choice = random.nextInt(recursesDeeply ? 4 : 40);
            if (choice == 0 && random.nextInt(3) == 0) {
                // Any value may follow any other, so exits and entries get lost.
                mpiCall = random.nextBoolean() ? 0 : 1 + random.nextInt(MPI_CALLS.size() - 1);
                lines.add("2" + place + time + ":" + MPI_CALL + ":" + mpiCall);
            } else if (choice == 1 || choice == 2) {
                boolean enters = random.nextInt(10) < (time < END / 2 ? 8 : 3);
                int function = enters ? 1 + random.nextInt(FUNCTIONS.size() - 1) : 0;
                lines.add("2" + place + time + ":" + FUNCTION + ":" + function);
                if (enters) {
                    functions.push(function);
                } else {
                    functions.poll();
                }
            }
            moments[time] = new Moment(states[time], mpiCall, List.copyOf(functions));
        }
        threads.add(moments);
    }

    Times times(int from, int to) {
        Times times = new Times(
                (long) tasks * (to - from), new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashMap<>());
        for (Moment[] thread : threads) {
            for (Moment moment : Arrays.copyOfRange(thread, from, to)) {
                times.states.merge(STATES.get(moment.state), 1L, Long::sum);
                if (moment.mpiCall != 0) {
                    times.mpiCalls.merge(MPI_CALLS.get(moment.mpiCall), 1L, Long::sum);
                }
                moment.functions.stream()
                        .limit(1)
                        .forEach(id -> times.innermostFunctions.merge(FUNCTIONS.get(id), 1L, Long::sum));
                moment.functions.forEach(id -> times.openFunctions.merge(FUNCTIONS.get(id), 1L, Long::sum));
            }
        }
        return times;
    }

    Path write(Path folder) throws IOException {
        Files.writeString(
                folder.resolve("t.pcf"),
                "STATES\n" + numbered(STATES)
                        + "EVENT_TYPE\n0 " + MPI_CALL + " MPI Point-to-point\nVALUES\n" + numbered(MPI_CALLS)
                        + "EVENT_TYPE\n0 " + FUNCTION + " User function\nVALUES\n" + numbered(FUNCTIONS));
        String header = "#Paraver (01/01/2024 at 00:00):%d_ns:1(%d):1:%d(%s),0\n"
                .formatted(END, tasks, tasks, String.join(",", Collections.nCopies(tasks, "1:1")));
        return Files.writeString(folder.resolve("t.prv"), header + String.join("\n", lines) + "\n");
    }

    private static String numbered(List<String> labels) {
        StringBuilder text = new StringBuilder();
        for (int id = 0; id < labels.size(); id++) {
            text.append(id).append(' ').append(labels.get(id)).append('\n');
        }
        return text.append('\n').toString();
    }
}
