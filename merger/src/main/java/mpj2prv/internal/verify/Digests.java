package mpj2prv.internal.verify;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.TypeTable;
import org.apache.commons.codec.digest.MurmurHash2;

/**
 * Adds up, for each window of time, a 64-bit hash of what each record means. Windows whose sums agree in two traces
 * need not be stored or sorted. Where the hash cannot follow the comparison's rules it errs towards a difference, which
 * only costs time.
 */
final class Digests implements Fold {
    /** Among more events of one thread and time, every change of order counts as a difference. */
    private static final int MOST_AT_ONCE = 64;

    /** What a thread has done so far. */
    private static final class History {
        long latest = -1;

        // Its events at that time, and a bit for each of their types' hashes.
        int count;
        int[] types = new int[4];
        long bits;

        /** For each call site without a source line, by type and value, a hash of where it first occurred. */
        Long2LongMap firstUses;

        /** How many events of this type it has had at this time. Their order has a meaning. */
        int turnOf(int type) {
            if (count >= MOST_AT_ONCE) {
                return count++;
            }
            long bit = 1L << ((type * 0x9E3779B9) >>> 26);
            int turn = 0;
            for (int i = 0; (bits & bit) != 0 && i < count; i++) {
                turn += types[i] == type ? 1 : 0;
            }
            bits |= bit;
            types = IntArrays.grow(types, count + 1);
            types[count++] = type;
            return turn;
        }
    }

    final long[] sums = new long[TimeGrid.WINDOWS];

    /** Not 0 where a thread's events step back in time, and so their turns are not known. */
    final long[] doubts = new long[TimeGrid.WINDOWS];

    final BitSet usedLabels = new BitSet();

    private final RecordDiff.Terms terms;
    private final Meanings meanings;
    private final int[] threadIds;
    private final TimeGrid grid;
    private final boolean byPosition;
    private final History[] histories;
    private final TypeTable<Reference> references;
    private final Map<String, Long> hashes = new HashMap<>();
    private final long[] message = new long[RecordBatch.MESSAGE_WIDTH];
    private int window;

    /** {@code byPosition} tells whether the module and offset of a call site without a line count. */
    Digests(RecordDiff.Terms terms, Meanings meanings, int[] threadIds, TimeGrid grid, boolean byPosition) {
        this.terms = terms;
        this.meanings = meanings;
        this.threadIds = threadIds;
        this.grid = grid;
        this.byPosition = byPosition;
        histories = new History[threadIds.length];
        references = new TypeTable<>(type -> terms.roles().of(type).holds());
    }

    private static long mix(long hash, long value) {
        return HashCommon.murmurHash3(hash * 0x9E37_79B9_7F4A_7C15L + value);
    }

    @Override
    public void accept(Records record) {
        while (record.next()) {

            window = grid.windowOf(record.time(), window);
            long place = mix(mix(mix(record.kind(), record.time()), threadIds[record.thread()]), record.cpu());
            sums[window] += switch (record.kind()) {
                case Records.STATE -> ofState(place, record);
                case Records.EVENTS -> ofEvents(place, record);
                default -> ofMessage(place, record);
            };
        }
    }

    private long ofState(long place, Records state) {
        terms.labels().useState(state.state(), usedLabels);
        return mix(mix(place, state.end()), state.state());
    }

    private long ofMessage(long place, Records record) {
        RecordBatch.rowOf(record, message)[RecordBatch.RECEIVER] = threadIds[record.receiver()];
        long hash = place;
        for (int column = RecordBatch.PHYSICAL_SEND; column < message.length; column++) {
            hash = mix(hash, message[column]);
        }
        return hash;
    }

    private long ofEvents(long place, Records events) {
        if (histories[events.thread()] == null) {
            histories[events.thread()] = new History();
        }
        History history = histories[events.thread()];
        if (events.time() > history.latest) {
            history.latest = events.time();
            history.count = 0;
            history.bits = 0;
        } else if (events.time() < history.latest) {
            doubts[window] = 1;
        }
        long sum = 0;
        for (int event = 0; event < events.events(); event++) {
            int type = events.type(event);
            long value = events.value(event);
            terms.labels().useEvent(type, value, usedLabels);
            long hash = mix(place, (long) type << Integer.SIZE | history.turnOf(type));
            Reference holds = references.of(type);
            String meaning = holds == Reference.NONE
                    ? null
                    : meanings.of(terms.threads().application(threadIds[events.thread()]), type, holds, value);
            sum += meaning == null ? mix(hash, value) : ofMeaning(hash, meaning, history, mix(type, value));
        }
        return sum;
    }

    private long ofMeaning(long hash, String meaning, History history, long site) {
        long words = hashes.computeIfAbsent(meaning, MurmurHash2::hash64);
        if (!Meanings.isUnlined(meaning)) {
            return mix(~hash, words);
        }
        // Two traces tell the same events apart exactly if each event's site first occurred at the same place in both.
        history.firstUses = history.firstUses == null ? new Long2LongOpenHashMap() : history.firstUses;
        history.firstUses.putIfAbsent(site, hash);
        return mix(mix(~hash, history.firstUses.get(site)), byPosition ? words : 0);
    }
}
