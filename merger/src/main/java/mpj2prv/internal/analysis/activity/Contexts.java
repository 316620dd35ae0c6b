package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.io.Serializable;
import java.util.Arrays;
import mpj2prv.internal.runtime.numbers.Sum;
import mpj2prv.internal.trace.CallKind;

/**
 * Numbers the contexts that occur. A context is where in the code a thread is: its key in each dimension of the
 * {@link Vocabulary}, or 0. The context of all zeros has the number 0.
 */
public final class Contexts implements Serializable {
    private static final int RECENT_BITS = 8;

    /** The calls made in one context, and the longest of them. */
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

    private final transient Vocabulary vocabulary;
    private final transient Object2IntMap<long[]> numbers = new Object2IntOpenCustomHashMap<>(new KeyHashing());
    private final int[] recent = new int[1 << RECENT_BITS];
    private int count;
    private long[][] keys = new long[1][];
    private CallKind[] kinds = new CallKind[1];
    private Calls[] calls = new Calls[1];

    public Contexts(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        numbers.defaultReturnValue(-1);
        find(new long[vocabulary.dimensions().size()]);
    }

    /** Every MPI call looks up its context, so a small table of the latest answers comes before the map. */
    public int numberOf(long[] context) {
        long hash = 31 * (31 * context[Vocabulary.CALL] + context[Vocabulary.CALLER]) + context[Vocabulary.FUNCTION];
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

    private int find(long[] context) {
        int number = numbers.getInt(context);
        if (number < 0) {
            number = count++;
            keys = ObjectArrays.grow(keys, number + 1);
            kinds = ObjectArrays.grow(kinds, number + 1);
            calls = ObjectArrays.grow(calls, number + 1);
            keys[number] = context.clone();
            kinds[number] = vocabulary.kindOf(context[Vocabulary.CALL]);
            calls[number] = new Calls();
            numbers.put(keys[number], number);
        }
        return number;
    }

    /**
     * The context's call site: the context without the extra event types of {@code -by}, since those must not change
     * the findings.
     */
    public int siteOf(int number) {
        long[] site = keys[number].clone();
        Arrays.fill(site, Vocabulary.STANDARD.size(), site.length, 0);
        return numberOf(site);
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

    /** Adds the calls of another fold. Returns the number that each of its contexts has here. */
    public int[] add(Contexts other) {
        int[] here = new int[other.count()];
        for (int number = 0; number < here.length; number++) {
            here[number] = numberOf(other.keys[number]);
            calls[here[number]].add(other.calls[number]);
        }
        return here;
    }
}
