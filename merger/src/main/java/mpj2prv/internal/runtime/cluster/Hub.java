package mpj2prv.internal.runtime.cluster;

import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.NumberRanges;
import mpj2prv.internal.runtime.base.Terminal;

/** Rank 0's end of the control lines: it admits the job's ranks, hears of their failures, and tells them the end. */
final class Hub {
    static final String ROLE = "hub";

    private record Member(ControlLine line, String ports) {}

    private final JobOutcome verdict;
    private final Timeouts timeouts;
    private final ServerSocket door;
    private final Invitation invitation;
    private final AtomicReferenceArray<Member> members;
    private final Semaphore arrivals = new Semaphore(0);

    Hub(int size, boolean local, Terminal terminal, JobOutcome verdict) {
        this.verdict = verdict;
        timeouts = Timeouts.of(terminal);
        members = new AtomicReferenceArray<>(size);
        try {
            InetAddress loopback = InetAddress.getLoopbackAddress();
            door = new ServerSocket(0, Math.max(size, 50), local ? loopback : null);
            invitation = new Invitation(
                    Invitation.randomText(),
                    door.getLocalPort(),
                    local ? List.of(Invitation.textOf(loopback)) : Invitation.ownAddresses(terminal));
        } catch (IOException e) {
            throw new Failure("rank 0 cannot listen for the other ranks: " + Failure.reason(e));
        }
        verdict.start("door", this::answerDoor);
    }

    Invitation invitation() {
        return invitation;
    }

    private void answerDoor() {
        try {
            while (true) {
                Socket caller = door.accept();
                // A thread each, so that a stranger who says nothing keeps no rank waiting.
                verdict.start("line", () -> serve(caller));
            }
        } catch (IOException e) {
            if (!door.isClosed()) {
                throw new Failure("rank 0 cannot admit the other ranks: " + Failure.reason(e));
            }
        }
    }

    private void serve(Socket caller) {
        try (caller) {
            ControlLine line = new ControlLine(caller);
            if (line.authenticate(invitation, ROLE, Spoke.ROLE)) {
                int rank = Objects.checkIndex(Integer.parseInt(line.greeting()), members.length());
                String name = "rank " + rank + " on " + line.greeting();
                if (!members.compareAndSet(rank, null, new Member(line, line.greeting()))) {
                    throw new Failure(name + " joined twice; give jobs that start at once different outputs");
                }
                arrivals.release();
                listen(line, name);
            }
        } catch (IOException e) {
            // A stranger, or a rank that will try again.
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
        try (door) {
            if (!arrivals.tryAcquire(members.length() - 1, timeouts.toJoin(), TimeUnit.SECONDS)) {
                int[] missing = IntStream.range(1, members.length())
                        .filter(rank -> members.get(rank) == null)
                        .toArray();
                throw new Failure("rank " + NumberRanges.describe(IntList.of(missing)) + " of " + members.length()
                        + " did not join within " + timeouts.toJoin() + " s (" + Timeouts.JOIN_VARIABLE + "); "
                        + advice);
            }
        } catch (IOException | InterruptedException e) {
            throw new Failure("rank 0 stopped waiting for the other ranks: " + e.getMessage());
        }
    }

    /** Tells each rank where the others' MPJ ports are, and returns the same for rank 0. */
    String introduce(String ownPorts) {
        for (int rank = 1; rank < members.length(); rank++) {
            ControlLine line = members.get(rank).line();
            line.send(ControlLine.PEERS, 0, peers(ownPorts, line.socket.getLocalAddress()));
        }
        return peers(ownPorts, InetAddress.getLoopbackAddress());
    }

    /** A rank that came over loopback is on this machine, and so wherever the listener found this machine. */
    private String peers(String ownPorts, InetAddress thisMachine) {
        List<String> entries = new ArrayList<>(List.of(Invitation.textOf(thisMachine) + ownPorts));
        for (int rank = 1; rank < members.length(); rank++) {
            InetAddress address = members.get(rank).line().socket.getInetAddress();
            entries.add(Invitation.textOf(address.isLoopbackAddress() ? thisMachine : address)
                    + members.get(rank).ports());
        }
        return String.join(";", entries);
    }

    void announceEnd(int status) {
        for (int rank = 1; rank < members.length(); rank++) {
            if (members.get(rank) != null) {
                members.get(rank).line().send(ControlLine.ENDED, status, "");
            }
        }
    }
}
