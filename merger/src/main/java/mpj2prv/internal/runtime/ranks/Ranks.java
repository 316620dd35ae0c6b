package mpj2prv.internal.runtime.ranks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.runtime.threads.CpuMeter;

/** The collective operations of a job. Every rank must call the same ones in the same order, from one thread. */
public final class Ranks {
    /** A tree makes its upper ranks send a payload many times, so larger ones go down a line, in pieces. */
    private static final int LARGEST_BY_TREE = 1 << 14;

    private static final int PIECE_BYTES = 1 << 17;

    private final int rank;
    private final int size;
    private final CheckedLink link;
    private final Packer nothing = new Packer();
    private final BooleanSupplier timedChore = this::doChore;
    private BooleanSupplier chore = () -> false;
    private CpuMeter cpu = new CpuMeter();
    private long waitedNanos;

    /** A job of one rank has no peers, and so needs no link. */
    public Ranks() {
        rank = 0;
        size = 1;
        link = null;
    }

    public Ranks(Link link) {
        rank = link.rank();
        size = link.size();
        this.link = new CheckedLink(link);
    }

    public int rank() {
        return rank;
    }

    public int size() {
        return size;
    }

    public boolean isRoot() {
        return rank == 0;
    }

    public long sentBytes() {
        return link == null ? 0 : link.sentBytes();
    }

    /** How many of MPJ's messages it has sent. */
    public long sentMessages() {
        return link == null ? 0 : link.sentFrames();
    }

    /** A rank that waits for a peer may poll, and that is no work. */
    public void excludeWaitingFrom(CpuMeter meter) {
        cpu = meter;
    }

    /** Time spent in messages, including the wait for slower ranks. */
    public long waitedNanos() {
        return waitedNanos;
    }

    /** Swaps with one peer, which must do likewise, and appends its payload to {@code reply}. */
    public void swap(int peer, Packer payload, Packer reply) {
        swap(new int[] {peer}, unused -> payload, unused -> reply);
    }

    private void swap(int[] peers, IntFunction<Packer> payloads, IntFunction<Packer> replies) {
        long began = System.nanoTime();
        long worked = cpu.ofThisThread();
        link.swap(peers, payloads, replies, timedChore);
        cpu.leaveOut(cpu.ofThisThread() - worked);
        waitedNanos += System.nanoTime() - began;
    }

    /** The peer must {@link #receive}. */
    public void send(int peer, Packer payload) {
        swap(peer, payload, new Packer());
    }

    public Unpacker receive(int peer) {
        Packer reply = new Packer();
        swap(peer, nothing, reply);
        return new Unpacker(reply);
    }

    /** From now on, fills each wait for a peer with calls of {@code chore}, until one finds nothing to do. */
    public void whileWaiting(BooleanSupplier chore) {
        this.chore = chore;
    }

    private boolean doChore() {
        long began = System.nanoTime();
        long before = cpu.ofThisThread();
        boolean worked = chore.getAsBoolean();
        cpu.leaveOut(before - cpu.ofThisThread());
        waitedNanos -= System.nanoTime() - began;
        return worked;
    }

    /** Sends {@code outgoing[r]} to each other rank r, and fills {@code incoming[r]} with what it sent here. All transfers are under way together. */
    public void exchange(Packer[] outgoing, Packer[] incoming) {
        exchange(outgoing, incoming, peer -> true);
    }

    /**
     * The same with only some peers, each of which must choose this rank too. The others count as having sent nothing.
     */
    public void exchange(Packer[] outgoing, Packer[] incoming, IntPredicate peers) {
        int[] all = IntStream.range(0, size)
                .map(this::peerAt)
                .filter(peer -> peer != rank)
                .toArray();
        Arrays.stream(all).forEach(peer -> incoming[peer].resize(0));
        int[] chosen = Arrays.stream(all).filter(peers).toArray();
        if (chosen.length > 0) {
            swap(chosen, peer -> outgoing[peer], peer -> incoming[peer]);
        }
    }

    /** The rank that this one meets at a step, which may be itself. Ranks whose numbers add up to the step meet, which spreads the load. */
    public int peerAt(int step) {
        return Math.floorMod(step - rank, size);
    }

    /** Of so many things that are dealt out evenly and in order, the first that a rank gets. Given the number of ranks, it returns the count. */
    public int firstShareOf(int owner, int count) {
        return (int) Math.ceil((double) owner * count / size);
    }

    /**
     * Sends a serializable value to rank 0. There {@code receiver} gets the values of the other ranks, in rank order.
     * So {@code sendToRoot(sums, sums::add)} leaves the sums of all ranks in those of rank 0.
     */
    public <T> void sendToRoot(T own, Consumer<T> receiver) {
        if (!isRoot()) {
            send(0, new Packer().putObject(own));
        }
        for (int peer = 1; peer < size && isRoot(); peer++) {
            receiver.accept(receive(peer).getObject());
        }
    }

    /** Returns, on rank 0, every rank's serializable value in rank order, and elsewhere an empty list. */
    public <T> List<T> collect(T own) {
        List<T> all = new ArrayList<>(isRoot() ? List.of(own) : List.of());
        sendToRoot(own, all::add);
        return all;
    }

    /** Runs {@code author} on rank 0 alone, and returns its serializable result on every rank. */
    public <T> T share(Supplier<T> author) {
        T value = isRoot() ? author.get() : null;
        Unpacker in = broadcast(size == 1 ? out -> {} : out -> out.putObject(value));
        return isRoot() ? value : in.getObject();
    }

    /** Runs {@code author} on rank 0 alone and passes what it packs to every rank. */
    public Unpacker broadcast(Consumer<Packer> author) {
        Packer payload = new Packer();
        if (isRoot()) {
            author.accept(payload);
        }
        // The tree carries the size, and in front of it a payload that is small.
        Packer notice = new Packer();
        if (isRoot()) {
            notice.append(payload.array(), 0, goesByTree(payload.size()) ? payload.size() : 0);
            notice.putInt(payload.size());
        }
        passDownTree(notice);
        int length = Bytes.getInt(notice.array(), notice.size() - Integer.BYTES);
        if (goesByTree(length)) {
            notice.resize(length);
            return new Unpacker(notice);
        }
        passDownLine(payload, length);
        return new Unpacker(payload);
    }

    /** What grows only with the ranks recurs in every round, where the delay of a line would count. */
    private boolean goesByTree(int bytes) {
        return bytes <= Math.max(LARGEST_BY_TREE, 64 * size);
    }

    private void passDownLine(Packer payload, int length) {
        payload.reserve(length - payload.size());
        Packer piece = new Packer();
        for (int from = 0; from < length; from += PIECE_BYTES) {
            if (rank > 0) {
                swap(rank - 1, nothing, payload);
            }
            if (rank + 1 < size) {
                piece.resize(0);
                send(rank + 1, piece.append(payload.array(), from, Math.min(PIECE_BYTES, length - from)));
            }
        }
    }

    private void passDownTree(Packer payload) {
        for (int reached = 1; reached < size; reached *= 2) {
            if (rank < reached && rank + reached < size) {
                send(rank + reached, payload);
            } else if (rank >= reached && rank < 2 * reached) {
                swap(rank - reached, nothing, payload);
            }
        }
    }

    /** Returns all ranks' payloads, joined in rank order. */
    public Unpacker allGather(Packer payload) {
        Packer joined = new Packer().append(payload);
        for (int width = 1; width < size && rank % width == 0; width *= 2) {
            if (rank % (2 * width) != 0) {
                send(rank - width, joined);
            } else if (rank + width < size) {
                swap(rank + width, nothing, joined);
            }
        }
        return broadcast(out -> out.append(joined));
    }

    /** Returns each rank's number, by rank. */
    public long[] allGather(long value) {
        Unpacker in = allGather(new Packer().putLong(value));
        long[] values = new long[size];
        Arrays.setAll(values, unused -> in.getLong());
        return values;
    }

    public long max(long value) {
        return Arrays.stream(allGather(value)).max().orElseThrow();
    }

    public long sum(long value) {
        return Arrays.stream(allGather(value)).sum();
    }

    /** Combines the ranks' arrays, which have one length, place by place. */
    public long[] reduce(long[] values, LongBinaryOperator operation) {
        long[] totals = values.clone();
        sendToRoot(values, part -> Arrays.setAll(totals, i -> operation.applyAsLong(totals[i], part[i])));
        return share(() -> totals);
    }

    /** The union of all ranks' sets. */
    public BitSet union(BitSet own) {
        sendToRoot(own, own::or);
        return share(() -> own);
    }

    public void barrier() {
        allGather(nothing);
    }
}
