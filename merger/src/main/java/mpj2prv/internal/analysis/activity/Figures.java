package mpj2prv.internal.analysis.activity;

import java.io.Serializable;
import java.util.Arrays;
import java.util.NavigableSet;
import java.util.TreeSet;
import mpj2prv.internal.runtime.numbers.Sum;

/** One fold's sums of states, calls and messages. Adding the figures of all folds gives those of the trace. */
public final class Figures implements Serializable {
    private static final int HEAVIEST_PAIRS = 10;

    /** The messages from one task to another. The key's upper 32 bits are the sending task, and its lower 32 the receiving one. Heavier flows sort first. */
    public record Flow(long key, long count, long bytes, Largest largest) implements Comparable<Flow>, Serializable {
        @Override
        public int compareTo(Flow other) {
            return Arrays.compare(new long[] {other.bytes, other.count, key}, new long[] {bytes, count, other.key});
        }
    }

    public final KeyedSums states = new KeyedSums();

    /** The count and time of each MPI call, by {@link Vocabulary#callKey}. */
    public final KeyedSums calls = new KeyedSums();

    // The messages by their bytes, and the useful bursts by their length.
    public final SizeClasses sizes = new SizeClasses();
    public final SizeClasses bursts = new SizeClasses();

    public final Sum instructions = new Sum();
    public final Sum cycles = new Sum();

    // The same between each thread's MPI_Init and its MPI_Finalize.
    public final Sum instructionsInFocus = new Sum();
    public final Sum cyclesInFocus = new Sum();

    /** The time in MPI calls for which a counter of CPU time stood still. */
    public final Sum offCpuInMpi = new Sum();

    // The messages that arrive before they are sent, and by how much at most.
    public long backwards;
    public long largestLag;

    /** The same once the clocks are allowed for. */
    public long remainingLag;

    /** All messages of a pair are seen by one fold, so the heaviest of the trace are among the folds' heaviest. */
    public final NavigableSet<Flow> heaviest = new TreeSet<>();

    void add(Flow flow) {
        heaviest.add(flow);
        if (heaviest.size() > HEAVIEST_PAIRS) {
            heaviest.pollLast();
        }
    }

    public void add(Figures other) {
        states.add(other.states);
        calls.add(other.calls);
        sizes.add(other.sizes);
        bursts.add(other.bursts);
        instructions.add(other.instructions);
        cycles.add(other.cycles);
        offCpuInMpi.add(other.offCpuInMpi);
        instructionsInFocus.add(other.instructionsInFocus);
        cyclesInFocus.add(other.cyclesInFocus);
        backwards += other.backwards;
        largestLag = Math.max(largestLag, other.largestLag);
        remainingLag = Math.max(remainingLag, other.remainingLag);
        other.heaviest.forEach(this::add);
    }
}
