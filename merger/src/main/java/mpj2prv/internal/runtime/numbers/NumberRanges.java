package mpj2prv.internal.runtime.numbers;

import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.StringJoiner;
import mpj2prv.internal.runtime.diagnostics.Failure;

/** A set of numbers as users type it: {@code 1-8,12}. */
public final class NumberRanges {
    private final LongArrayList bounds = new LongArrayList();

    /** Adds {@code N} or {@code FIRST-LAST}, and returns whether the text had that form. */
    public boolean add(String range) {
        String[] ends = range.split("-", -1);
        if (ends.length > 2) {
            return false;
        }
        try {
            long first = Long.parseLong(ends[0].strip());
            long last = Long.parseLong(ends[ends.length - 1].strip());
            add(first, last);
            return first <= last;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    public void add(long first, long last) {
        bounds.add(first);
        bounds.add(last);
    }

    public void addAll(NumberRanges other) {
        bounds.addAll(other.bounds);
    }

    public boolean isEmpty() {
        return bounds.isEmpty();
    }

    public boolean contains(long number) {
        for (int i = 0; i < bounds.size(); i += 2) {
            if (number >= bounds.getLong(i) && number <= bounds.getLong(i + 1)) {
                return true;
            }
        }
        return false;
    }

    /** Which of the tasks are chosen, by index; no ranges choose all. Users count tasks from 1. */
    public boolean[] chooseTasks(int tasks) {
        boolean[] chosen = new boolean[tasks];
        Arrays.fill(chosen, isEmpty());
        for (int i = 0; i < bounds.size(); i += 2) {
            if (bounds.getLong(i) < 1 || bounds.getLong(i + 1) > tasks) {
                throw Failure.usage("-tasks: this run has the tasks 1 to " + tasks);
            }
            Arrays.fill(chosen, (int) bounds.getLong(i) - 1, (int) bounds.getLong(i + 1), true);
        }
        return chosen;
    }

    /** Writes ascending numbers in the short form. */
    public static String describe(IntList ascending) {
        StringJoiner text = new StringJoiner(",");
        for (int i = 0; i < ascending.size(); ) {
            int first = ascending.getInt(i);
            int last = first;
            for (i++; i < ascending.size() && ascending.getInt(i) == last + 1; i++) {
                last++;
            }
            text.add(first == last ? String.valueOf(first) : first + "-" + last);
        }
        return text.toString();
    }
}
