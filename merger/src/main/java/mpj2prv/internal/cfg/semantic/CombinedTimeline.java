package mpj2prv.internal.cfg.semantic;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.ArrayList;
import java.util.List;

/**
 * An interval begins wherever one of the children's does. At one instant, a step advances the children that end there, the longest
 * waiting first, and makes at most as many advances as there are children. Any that remain give intervals of no length.
 */
final class CombinedTimeline extends Timeline {
    /** Up to so many values are folded one after another, which rounds as Paraver does. More are folded in a tree, so that a step costs little. */
    private static final int MOST_IN_A_ROW = 64;

    private static final int FAN_OUT = 8;

    private final Combination function;
    private final Timeline[] children;
    private final int chosen;

    /** The children's values, and then each level of the tree. */
    private final double[][] folds;

    /** A tournament: place n + i holds child i, and each other place the earlier of the two below it. */
    private final int[] winners;

    /** By child, its end; or the greatest long while it is in {@link #due}. */
    private final long[] ends;

    /** The children that end at this instant. */
    private final IntArrayFIFOQueue due = new IntArrayFIFOQueue();

    private int advanced;

    CombinedTimeline(Combination function, Timeline[] children, int chosen) {
        this.function = function;
        this.children = children;
        this.chosen = chosen;
        int count = children.length;
        List<double[]> levels = new ArrayList<>(List.of(new double[count]));
        for (int size = count; function != Combination.MINIMUM && size > (count > MOST_IN_A_ROW ? FAN_OUT : count); ) {
            size = (size - 1) / FAN_OUT + 1;
            levels.add(new double[size]);
        }
        folds = levels.toArray(double[][]::new);
        ends = new long[count];
        winners = new int[2 * count];
        for (int child = 0; child < count; child++) {
            winners[count + child] = child;
            ends[child] = children[child].end;
            setValue(child);
        }
        for (int place = count - 1; place > 0; place--) {
            winners[place] = earlier(winners[2 * place], winners[2 * place + 1]);
        }

        settle();
    }

    private int earlier(int a, int b) {
        return ends[a] != ends[b]
                ? (ends[a] < ends[b] ? a : b)
                : children[a].begin != children[b].begin
                        ? (children[a].begin < children[b].begin ? a : b)
                        : Math.min(a, b);
    }

    private void setEnd(int child, long time) {
        ends[child] = time;
        for (int place = (children.length + child) >> 1; place > 0; place >>= 1) {
            winners[place] = earlier(winners[2 * place], winners[2 * place + 1]);
        }
    }

    @Override
    public void next() {
        begin = end;
        while (ends[winners[1]] == begin) {
            due.enqueue(winners[1]);
            setEnd(winners[1], Long.MAX_VALUE);
        }
        for (int left = children.length; left > 0 && !due.isEmpty(); left--) {
            advanced = due.dequeueInt();
            children[advanced].next();
            setValue(advanced);
            if (children[advanced].end == begin) {
                due.enqueue(advanced);
            } else {
                setEnd(advanced, children[advanced].end);
            }
        }
        settle();
    }

    private void setValue(int child) {
        if (folds[0][child] != children[child].value) {
            folds[0][child] = children[child].value;
            for (int level = 1, place = child / FAN_OUT; level < folds.length; level++, place /= FAN_OUT) {
                folds[level][place] = fold(
                        folds[level - 1], FAN_OUT * place, Math.min(folds[level - 1].length, FAN_OUT * (place + 1)));
            }
        }
    }

    private double fold(double[] values, int from, int to) {
        double result = 0;
        for (int i = from; i < to; i++) {
            result = function == Combination.MAXIMUM
                    ? Math.max(result, values[i])
                    : function != Combination.MINIMUM
                            ? result + values[i]
                            : result == 0 ? values[i] : Math.min(result, values[i]);
        }
        return result;
    }

    private void settle() {
        end = due.isEmpty() ? ends[winners[1]] : begin;
        double[] top = folds[folds.length - 1];
        value = switch (function) {
            case CHILD -> chosen >= 0 && chosen < children.length ? folds[0][chosen] : 0;
            case CHANGED -> folds[0][advanced];
            case AVERAGE -> fold(top, 0, top.length) / children.length;
            default -> fold(top, 0, top.length);
        };
    }
}
