package mpj2prv.internal.runtime.cluster;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.os.Machine;
import mpj2prv.internal.runtime.threads.Workers;

/**
 * The end of the control line at a rank other than 0. Rank 0 speaks for the job, so this rank is silent if it can be.
 */
final class Spoke {

    /** How long to wait at each of rank 0's addresses, some of which may lead nowhere from here. */
    private static final int ANSWER_SECONDS = 5;

    private static final int RETRY_MILLISECONDS = 50;

    final String token;
    private final int rank;
    private final ControlLine line;
    private final Timeouts timeouts;
    private final CompletableFuture<String> peers = new CompletableFuture<>();
    private final JobOutcome ofRoot = new JobOutcome();

    private Spoke(int rank, ControlLine line, String token, Timeouts timeouts, JobOutcome verdict) {
        this.token = token;
        this.rank = rank;
        this.line = line;
        this.timeouts = timeouts;
        verdict.start("line", () -> {
            listen();
            ofRoot.await().ifPresentOrElse(verdict::fail, verdict::succeed);
        });
    }

    /** Tries once, for an invitation that is known to be current. */
    static Spoke join(int rank, int port, Invitation invitation, Terminal terminal, JobOutcome verdict) {
        ControlLine line = call(rank, port, invitation)
                .orElseThrow(() -> new Failure("rank " + rank + " on " + Machine.name() + " cannot reach rank 0 at "
                        + String.join(", ", invitation.addresses()) + "; check that it lives, and the network"));
        return new Spoke(rank, line, invitation.token(), Timeouts.of(terminal), verdict);
    }

    /** Keeps trying, since rank 0 may start later, and the file may still be that of a job that was killed. */
    static Spoke join(int rank, int port, InvitationFile file, Terminal terminal, JobOutcome verdict) {
        Timeouts timeouts = Timeouts.of(terminal);
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(timeouts.toJoin());
        while (true) {
            Optional<Invitation> invitation = file.read();
            Optional<ControlLine> line = invitation.flatMap(found -> call(rank, port, found));
            if (line.isPresent()) {
                return new Spoke(rank, line.get(), invitation.orElseThrow().token(), timeouts, verdict);
            }
            if (System.nanoTime() - deadline > 0) {
                throw new Failure("rank " + rank + " on " + Machine.name() + " did not find rank 0 within "
                        + timeouts.toJoin() + " s; "
                        + invitation
                                .map(found -> "check the network to " + String.join(", ", found.addresses()))
                                .orElse(file.advice()));
            }
            Workers.pause(RETRY_MILLISECONDS);
        }
    }

    private static Optional<ControlLine> call(int rank, int port, Invitation invitation) {
        for (String address : invitation.addresses()) {
            try {
                InetSocketAddress hub = new InetSocketAddress(address, invitation.port());
                ControlLine line = new ControlLine(
                        TokenProof.call(hub, invitation.token(), ANSWER_SECONDS).socket());
                line.greet(String.valueOf(rank));
                line.greet(Machine.name());
                line.greet(String.valueOf(port));
                return Optional.of(line);
            } catch (IOException e) {
                // The next address may be the right one.
            }
        }
        return Optional.empty();
    }

    private void listen() {
        ControlLine.Note note = null;
        try {
            // This goes on after the end, until rank 0 is gone: a launcher may kill it as soon as any rank exits.
            while (true) {
                note = line.receive(timeouts.inSilence());
                if (note.kind() == ControlLine.PEERS) {
                    peers.complete(note.text());
                }
            }
        } catch (IOException e) {
            if (note == null || note.kind() != ControlLine.ENDED) {
                ofRoot.fail(rank == 1 ? ControlLine.lost("rank 0", e, timeouts) : Failure.silent(Failure.FAILED));
            } else if (note.status() != 0) {
                ofRoot.fail(Failure.silent(note.status()));
            }
            ofRoot.succeed();
        }
    }

    List<InetSocketAddress> awaitPeers() {
        return Hub.parsePeers(peers.join());
    }

    /** Passes this rank's failure on, and returns how rank 0 ended the job. */
    Optional<Failure> report(Failure failure) {
        line.send(ControlLine.FAILED, failure.status(), failure.getMessage());
        return ofRoot.await();
    }
}
