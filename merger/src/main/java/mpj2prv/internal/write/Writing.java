package mpj2prv.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.concurrent.atomic.AtomicLong;
import mpj2prv.internal.base.Packer;
import mpj2prv.internal.plan.Job;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.runs.RankRuns;
import mpj2prv.internal.unify.Ids;

/** The stage itself. Each step writes the last round, formats this one, and slices the next. */
public final class Writing {
    /** About what usual records come to. Reserving it at once spares the copies of a growing buffer. */
    private static final int TEXT_PER_ITEM_BYTE = 4;

    private final Job job;
    private final boolean compressed;
    private final Windows windows;
    private final Slicer slicer;
    private final WindowSorter[] sorters;
    private final Packer[] uncompressed;
    private final AtomicLong textBytes = new AtomicLong();

    /** All ranks call this, and then {@link #run}, together. */
    public Writing(Job job, Plan plan, RankRuns runs, Ids ids, long endTime, boolean compressed) {
        this.job = job;
        this.compressed = compressed;
        windows = new Windows(job, plan, runs);
        slicer = new Slicer(job, windows, runs.inOrder());
        Phrases phrases = new Phrases(plan, runs.slots());
        sorters = new WindowSorter[job.workers().count()];
        for (int worker = 0; worker < sorters.length; worker++) {
            sorters[worker] = new WindowSorter(new LineFormatter(phrases, ids, endTime));
        }
        uncompressed = packers(sorters.length);
    }

    /** {@code header} is empty on all ranks but 0. Returns the size of the records' text over all ranks. */
    public long run(String header, SharedFile file) {
        Packer[][] texts = {packers(windows.perRank), packers(windows.perRank)};
        job.progress().expect(windows.rounds + 2L);
        try (AlignedWriter writer = new AlignedWriter(job, file, windows.shareBytes, encode(header))) {
            for (int round = -1; round <= windows.rounds; round++) {
                step(round, writer, texts[round & 1]);
                if (round >= 0 && round < windows.rounds) {
                    writer.place(texts[round & 1]);
                }
                if (round + 1 < windows.rounds) {
                    slicer.exchange();
                }
                job.progress().advance(1);
            }
            writer.finish();
        }
        return job.ranks().sum(textBytes.get());
    }

    private void step(int round, AlignedWriter writer, Packer[] texts) {
        int writes = writer.parts();
        int formats = round >= 0 && round < windows.rounds ? windows.perRank : 0;
        int slices = round + 1 < windows.rounds ? slicer.lanes() : 0;
        // Slices are the shortest jobs, so they come last and even out the threads.
        job.workers().forEach(writes + formats + slices, (worker, index) -> {
            if (index < writes) {
                writer.write(index);
            } else if (index < writes + formats) {
                format(worker, index - writes, texts);
            } else {
                slicer.slice(round + 1, index - writes - formats);
            }
        });
    }

    private Packer encode(String header) {
        byte[] bytes = header.getBytes(UTF_8);
        Packer text = new Packer().append(bytes, 0, bytes.length);
        if (!compressed || header.isEmpty()) {
            return text;
        }
        Packer packed = new Packer();
        GzipMember.compress(text, packed);
        return packed;
    }

    private void format(int worker, int window, Packer[] texts) {
        WindowSorter sorter = sorters[worker];
        Packer text = compressed ? uncompressed[worker] : texts[window];
        sorter.items.resize(0);
        texts[window].resize(0);
        text.resize(0);
        slicer.collect(window, sorter.items);
        text.reserve(TEXT_PER_ITEM_BYTE * sorter.items.size());
        sorter.format(text);
        textBytes.addAndGet(text.size());
        if (compressed && text.size() > 0) {
            GzipMember.compress(text, texts[window]);
        }
    }

    private static Packer[] packers(int count) {
        Packer[] packers = new Packer[count];
        for (int i = 0; i < count; i++) {
            packers[i] = new Packer();
        }
        return packers;
    }
}
