package mpj2prv.internal.merge.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Pairs by size where order cannot. A task may receive the messages of its matched probes in any order, and only the
 * sizes show which it took first. A pair whose sizes differ is held until the halves that fit it come by.
 */
final class SizeMending {
    /** Past this many the sizes are taken to differ for another reason, and the order stands. */
    private static final int MOST_HELD = 4_096;

    private final Pairing.Pairs output;
    private final List<long[]> sends = new ArrayList<>();
    private final List<long[]> receives = new ArrayList<>();

    SizeMending(Pairing.Pairs output) {
        this.output = output;
    }

    /** Takes a pair whose sizes differ. */
    void add(long[] send, long[] table, int receiveAt) {
        long[] receive = Arrays.copyOfRange(table, receiveAt, receiveAt + Half.WIDTH);
        int forSend = find(receives, send);
        int forReceive = find(sends, receive);
        if (forReceive < 0) {
            receives.add(receive);
        } else {
            output.pair(sends.remove(forReceive), receive, 0);
        }
        if (forSend < 0) {
            sends.add(send.clone());
        } else {
            output.pair(send, receives.remove(forSend), 0);
        }
        if (sends.size() == MOST_HELD) {
            flush();
        }
    }

    private static int find(List<long[]> held, long[] half) {
        for (int i = 0; i < held.size(); i++) {
            if (held.get(i)[Half.SIZE] == half[Half.SIZE] && sharesChannel(held.get(i), half)) {
                return i;
            }
        }
        return -1;
    }

    private static boolean sharesChannel(long[] a, long[] b) {
        return Half.isOnChannel(a, 0, b, 0, b[Half.TAG]);
    }

    /** Pairs what is left in its order. Each channel holds as many sends as receives. */
    void flush() {
        for (long[] send : sends) {
            int first = 0;
            while (!sharesChannel(receives.get(first), send)) {
                first++;
            }
            output.pair(send, receives.remove(first), 0);
        }
        sends.clear();
    }
}
