package mpj2prv.internal.runtime.store;

import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Hands out ranges of the spill file, in units of its choosing, and takes them back for reuse. Thread-safe. */
final class SpillSpace {
    /** More gaps than this would take memory that grows with the trace, so further ones are not reused. */
    private static final int MOST_GAPS = 1 << 15;

    private record Gap(long length, long start) implements Comparable<Gap> {
        @Override
        public int compareTo(Gap other) {
            return length != other.length ? Long.compare(length, other.length) : Long.compare(start, other.start);
        }
    }

    private final TreeMap<Long, Gap> byStart = new TreeMap<>();
    private final TreeSet<Gap> byLength = new TreeSet<>();
    private long end;

    /** How far the file reaches. */
    synchronized long end() {
        return end;
    }

    /** Takes from the smallest gap that is large enough, or else from the file's end. */
    synchronized long take(int length) {
        Gap gap = byLength.ceiling(new Gap(length, 0));
        if (gap == null) {
            end += length;
            return end - length;
        }
        remove(gap);
        if (gap.length > length) {
            add(new Gap(gap.length - length, gap.start + length));
        }
        return gap.start;
    }

    synchronized void giveBack(long start, int length) {
        Map.Entry<Long, Gap> below = byStart.lowerEntry(start);
        Gap after = byStart.get(start + length);
        Gap joined = new Gap(length, start);
        if (below != null && below.getKey() + below.getValue().length == start) {
            joined = new Gap(below.getValue().length + length, below.getKey());
            remove(below.getValue());
        }
        if (after != null) {
            joined = new Gap(joined.length + after.length, joined.start);
            remove(after);
        }
        add(joined);
        if (byStart.size() > MOST_GAPS) {
            remove(byLength.first());
        }
    }

    private void add(Gap gap) {
        byStart.put(gap.start, gap);
        byLength.add(gap);
    }

    private void remove(Gap gap) {
        byStart.remove(gap.start);
        byLength.remove(gap);
    }
}
