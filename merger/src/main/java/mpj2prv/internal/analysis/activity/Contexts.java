package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.util.Arrays;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Sum;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.trace.CallKind;

/**
 * Numbers the contexts that occur. A context is where in the code a thread is: its key in each dimension of the
 * {@link Vocabulary}, or 0. The context of all zeros has the number 0.
 */
public final class Contexts {
    private static final int RECENT_BITS = 8;

    /** The calls made in one context, and the longest of them. */
    public static final class Calls {
        public final Sum time = new Sum();
        public long count;
        public long longest;
        public long longestBegin;
        public int longestThread;

        private void noteLong(long length, long begin, int thread) {
            boolean first = begin != longestBegin ? begin < longestBegin : thread < longestThread;
            if (length > longest || (length == longest && first)) {
                longest = length;
                longestBegin = begin;
                longestThread = thread;
            }
        }

        public Lead.Call lead() {
            return new Lead.Call(longestThread, longestBegin, longestBegin + longest);
        }

        public void add(Calls other) {
            time.add(other.time);
            count += other.count;
            noteLong(other.longest, other.longestBegin, other.longestThread);
        }
    }

    private final Vocabulary vocabulary;
    private final Object2IntMap<long[]> numbers = new Object2IntOpenCustomHashMap<>(LongArrays.HASH_STRATEGY);
    private final int[] recent = new int[1 << RECENT_BITS];
    private long[][] keys = new long[1][];
    private CallKind[] kinds = new CallKind[1];
    private Calls[] calls = new Calls[1];

    public Contexts(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        numbers.defaultReturnValue(-1);
        find(new long[vocabulary.dimensions().size()]);
    }

    /** It is asked at every call, so a small table of the latest answers comes before the map. */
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
            number = count();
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

    /** The context without the event types that were asked for, which must not change what is found. */
    public int siteOf(int number) {
        long[] site = keys[number].clone();
        Arrays.fill(site, Vocabulary.STANDARD.size(), site.length, 0);
        return numberOf(site);
    }

    public int count() {
        return numbers.size();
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
        made.noteLong(time, begin, thread);
    }

    public void pack(Packer out) {
        out.putInt(count());
        for (int number = 0; number < count(); number++) {
            Calls made = calls[number];
            made.time.pack(out.putLongs(keys[number]));
            out.putLong(made.count)
                    .putLong(made.longest)
                    .putLong(made.longestBegin)
                    .putInt(made.longestThread);
        }
    }

    /** Returns the number that each of the other's contexts has here. */
    public int[] addPacked(Unpacker in) {
        int[] here = new int[in.getInt()];
        for (int number = 0; number < here.length; number++) {
            here[number] = numberOf(in.getLongs());
            Calls made = calls[here[number]];
            made.time.addPacked(in);
            made.count += in.getLong();
            made.noteLong(in.getLong(), in.getLong(), in.getInt());
        }
        return here;
    }
}
