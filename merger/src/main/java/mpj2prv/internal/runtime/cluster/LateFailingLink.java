package mpj2prv.internal.runtime.cluster;

import java.util.function.BooleanSupplier;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.ranks.Link;
import mpj2prv.internal.runtime.threads.Workers;

/**
 * Once a rank dies, MPJ throws between the survivors too. Those must not be blamed, so such an error waits its turn.
 */
record LateFailingLink(Link link) implements Link {
    private static final int HEAD_START_MILLISECONDS = 3_000;

    static void leaveTheCauseToTheLines() {
        Workers.pause(HEAD_START_MILLISECONDS);
    }

    @Override
    public int rank() {
        return link.rank();
    }

    @Override
    public int size() {
        return link.size();
    }

    @Override
    public int swap(int peer, byte[] outgoing, int length, byte[] incoming, BooleanSupplier chore) {
        try {
            return link.swap(peer, outgoing, length, incoming, chore);
        } catch (RuntimeException e) {
            leaveTheCauseToTheLines();
            throw new Failure("rank " + rank() + " lost its connection to rank " + peer + " (" + e.getMessage()
                    + "); check the network between them and merge again");
        }
    }

    @Override
    public void close() {
        link.close();
    }
}
