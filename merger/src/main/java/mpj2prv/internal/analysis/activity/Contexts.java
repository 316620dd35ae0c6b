package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.booleans.BooleanArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.numbers.Sum;
import mpj2prv.internal.trace.CallKind;

/** Numbers the contexts that occur. A context is where in the code a thread is: its key in each dimension of the
 * {@link Vocabulary}, or 0, followed by its task and the outer frames of its call. The context of all zeros has the number 0. */
public final class Contexts implements Serializable {
    private static final int RECENT_BITS = 8;

    /** The calls made in one context, and the longest of them. They are counted only for the tables by call and by caller. */
    public static final class Calls implements Serializable {
        public final Sum time = new Sum();
        public long count;
        public final Largest longest = new Largest();

        public void add(Calls other) {
            time.add(other.time);
            count += other.count;
            longest.offer(other.longest);
        }
    }

    /** A caller and its line often have the same id, and {@link Arrays#hashCode} gives all such keys one hash. */
    private static final class KeyHashing implements Hash.Strategy<long[]> {
        @Override
        public int hashCode(long[] keys) {
            long hash = 0;
            for (long key : keys) {
                hash = HashCommon.murmurHash3(hash + key);
            }
            return (int) hash;
        }

        @Override
        public boolean equals(long[] a, long[] b) {
            return Arrays.equals(a, b);
        }
    }

    private record RecentCall(int outside, long call, RecentStacks.Stack stack, int number) {}

    private final transient Vocabulary vocabulary;
    private final transient Object2IntMap<long[]> numbers = new Object2IntOpenCustomHashMap<>(new KeyHashing());

    // Every call and every function looks up its context, so small tables of the latest answers come before the map.
    private final transient int[] recent = new int[1 << RECENT_BITS];
    private final transient RecentCall[] recentCalls = new RecentCall[4 << RECENT_BITS];

    private int count;
    private long[][] keys = new long[1][];
    private CallKind[] kinds = new CallKind[1];
    private Calls[] calls = new Calls[1];
    private transient Doing[] doings = new Doing[1];
    private transient boolean[] isParallel = new boolean[1];
    private transient int[] sites;

    /** The number of each context among those of all folds. */
    private transient int[] joined;

    public Contexts(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        numbers.defaultReturnValue(-1);
        find(new long[vocabulary.width()]);
    }

    public int numberOf(long[] context) {
        long hash = 0;
        for (long key : context) {
            hash = 31 * hash + key;
        }
        int slot = (int) HashCommon.mix(hash) & (recent.length - 1);
        long[] known = keys[recent[slot]];
        long difference = 0;
        for (int dimension = 0; dimension < context.length; dimension++) {
            difference |= known[dimension] ^ context[dimension];
        }
        if (difference != 0) {
            recent[slot] = find(context);
        }
        return recent[slot];
    }

    /** The number of a call's context: that of the code outside it, with the call's key and stack. */
    int numberOfCall(int outside, long call, RecentStacks.Stack stack) {
        int slot = (int) HashCommon.mix((call + outside) * 31 + stack.hash) & (recentCalls.length - 1);
        RecentCall known = recentCalls[slot];
        return known != null && known.outside == outside && known.call == call && known.stack == stack
                ? known.number
                : findCall(slot, outside, call, stack);
    }

    private int findCall(int slot, int outside, long call, RecentStacks.Stack stack) {
        long[] context = keys[outside].clone();
        context[Vocabulary.CALL] = call;
        context[Vocabulary.CALLER] = stack.site;
        System.arraycopy(stack.frames, 0, context, context.length - stack.frames.length, stack.frames.length);
        recentCalls[slot] = new RecentCall(outside, call, stack, find(context));
        return recentCalls[slot].number;
    }

    private int find(long[] context) {
        int number = numbers.getInt(context);
        if (number < 0) {
            number = count++;
            keys = ObjectArrays.grow(keys, number + 1);
            kinds = ObjectArrays.grow(kinds, number + 1);
            calls = ObjectArrays.grow(calls, number + 1);
            doings = ObjectArrays.grow(doings, number + 1);
            isParallel = BooleanArrays.grow(isParallel, number + 1);
            doings[number] = vocabulary.doingOf(context[Vocabulary.CALL]);
            isParallel[number] = context[Vocabulary.REGION] != 0 || vocabulary.taskOf(context) != 0;
            keys[number] = context.clone();
            kinds[number] = vocabulary.kindOf(context[Vocabulary.CALL]);
            calls[number] = new Calls();
            numbers.put(keys[number], number);
        }
        return number;
    }

    void findSites() {
        IntArrayList found = new IntArrayList();
        for (int number = 0; number < count; number++) {
            long[] site = keys[number].clone();
            Arrays.fill(
                    site, Vocabulary.STANDARD.size(), vocabulary.dimensions().size(), 0);
            found.add(find(site));
        }
        sites = found.toIntArray();
    }

    /** The joined number of the context's site. That is the context without the extra event types of {@code -by}, since those must not change the findings. */
    public int siteOf(int number) {
        return sites[number];
    }

    void joinWith(Contexts all) {
        joined = IntStream.range(0, count).map(number -> all.find(keys[number])).toArray();
        sites = Arrays.stream(joined).map(all::siteOf).toArray();
    }

    /** The number that a fold's context has among the joined ones. */
    public int joined(int number) {
        return joined[number];
    }

    /** What a thread does during a call in that context. */
    public Doing doing(int number) {
        return doings[number];
    }

    /** Whether the context lies in a parallel region or a task. */
    public boolean isParallel(int number) {
        return isParallel[number];
    }

    public boolean isInTask(int number) {
        return vocabulary.taskOf(keys[number]) != 0;
    }

    public int count() {
        return count;
    }

    public long[] keys(int number) {
        return keys[number];
    }

    public CallKind kind(int number) {
        return kinds[number];
    }

    public Calls calls(int number) {
        return calls[number];
    }

    void noteCall(int number, long begin, long time, int thread) {
        Calls made = calls[number];
        made.count++;
        made.time.add(time);
        made.longest.offer(time, thread, begin, begin + time);
    }

    void add(Contexts other) {
        for (int number = 0; number < other.count; number++) {
            int here = find(other.keys[number]);
            calls[here].add(other.calls[number]);
        }
    }
}
