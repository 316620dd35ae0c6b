package mpj2prv.internal.formats.paraver;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import mpj2prv.internal.runtime.base.Budget;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.Cells;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.MergedTrace;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.TaskShare;

/**
 * A trace file as a value on the ranks. In each round they parse consecutive ranges of its text, and send each record
 * to the rank that has its task. So nothing is stored, and every task's records keep their order.
 */
public final class ParsedTrace implements MergedTrace {
    private static final int LEAST_RANGE_BYTES = 1 << 10;
    private static final int LARGEST_RANGE_BYTES = 1 << 21;
    /** A record takes up to four times its text, and all ranks' ranges of a round may be for one rank. */
    private static final int MEMORY_PER_TEXT_BYTE = 8;
    /** So that a small file is shared out evenly too. */
    private static final int LEAST_ROUNDS = 4;

    private final TraceFile file;
    private final RankContext context;
    private final Ranks ranks;
    private final TaskShare share;
    private final int[] rankOfTask;
    private boolean arrivals;
    private long readBytes;
    private LineTotals totals;

    public ParsedTrace(TraceFile file, RankContext context) {
        this.file = file;
        this.context = context;
        ranks = context.ranks();
        share = new TaskShare(file.header().tasks(), file.header()::threadsOf, ranks.size());
        rankOfTask = new int[share.tasks()];
        for (int rank = 0; rank < ranks.size(); rank++) {
            Arrays.fill(rankOfTask, share.first(rank), share.end(rank), rank);
        }
    }

    @Override
    public Definitions definitions() {
        return file.definitions();
    }

    @Override
    public TaskShare share() {
        return share;
    }

    public TraceFile file() {
        return file;
    }

    @Override
    public <F extends Consumer<Records>> List<F> dealByTask(Needs needs, Supplier<F> folds) {
        return dealByTask(needs, folds, Optional.empty());
    }

    /** The same, but with a proofreader a malformed line is no failure. */
    public <F extends Consumer<Records>> List<F> dealByTask(
            Needs needs, Supplier<F> folds, Optional<Proofreader> proofreader) {
        arrivals = needs.arrivals();
        boolean isFirstReading = totals == null;
        totals = new LineTotals();
        F fold = folds.get();
        RangeNotes notes = new RangeNotes(file, proofreader);
        try {
            if (ranks.size() > 1) {
                dealInRounds(
                        new RecordBatch(fold, new OpenStates(file, thread -> rankOf(thread) == ranks.rank())), notes);
            } else {
                // Nothing has to travel, so the records need not be copied.
                int threads = context.workers().count();
                proofreader.ifPresentOrElse(
                        reader -> file.read(threads, records -> proofread(records, fold, reader, notes), reader),
                        () -> file.read(threads, fold, file::fail, new OpenStates(file, thread -> true), totals));
                readBytes += Files.size(file.path());
            }
        } catch (IOException e) {
            throw TraceFile.failure(file.path(), e);
        }
        if (isFirstReading && proofreader.isEmpty()) {
            warnIfCutShort(ranks.max(totals.reach.get()));
        }
        return List.of(fold);
    }

    private void warnIfCutShort(long reach) {
        if (ranks.isRoot() && reach > 0 && reach < file.header().endTime()) {
            context.progress().clear();
            context.terminal()
                    .say("warning: " + file.path() + ": "
                            + TraceFile.endsEarly(reach, file.header().endTime()));
        }
    }

    /** How many of this rank's lines the last reading passed over: comments, and records of kind 4. */
    public long skippedLines() {
        return totals.skipped.sum() + (ranks.isRoot() ? file.fileHeader().comments() : 0);
    }

    private static void proofread(Records records, Consumer<Records> fold, Proofreader reader, RangeNotes notes) {
        fold.accept(records);
        for (Records record = records.again(); record.next(); ) {
            notes.checkOrder(reader, record.line(), record.time());
        }
    }

    private int rankOf(int thread) {
        return rankOfTask[file.header().taskOf(thread)];
    }

    private void dealInRounds(RecordBatch own, RangeNotes notes) throws IOException {
        long affordable = context.agreeOnBudget().workingBytes() / MEMORY_PER_TEXT_BYTE;
        long wanted = Math.min(affordable, ranks.max(file.leastTextBytes()) / LEAST_ROUNDS) / ranks.size();
        int rangeBytes = Budget.clamp(wanted, LEAST_RANGE_BYTES, LARGEST_RANGE_BYTES);

        Packer[] outgoing = ranks.buffers();
        Packer[] incoming = ranks.buffers();
        incoming[ranks.rank()] = outgoing[ranks.rank()];
        try (RangeReader ranges = RangeReader.open(file, rangeBytes, ranks)) {
            for (long round = 0; ranks.max(ranges.hasEnded() ? 1 : 0) == 0; round++) {
                for (Packer out : outgoing) {
                    out.trim(rangeBytes);
                    out.resize(0);
                }
                long[] linesBefore = notes.settle(ranks, parse(ranges.take(round), notes, outgoing));
                ranks.exchange(outgoing, incoming);
                for (int rank = 0; rank < ranks.size(); rank++) {
                    own.addPacked(new Unpacker(incoming[rank]), linesBefore[rank]);
                    incoming[rank].trim(rangeBytes);
                }
            }
            readBytes += ranges.readBytes();
        }
        own.flush();
    }

    /** Returns the number of lines. */
    private long parse(Piece.Source range, RangeNotes notes, Packer[] outgoing) {
        return new BodyReader(file.path(), range, file.fileHeader(), 0, () -> Cells.OPEN_END, totals)
                .run(context.workers(), records -> address(records, notes, outgoing), notes::noteFault);
    }

    private void address(Records records, RangeNotes notes, Packer[] outgoing) {
        while (records.next()) {
            notes.noteTime(records);
            int rank = rankOf(records.thread());
            int receiving = records.kind() == Records.MESSAGE ? rankOf(records.receiver()) : rank;
            RecordBatch.pack(records, receiving == rank ? 0 : Cells.ONLY_LEAVES, outgoing[rank]);
            if (receiving != rank && arrivals) {
                RecordBatch.pack(records, Cells.ONLY_ARRIVES, outgoing[receiving]);
            }
        }
    }

    @Override
    public boolean comesTaskByTask() {
        return false;
    }

    @Override
    public long readBytes() {
        return readBytes;
    }

    @Override
    public long textBytes() {
        try {
            return file.leastTextBytes();
        } catch (IOException e) {
            throw TraceFile.failure(file.path(), e);
        }
    }

    @Override
    public void release() {
        // It stores nothing.
    }
}
