package mpj2prv.internal.write;

import java.util.List;
import mpj2prv.internal.base.Bytes;
import mpj2prv.internal.base.Packer;
import mpj2prv.internal.plan.Job;
import mpj2prv.internal.ranks.Ranks;
import mpj2prv.internal.runs.Run;

/** Collects one round's windows from this rank's runs, and swaps them so that each reaches the rank that owns it. */
final class Slicer {
    private final Ranks ranks;
    private final Windows windows;

    /** Consecutive runs that one job slices. */
    private final RunCursor[][] lanes;

    private final Packer[] outgoing;
    private final Packer[] incoming;

    /** By window of the round and by lane. One set is filled while the other is formatted. */
    private Packer[][] filling;

    private Packer[][] ready;

    /** Where each of this rank's windows starts in what each rank sent, and where the last ends. */
    private final int[][] starts;

    Slicer(Job job, Windows windows, List<Run> runs) {
        ranks = job.ranks();
        this.windows = windows;
        lanes = new RunCursor[Math.min(runs.size(), 2 * job.workers().count())][];
        for (int lane = 0; lane < lanes.length; lane++) {
            int first = (int) ((long) runs.size() * lane / lanes.length);
            lanes[lane] = new RunCursor[(int) ((long) runs.size() * (lane + 1) / lanes.length) - first];
            for (int i = 0; i < lanes[lane].length; i++) {
                lanes[lane][i] = new RunCursor(runs.get(first + i));
            }
        }
        outgoing = ranks.buffers();
        incoming = ranks.buffers();
        filling = newPieces();
        ready = newPieces();
        starts = new int[ranks.size()][windows.perRank + 1];
    }

    private Packer[][] newPieces() {
        Packer[][] pieces = new Packer[windows.perRank * ranks.size()][lanes.length];
        for (Packer[] window : pieces) {
            for (int lane = 0; lane < window.length; lane++) {
                window[lane] = new Packer();
            }
        }
        return pieces;
    }

    int lanes() {
        return lanes.length;
    }

    void slice(int round, int lane) {
        for (Packer[] window : filling) {
            window[lane].resize(0);
        }
        for (RunCursor run : lanes[lane]) {
            slice(run, round, lane);
        }
    }

    private void slice(RunCursor run, int round, int lane) {
        for (int window = 0; window < filling.length; window++) {
            run.take(windows.cuts, (round * filling.length + window) * Windows.CUT_WIDTH, filling[window][lane]);
        }
    }

    /** All ranks call this together, once all lanes are sliced. */
    void exchange() {
        Packer[][] filled = filling;
        filling = ready;
        ready = filled;
        for (int peer = 0; peer < ranks.size(); peer++) {
            Packer out = outgoing[peer];
            out.resize(0);
            for (int window = 0; window < windows.perRank && peer != ranks.rank(); window++) {
                int start = out.size();
                appendOwn(peer * windows.perRank + window, out.putInt(0));
                Bytes.putInt(out.array(), start, out.size() - start);
            }
        }
        ranks.exchange(outgoing, incoming);
        for (int peer = 0; peer < ranks.size(); peer++) {
            for (int window = 0; window < windows.perRank && peer != ranks.rank(); window++) {
                starts[peer][window + 1] =
                        starts[peer][window] + Bytes.getInt(incoming[peer].array(), starts[peer][window]);
            }
        }
    }

    /** Appends the segments of one of this rank's windows, in the order of their runs. */
    void collect(int window, Packer out) {
        for (int peer = 0; peer < ranks.size(); peer++) {
            if (peer == ranks.rank()) {
                appendOwn(peer * windows.perRank + window, out);
            } else {
                int start = starts[peer][window] + Integer.BYTES;
                out.append(incoming[peer].array(), start, starts[peer][window + 1] - start);
            }
        }
    }

    private void appendOwn(int window, Packer out) {
        for (Packer piece : ready[window]) {
            out.append(piece);
        }
    }
}
