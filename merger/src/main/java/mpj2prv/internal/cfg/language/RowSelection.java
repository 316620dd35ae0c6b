package mpj2prv.internal.cfg.language;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import mpj2prv.internal.cfg.semantic.ObjectLevel;
import mpj2prv.internal.trace.Header;

/** The objects that a window shows. Only a table's rows follow it. */
public final class RowSelection {
    /** The flags of the children of one parent, which the indexes lead to. */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    private record Flags(ObjectLevel level, int[] parent, BitSet hidden, int count) {}

    private final List<Flags> lines = new ArrayList<>();

    // The objects that the window was zoomed to.
    private int firstRow;
    private int lastRow = Integer.MAX_VALUE - 1;

    void zoom(Setting setting) {
        firstRow = setting.words(2).get(0).whole(0, Integer.MAX_VALUE - 1);
        lastRow = setting.words(2).get(1).whole(firstRow, Integer.MAX_VALUE - 1);
    }

    /** Reads {@code LEVEL { parents' indexes, n, { flag, ... } }}. */
    void add(Setting setting) {
        List<Setting> words = setting.words();
        ObjectLevel level = ObjectLevel.named(
                        words.isEmpty() ? "" : words.get(0).value())
                .filter(some -> some != ObjectLevel.WORKLOAD && some != ObjectLevel.SYSTEM)
                .orElseThrow(() -> setting.unexpected("appl, task, thread, node or cpu"));
        int parents = level == ObjectLevel.THREAD ? 2 : level == ObjectLevel.TASK || level == ObjectLevel.CPU ? 1 : 0;
        List<Setting> flags = words.subList(Math.min(words.size(), parents + 2), words.size());
        if (words.size() < parents + 2
                || !flags.stream().allMatch(flag -> flag.value().matches("(?i)[01]|all|none"))) {
            throw setting.unexpected("indexes, a count, and 1, 0, All or None for each object");
        }
        BitSet hidden = new BitSet();
        IntStream.range(0, flags.size())
                .forEach(i -> hidden.set(i, flags.get(i).value().matches("(?i)0|none")));
        lines.add(new Flags(
                level,
                words.subList(1, 1 + parents).stream()
                        .mapToInt(word -> word.whole(0, Integer.MAX_VALUE))
                        .toArray(),
                hidden,
                flags.size()));
    }

    /** In order. A line that names more objects than there are was saved for another trace, and does not count. */
    public int[] of(ObjectLevel level, Header header) {
        BitSet shown = new BitSet();
        shown.set(0, level.count(header));
        for (Flags line : lines) {
            ObjectLevel at = line.level.isOfMachine() ? ObjectLevel.NODE : ObjectLevel.APPL;
            int first = 0;
            int end = at.count(header);
            for (int index : line.parent) {
                boolean exists = index < end - first;
                int parent = first + index;
                first = exists ? at.firstWithin(header, parent, at.below()) : 0;
                end = exists ? at.firstWithin(header, parent + 1, at.below()) : 0;
                at = at.below();
            }
            for (int child = line.hidden.nextSetBit(0);
                    child >= 0 && line.count <= end - first && at.encloses(level);
                    child = line.hidden.nextSetBit(child + 1)) {
                shown.clear(
                        at.firstWithin(header, first + child, level), at.firstWithin(header, first + child + 1, level));
            }
        }
        return shown.stream()
                .filter(object -> lastRow >= level.count(header) || (object >= firstRow && object <= lastRow))
                .toArray();
    }
}
