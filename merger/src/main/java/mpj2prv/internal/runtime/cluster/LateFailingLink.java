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
    public void send(int peer, byte[] frame, int length) {
        try {
            link.send(peer, frame, length);
        } catch (RuntimeException e) {
            throw lost("rank " + peer, e);
        }
    }

    @Override
    public int receive(int peer, byte[] frame, BooleanSupplier chore) {
        try {
            return link.receive(peer, frame, chore);
        } catch (RuntimeException e) {
            throw lost("rank " + peer, e);
        }
    }

    @Override
    public void finishSends() {
        try {
            link.finishSends();
        } catch (RuntimeException e) {
            throw lost("another rank", e);
        }
    }

    private Failure lost(String peer, RuntimeException cause) {
        leaveTheCauseToTheLines();
        return new Failure("rank " + rank() + " lost its connection to " + peer + " (" + cause.getMessage()
                + "); check the network between them and merge again");
    }

    @Override
    public void close() {
        link.close();
    }
}
