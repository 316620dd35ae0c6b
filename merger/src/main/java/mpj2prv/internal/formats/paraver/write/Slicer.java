package mpj2prv.internal.formats.paraver.write;

import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.segments.Segment;

/**
 * Collects one round's windows from this rank's segments, and swaps them so that each reaches the rank that owns it.
 */
final class Slicer {
    private final Ranks ranks;
    private final Windows windows;

    /** Consecutive segments that one job slices. */
    private final SegmentCursor[][] lanes;

    private final int usualPieceBytes;
    private final Packer[] outgoing;

    /** The even rounds' and the odd ones'. One is filled while the other is formatted. */
    private final Slices[] slices = new Slices[2];

    private final class Slices {
        /** By lane and by window of the round, so that two threads' pieces are not neighbours in memory. */
        final Packer[][] pieces = new Packer[lanes.length][];

        final Packer[] incoming = Packer.several(ranks.size());

        /** Where each of this rank's windows starts in what each rank sent, and where the last ends. */
        final int[][] starts = new int[ranks.size()][windows.perRank() + 1];

        Slices() {
            Arrays.setAll(pieces, lane -> Packer.several(windows.perRank() * ranks.size()));
        }

        void appendOwn(int window, Packer out) {
            for (Packer[] lane : pieces) {
                out.append(lane[window]);
            }
        }
    }

    Slicer(RankContext context, Windows windows, List<Segment> segments) {
        ranks = context.ranks();
        this.windows = windows;
        lanes = new SegmentCursor
                [Math.min(segments.size(), 2 * context.workers().count())][];
        for (int lane = 0; lane < lanes.length; lane++) {
            int first = (int) ((long) segments.size() * lane / lanes.length);
            lanes[lane] = new SegmentCursor[(int) ((long) segments.size() * (lane + 1) / lanes.length) - first];
            for (int i = 0; i < lanes[lane].length; i++) {
                lanes[lane][i] = new SegmentCursor(segments.get(first + i));
            }
        }
        usualPieceBytes = (int) (windows.shareBytes() / windows.perRank() / ranks.size() / Math.max(1, lanes.length));
        outgoing = Packer.several(ranks.size());
        slices[0] = new Slices();
        slices[1] = new Slices();
    }

    int lanes() {
        return lanes.length;
    }

    void slice(int round, int lane) {
        Packer[] pieces = slices[round & 1].pieces[lane];
        for (Packer piece : pieces) {
            piece.resize(0);
        }
        for (SegmentCursor segment : lanes[lane]) {
            slice(segment, round, pieces);
        }
        // Where tasks are active in turn, each lane fills whole windows for a while. It must not keep that room.
        for (Packer piece : pieces) {
            piece.trim(usualPieceBytes);
        }
    }

    private void slice(SegmentCursor segment, int round, Packer[] pieces) {
        for (int window = 0; window < pieces.length; window++) {
            segment.take(windows.cuts(), (round * pieces.length + window) * Windows.CUT_WIDTH, pieces[window]);
        }
    }

    /** All ranks call this together, once all lanes of the round are sliced. */
    void exchange(int round) {
        Slices sliced = slices[round & 1];
        for (int peer = 0; peer < ranks.size(); peer++) {
            Packer out = outgoing[peer];
            out.resize(0);
            for (int window = 0; window < windows.perRank() && peer != ranks.rank(); window++) {
                int start = out.size();
                sliced.appendOwn(peer * windows.perRank() + window, out.putInt(0));
                Bytes.putInt(out.array(), start, out.size() - start);
            }
        }
        ranks.exchange(outgoing, sliced.incoming);
        for (int peer = 0; peer < ranks.size(); peer++) {
            int[] starts = sliced.starts[peer];
            for (int window = 0; window < windows.perRank() && peer != ranks.rank(); window++) {
                starts[window + 1] = starts[window] + Bytes.getInt(sliced.incoming[peer].array(), starts[window]);
            }
        }
    }

    /** Appends the slices of one of this rank's windows, in the order of their segments. */
    void collect(int round, int window, Packer out) {
        Slices sliced = slices[round & 1];
        for (int peer = 0; peer < ranks.size(); peer++) {
            if (peer == ranks.rank()) {
                sliced.appendOwn(peer * windows.perRank() + window, out);
            } else {
                int start = sliced.starts[peer][window] + Integer.BYTES;
                out.append(sliced.incoming[peer].array(), start, sliced.starts[peer][window + 1] - start);
            }
        }
    }
}
