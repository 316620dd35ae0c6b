package mpj2prv.internal.merge.match;

import it.unimi.dsi.fastutil.HashCommon;
import mpj2prv.internal.trace.segments.Actor;

/**
 * The columns of a send or a receive. The first four name its channel, within which the n-th send pairs with the
 * n-th receive that was posted.
 */
public final class Half {
    public static final int SENDER = 0;
    public static final int RECEIVER = 1;

    /** The communicator's key, or the id of a user's message. */
    public static final int CONTEXT = 2;

    public static final int TAG = 3;

    /** Its number among the task's sends, or among its posted receives. */
    public static final int ORDER = 4;

    public static final int LOGICAL = 5;
    public static final int PHYSICAL = 6;

    /** An {@link Actor}, with any of the flags below. */
    public static final int ACTOR = 7;

    public static final int SIZE = 8;
    public static final int WIDTH = 9;

    /** Its task wrote no events at the time. */
    public static final long MUTED = 1L << 40;
    /** On a send: it starts a line that is no MPI message, such as one to a GPU or to an OpenMP task. */
    public static final long NOT_MPI = 1L << 41;
    /** On a receive: matched probes leave its place in the order of receives in doubt. */
    public static final long PROBED = 1L << 42;

    static final long ACTOR_BITS = MUTED - 1;

    static final int CHANNEL_WIDTH = 4;
    static final int ANY_TAG = -1;

    private Half() {}

    /** Of the channel of the half at {@code at}, but with this tag. */
    static int channelHash(long[] half, int at, long tag) {
        long ends = (half[at + SENDER] << 42) ^ (half[at + RECEIVER] << 21) ^ half[at + CONTEXT];
        return (int) HashCommon.mix(HashCommon.mix(ends) + tag);
    }

    /** Whether the first half is on the second's channel, but with this tag. */
    static boolean isOnChannel(long[] known, int knownAt, long[] half, int at, long tag) {
        long differences = (known[knownAt + TAG] ^ tag)
                | (known[knownAt + RECEIVER] ^ half[at + RECEIVER])
                | (known[knownAt + SENDER] ^ half[at + SENDER])
                | (known[knownAt + CONTEXT] ^ half[at + CONTEXT]);
        return differences == 0;
    }
}
