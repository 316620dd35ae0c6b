package mpj2prv.internal.runtime.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.concurrent.TimeUnit;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.threads.Budget;

/**
 * The control connection between rank 0 and one other rank. It is apart from MPJ, which neither notices a dead peer
 * nor can be woken from waiting for one. Both ends send a beat every second.
 */
final class ControlLine {
    static final int BEAT = 0;
    /** To rank 0: this rank has failed. */
    static final int FAILED = 1;
    /** From rank 0: the addresses of all ranks. */
    static final int PEERS = 2;
    /** From rank 0: the job is over, and the user has been told. */
    static final int ENDED = 3;

    record Note(int kind, int status, String text) {}

    private static final int BEAT_MILLISECONDS = 1_000;

    private static final int LONGEST_TEXT = 1 << 20;

    final Socket socket;
    private final DataInputStream in;
    private final DataOutputStream out;
    private long lastBeat;

    /** Both ends of the socket have proven the token. */
    ControlLine(Socket socket) throws IOException {
        this.socket = socket;
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    }

    void greet(String text) throws IOException {
        out.writeUTF(text);
        out.flush();
    }

    String greeting() throws IOException {
        return in.readUTF();
    }

    /** Never throws: the thread that listens finds a broken line and knows what to say. */
    synchronized void send(int kind, int status, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        int length = Math.min(bytes.length, LONGEST_TEXT);
        try {
            out.write(kind);
            out.writeInt(status);
            out.writeInt(length);
            out.write(bytes, 0, length);
            out.flush();
        } catch (IOException e) {
            // What the other end sent before it went must stay readable, so the socket is left open.
        }
    }

    /** Waits for a note and sends beats meanwhile. Silence is counted in waits, so a suspended job can go on. */
    Note receive(int silentSeconds) throws IOException {
        for (int silent = 0; silent < silentSeconds; ) {
            if (System.nanoTime() - lastBeat > TimeUnit.MILLISECONDS.toNanos(BEAT_MILLISECONDS / 2)) {
                lastBeat = System.nanoTime();
                send(BEAT, 0, "");
            }
            int kind;
            try {
                socket.setSoTimeout(BEAT_MILLISECONDS);
                kind = in.readUnsignedByte();
            } catch (SocketTimeoutException e) {
                silent++;
                continue;
            }
            socket.setSoTimeout(silentSeconds * BEAT_MILLISECONDS);
            Note note = new Note(
                    kind, in.readInt(), new String(in.readNBytes(Budget.clamp(in.readInt(), 0, LONGEST_TEXT)), UTF_8));
            if (kind != BEAT) {
                return note;
            }
            silent = 0;
        }
        throw new SocketTimeoutException();
    }

    static Failure lost(String rank, IOException cause, Timeouts timeouts) {
        return cause instanceof SocketTimeoutException
                ? new Failure(rank + " has not answered for " + timeouts.inSilence()
                        + " s; check its node and the network, and merge again")
                : vanished(rank);
    }

    static Failure vanished(String rank) {
        return new Failure(rank
                + " ended without a word, as when it is killed; check its memory and time limits, and merge again");
    }
}
