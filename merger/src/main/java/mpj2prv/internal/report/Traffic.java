package mpj2prv.internal.report;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.stream.IntStream;
import mpj2prv.internal.base.RadixSort;
import mpj2prv.internal.paraver.Header;
import mpj2prv.internal.paraver.Records;
import mpj2prv.internal.store.BlockStore;
import mpj2prv.internal.store.RowSorter;
import mpj2prv.internal.store.Rows;

/** Messages by size and by pair of tasks. A message belongs to the time when it is sent. */
final class Traffic {
    private static final int HEAVIEST_PAIRS = 10;
    private static final int BYTES_PER_PAIR = 64;

    /** The key holds the sending task above the receiving one. */
    private static final class Flow {
        final long key;
        long count;
        long bytes;

        Flow(long key) {
            this.key = key;
        }

        int sender() {
            return (int) (key >>> Integer.SIZE);
        }

        int receiver() {
            return (int) key;
        }

        void add(long moreMessages, long moreBytes) {
            count += moreMessages;
            bytes = bytes + moreBytes < 0 ? Long.MAX_VALUE : bytes + moreBytes;
        }
    }

    private final Scope scope;
    // Class n holds the sizes of n bits.
    private final long[] countBySize = new long[Long.SIZE];
    private final double[] bytesBySize = new double[Long.SIZE];
    private long backwards;

    // All-to-all patterns have more pairs than fit in memory, so a full table is emptied into the sorter.
    private final Long2ObjectMap<Flow> recent = new Long2ObjectOpenHashMap<>();
    private final int maxRecent;
    private final RowSorter sorter;

    private final Matrix matrix;
    private final TreeSet<Flow> heaviest = new TreeSet<>(Comparator.<Flow>comparingLong(flow -> -flow.bytes)
            .thenComparingLong(flow -> -flow.count)
            .thenComparingLong(flow -> flow.key));

    Traffic(Scope scope, BlockStore store, int memoryBytes) {
        this.scope = scope;
        maxRecent = memoryBytes / BYTES_PER_PAIR;
        sorter = new RowSorter(store, 3, 1, memoryBytes);
        matrix = new Matrix(scope.header.tasks());
    }

    void add(Records message) {
        if (!scope.hasTime(message.time())) {
            return;
        }
        int sizeClass = RadixSort.bitsOf(message.bytes());
        countBySize[sizeClass]++;
        bytesBySize[sizeClass] += (double) message.bytes();
        backwards += message.physicalReceive() < message.time() ? 1 : 0;
        long sender = scope.header.taskOf(message.thread());
        long key = (sender << Integer.SIZE) | scope.header.taskOf(message.receiver());
        recent.computeIfAbsent(key, Flow::new).add(1, message.bytes());
        if (recent.size() >= maxRecent) {
            flush();
        }
    }

    private void flush() {
        for (Flow flow : recent.values()) {
            sorter.add(new long[] {flow.key, flow.count, flow.bytes});
        }
        recent.clear();
    }

    Report.Messages summary() {
        flush();
        Rows rows = sorter.sorted();
        for (long[] row = rows.next(); row != null; ) {
            Flow flow = new Flow(row[0]);
            for (; row != null && row[0] == flow.key; row = rows.next()) {
                flow.add(row[1], row[2]);
            }
            matrix.add(flow.sender(), flow.receiver(), flow.count, flow.bytes);
            heaviest.add(flow);
            if (heaviest.size() > HEAVIEST_PAIRS) {
                heaviest.pollLast();
            }
        }
        return new Report.Messages(
                Arrays.stream(countBySize).sum(),
                Arrays.stream(bytesBySize).sum(),
                backwards,
                IntStream.range(0, Long.SIZE)
                        .filter(bits -> countBySize[bits] > 0)
                        .mapToObj(this::sizeClass)
                        .toList(),
                heaviest.stream().map(this::pair).toList(),
                matrix);
    }

    private Report.SizeClass sizeClass(int bits) {
        return new Report.SizeClass((1L << bits) >>> 1, (1L << bits) - 1, countBySize[bits], bytesBySize[bits]);
    }

    private Report.Pair pair(Flow flow) {
        Header header = scope.header;
        return new Report.Pair(
                header.taskName(flow.sender()), header.taskName(flow.receiver()), flow.count, (double) flow.bytes);
    }
}
