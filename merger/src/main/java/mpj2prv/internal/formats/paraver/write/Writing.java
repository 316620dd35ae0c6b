package mpj2prv.internal.formats.paraver.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.concurrent.atomic.AtomicLong;
import mpj2prv.internal.formats.gzip.MarkedMembers;
import mpj2prv.internal.formats.gzip.MemberSpan;
import mpj2prv.internal.formats.gzip.MemberWriter;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.threads.PerWorker;
import mpj2prv.internal.runtime.threads.Workers;
import mpj2prv.internal.trace.segments.RankSegments;
import mpj2prv.internal.trace.segments.Trace;

/**
 * Sorts the ranks' segments into one file, window by window.
 * While a round is formatted in the background, the last is written and the next is sliced and
 * exchanged, so no thread waits at a round's end or for the network.
 */
final class Writing {

    private final RankContext context;
    private final boolean compressed;
    private final boolean compressesByMarks;
    private final Windows windows;
    private final Slicer slicer;
    private final PerWorker<WindowSorter> sorters;
    private final PerWorker<Packer> uncompressed;
    private final PerWorker<MemberWriter> compressors;

    /** By window, for the even rounds and the odd ones. */
    private final Packer[][] texts;

    private final AtomicLong textBytes = new AtomicLong();

    /** All ranks call this, and then {@link #run}, together. */
    Writing(RankContext context, Trace trace, boolean compressed, int gzipLevel) {
        RankSegments segments = trace.segments();
        this.context = context;
        this.compressed = compressed;
        compressesByMarks = compressed && gzipLevel == MemberWriter.FASTEST;
        windows = Windows.of(context.ranks(), segments);
        slicer = new Slicer(context, windows, segments.inOrder());
        LineFragments fragments = new LineFragments(trace.places(), segments.slots());
        sorters = new PerWorker<>(
                context.workers(),
                () -> new WindowSorter(new LineFormatter(
                        fragments,
                        trace.ids(),
                        trace.definitions().header().endTime(),
                        compressesByMarks ? new MarkedMembers() : null)));
        uncompressed = new PerWorker<>(context.workers(), Packer::new);
        compressors = new PerWorker<>(context.workers(), () -> new MemberWriter(gzipLevel));
        texts = new Packer[][] {Packer.several(windows.perRank()), Packer.several(windows.perRank())};
    }

    /** {@code header} is empty on all ranks but 0. Returns the size of the records' text over all ranks. */
    long run(String header, SharedFile file) {
        context.progress().expect(windows.rounds());
        if (context.workers().count() == 1) {
            // With more threads the others format meanwhile, and would run dry if the messages were slow.
            context.ranks().whileWaiting(context.workers()::runOne);
        }
        if (compressed && !compressesByMarks && context.ranks().isRoot()) {
            MemberWriter.warnIfSlow(context.terminal());
        }
        Packer head = encode(header);
        try (AlignedWriter writer = new AlignedWriter(context, file, windows.shareBytes(), head)) {
            Workers.Batch formatting = advanceTo(0, writer);
            for (int round = 0; round < windows.rounds(); round++) {
                Workers.Batch next = advanceTo(round + 1, writer);
                formatting.finish();
                writer.place(texts[round & 1]);
                formatting = next;
                context.progress().advance(1);
            }
            advanceTo(windows.rounds() + 1, writer).finish();
            long total = context.ranks().sum(textBytes.get());
            writer.finish(end -> compressed ? new MemberSpan(head.size(), end, total).closingMember() : new Packer());
            compressors.all().forEach(MemberWriter::close);
            return total;
        }
    }

    /** Writes the texts that were placed last, whose buffers the round takes over, and starts to format it. */
    private Workers.Batch advanceTo(int round, AlignedWriter writer) {
        boolean exists = round < windows.rounds();
        int writes = writer.parts();
        context.workers().forEach(writes + (exists ? slicer.lanes() : 0), (worker, index) -> {
            if (index < writes) {
                writer.write(index);
            } else {
                slicer.slice(round, index - writes);
            }
        });
        if (exists) {
            slicer.exchange(round);
        }
        return context.workers()
                .inBackground(exists ? windows.perRank() : 0, (worker, index) -> format(worker, round, index));
    }

    private Packer encode(String header) {
        byte[] bytes = header.getBytes(UTF_8);
        Packer text = new Packer().append(bytes, 0, bytes.length);
        if (!compressed || header.isEmpty()) {
            return text;
        }
        Packer packed = new Packer();
        compressors.of(0).compress(text, packed);
        return packed;
    }

    private void format(int worker, int round, int window) {
        WindowSorter sorter = sorters.of(worker);
        Packer result = texts[round & 1][window];
        Packer text = compressed ? uncompressed.of(worker) : result;
        sorter.items.resize(0);
        result.resize(0);
        text.resize(0);
        slicer.collect(round, window, sorter.items);
        // Reserving the room at once spares the copies of a growing buffer.
        if (compressesByMarks) {
            result.reserve(sorter.items.size());
            textBytes.addAndGet(sorter.formatter.members.compress(text, () -> sorter.format(text), result));
            return;
        }
        text.reserve(Trace.TEXT_PER_STORED_BYTE * sorter.items.size());
        sorter.format(text);
        textBytes.addAndGet(text.size());
        if (compressed) {
            compressors.of(worker).compress(text, result);
        }
    }
}
