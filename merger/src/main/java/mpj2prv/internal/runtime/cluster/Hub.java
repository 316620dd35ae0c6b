package mpj2prv.internal.runtime.cluster;

import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.numbers.NumberRanges;

/** Rank 0's end of the control lines: it admits the job's ranks, hears of their failures, and tells them the end. */
final class Hub {

    private record Member(ControlLine line, int port) {}

    private final JobOutcome verdict;
    private final Timeouts timeouts;
    private final GuardedPort port;
    private final Invitation invitation;
    private final AtomicReferenceArray<Member> members;
    private final Semaphore arrivals = new Semaphore(0);

    Hub(int size, boolean local, Terminal terminal, JobOutcome verdict) {
        this.verdict = verdict;
        timeouts = Timeouts.of(terminal);
        members = new AtomicReferenceArray<>(size);
        port = new GuardedPort(local);
        try {
            invitation = new Invitation(
                    Invitation.newToken(),
                    port.number(),
                    local
                            ? List.of(Invitation.textOf(InetAddress.getLoopbackAddress()))
                            : Invitation.ownAddresses(terminal));
        } catch (IOException e) {
            throw new Failure("rank 0 cannot listen for the other ranks: " + Failure.reason(e));
        }
        port.admit(invitation.token(), timeouts, verdict, this::serve);
    }

    Invitation invitation() {
        return invitation;
    }

    private void serve(SocketChannel caller) throws IOException {
        try (caller) {
            ControlLine line = new ControlLine(caller.socket());
            int rank = Objects.checkIndex(Integer.parseInt(line.greeting()), members.length());
            String name = "rank " + rank + " on " + line.greeting();
            if (!members.compareAndSet(rank, null, new Member(line, Integer.parseInt(line.greeting())))) {
                throw new Failure(name + " joined twice; give jobs that start at once different outputs");
            }
            arrivals.release();
            listen(line, name);
        }
    }

    private void listen(ControlLine line, String name) {
        try {
            while (true) {
                ControlLine.Note note = line.receive(timeouts.inSilence());
                verdict.fail(new Failure(note.text(), note.status()));
            }
        } catch (IOException e) {
            verdict.fail(ControlLine.lost(name, e, timeouts));
        }
    }

    /** Waits until all ranks have joined, and then stops listening for more. */
    void awaitAll(String advice) {
        try (port) {
            if (!arrivals.tryAcquire(members.length() - 1, timeouts.toJoin(), TimeUnit.SECONDS)) {
                int[] missing = IntStream.range(1, members.length())
                        .filter(rank -> members.get(rank) == null)
                        .toArray();
                throw new Failure("rank " + NumberRanges.describe(IntList.of(missing)) + " of " + members.length()
                        + " did not join within " + timeouts.toJoin() + " s (" + Timeouts.JOIN_VARIABLE + "); "
                        + advice);
            }
        } catch (InterruptedException e) {
            throw new Failure("rank 0 stopped waiting for the other ranks: " + e.getMessage());
        }
    }

    /** Tells each rank where the others listen for their peers, and returns the same for rank 0. */
    List<InetSocketAddress> introduce(int ownPort) {
        for (int rank = 1; rank < members.length(); rank++) {
            ControlLine line = members.get(rank).line();
            line.send(ControlLine.PEERS, 0, peers(ownPort, line.socket.getLocalAddress()));
        }
        return parsePeers(peers(ownPort, InetAddress.getLoopbackAddress()));
    }

    static List<InetSocketAddress> parsePeers(String peers) {
        return peers.lines()
                .map(line -> line.split(" ", 2))
                .map(words -> new InetSocketAddress(words[0], Integer.parseInt(words[1])))
                .toList();
    }

    /** A rank that came over loopback is on this machine, and so wherever the listener found this machine. */
    private String peers(int ownPort, InetAddress thisMachine) {
        List<String> entries = new ArrayList<>(List.of(Invitation.textOf(thisMachine) + " " + ownPort));
        for (int rank = 1; rank < members.length(); rank++) {
            InetAddress address = members.get(rank).line().socket.getInetAddress();
            entries.add(Invitation.textOf(address.isLoopbackAddress() ? thisMachine : address) + " "
                    + members.get(rank).port());
        }
        return String.join("\n", entries);
    }

    void announceEnd(int status) {
        for (int rank = 1; rank < members.length(); rank++) {
            if (members.get(rank) != null) {
                members.get(rank).line().send(ControlLine.ENDED, status, "");
            }
        }
    }
}
