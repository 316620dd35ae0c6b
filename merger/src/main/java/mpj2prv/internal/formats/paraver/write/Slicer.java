package mpj2prv.internal.formats.paraver.write;

import java.util.List;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.Workers;
import mpj2prv.internal.trace.segments.Segment;

/**
 * Collects one round's windows from this rank's segments, and swaps them so that each reaches the rank that owns it.
 */
final class Slicer {
    /** A lane visits all its segments for each window, so they must stay in the core's cache. */
    private static final int MOST_SEGMENTS_PER_LANE = 64;

    private final Ranks ranks;
    private final Workers workers;
    private final Windows windows;

    /** Consecutive segments that one job slices. */
    private final SegmentCursor[][] lanes;

    private final int usualLaneBytes;
    private final Packer[] outgoing;

    /** The even rounds' and the odd ones'. One is filled while the other is formatted. */
    private final Slices[] slices = new Slices[2];

    private final class Slices {
        /** By lane: the slices of all ranks' windows of the round, window after window. A buffer for each window too would keep the collector busy. */
        final Packer[] ofLanes = Packer.several(lanes.length);

        /** By lane, where each window starts in that, and where the last ends. */
        final int[][] startsInLanes = new int[lanes.length][windows.perRank() * ranks.size() + 1];

        final Packer[] incoming = Packer.several(ranks.size());

        /** Where each of this rank's windows starts in what each rank sent, and where the last ends. */
        final int[][] starts = new int[ranks.size()][windows.perRank() + 1];

        void appendOwn(int window, Packer out) {
            for (int lane = 0; lane < ofLanes.length; lane++) {
                int start = startsInLanes[lane][window];
                out.append(ofLanes[lane].array(), start, startsInLanes[lane][window + 1] - start);
            }
        }
    }

    Slicer(RankContext context, Windows windows, List<Segment> segments) {
        ranks = context.ranks();
        workers = context.workers();
        this.windows = windows;
        lanes = new SegmentCursor
                [Math.min(segments.size(), Math.max(2 * workers.count(), segments.size() / MOST_SEGMENTS_PER_LANE))][];
        for (int lane = 0; lane < lanes.length; lane++) {
            int first = (int) ((long) segments.size() * lane / lanes.length);
            lanes[lane] = new SegmentCursor[(int) ((long) segments.size() * (lane + 1) / lanes.length) - first];
            for (int i = 0; i < lanes[lane].length; i++) {
                lanes[lane][i] = new SegmentCursor(segments.get(first + i));
            }
        }
        usualLaneBytes = (int) (windows.shareBytes() / Math.max(1, lanes.length));
        outgoing = Packer.several(ranks.size());
        slices[0] = new Slices();
        slices[1] = new Slices();
    }

    int lanes() {
        return lanes.length;
    }

    void slice(int round, int lane) {
        Packer out = slices[round & 1].ofLanes[lane];
        int[] starts = slices[round & 1].startsInLanes[lane];
        int count = starts.length - 1;
        out.resize(0);
        out.reserve(usualLaneBytes);
        for (int window = 0; window < count; window++) {
            slice(lanes[lane], (round * count + window) * Windows.CUT_WIDTH, out);
            starts[window + 1] = out.size();
        }
        // Where tasks are active in turn, each lane fills whole rounds for a while. It must not keep that room.
        out.trim(usualLaneBytes);
    }

    private void slice(SegmentCursor[] segments, int cut, Packer out) {
        for (SegmentCursor segment : segments) {
            segment.take(windows.cuts(), cut, out);
        }
    }

    /** All ranks call this together, once all lanes of the round are sliced. */
    void exchange(int round) {
        Slices sliced = slices[round & 1];
        workers.forEach(ranks.size(), (worker, peer) -> {
            Packer out = outgoing[peer];
            out.resize(0);
            for (int window = 0; window < windows.perRank() && peer != ranks.rank(); window++) {
                int start = out.size();
                sliced.appendOwn(peer * windows.perRank() + window, out.putInt(0));
                Bytes.putInt(out.array(), start, out.size() - start);
            }
        });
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
