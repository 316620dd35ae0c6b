package mpj2prv.internal.analysis.activity;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Sum;
import mpj2prv.internal.runtime.base.Unpacker;

/** The sums that a fold finds. Those of all folds add up to those of the trace. */
public final class Figures {
    private static final int HEAVIEST_PAIRS = 10;

    /** The messages from one task to another. The key holds the sending task above the receiving one. */
    public record Flow(long key, long count, long bytes) {}

    public final KeyedSums states = new KeyedSums();

    /** By family, as in {@link Vocabulary#callTypes}. */
    public final List<KeyedSums> calls;

    // The messages by their bytes, and the useful bursts by their length.
    public final SizeClasses sizes = new SizeClasses();
    public final SizeClasses bursts = new SizeClasses();

    public final Sum instructions = new Sum();
    public final Sum cycles = new Sum();

    /** Running states that begin before their thread's last has ended. */
    public long overlaps;

    // The messages that arrive before they are sent, and by how much at most.
    public long backwards;
    public long largestLag;

    /** All messages of a pair are seen by one fold, so the heaviest of the trace are among the folds' heaviest. */
    public final NavigableSet<Flow> heaviest = new TreeSet<>(Comparator.<Flow>comparingLong(flow -> -flow.bytes)
            .thenComparingLong(flow -> -flow.count)
            .thenComparingLong(Flow::key));

    public Figures(Vocabulary vocabulary) {
        calls = Stream.generate(KeyedSums::new)
                .limit(vocabulary.callTypes.length)
                .toList();
    }

    void add(Flow flow) {
        heaviest.add(flow);
        if (heaviest.size() > HEAVIEST_PAIRS) {
            heaviest.pollLast();
        }
    }

    private List<KeyedSums> tables() {
        return Stream.concat(Stream.of(states), calls.stream()).toList();
    }

    public void pack(Packer out) {
        tables().forEach(table -> table.pack(out));
        sizes.pack(out);
        bursts.pack(out);
        instructions.pack(out);
        cycles.pack(out);
        out.putLong(overlaps).putLong(backwards).putLong(largestLag).putInt(heaviest.size());
        heaviest.forEach(flow -> out.putLong(flow.key).putLong(flow.count).putLong(flow.bytes));
    }

    public void addPacked(Unpacker in) {
        tables().forEach(table -> table.addPacked(in));
        sizes.addPacked(in);
        bursts.addPacked(in);
        instructions.addPacked(in);
        cycles.addPacked(in);
        overlaps += in.getLong();
        backwards += in.getLong();
        largestLag = Math.max(largestLag, in.getLong());
        for (int left = in.getInt(); left > 0; left--) {
            add(new Flow(in.getLong(), in.getLong(), in.getLong()));
        }
    }
}
