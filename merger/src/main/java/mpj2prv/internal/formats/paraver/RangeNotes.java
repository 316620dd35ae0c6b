package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.Records;

/**
 * What a rank notes while it parses one range of a file. It can be told only once the ranges before have been parsed
 * too, since they decide its line numbers and whether its times step back.
 */
final class RangeNotes {
    private final Optional<Proofreader> proofreader;
    private final TraceFile file;
    private final LongArrayList faultyLines = new LongArrayList();
    private final List<String> causes = new ArrayList<>();
    private final LongArrayList linesAndTimes = new LongArrayList();
    private long latestInRange;

    // Of all earlier ranges.
    private long lines;
    private long latest;

    /** Without a proofreader, the first malformed line is a failure on all ranks. */
    RangeNotes(TraceFile file, Optional<Proofreader> proofreader) {
        this.file = file;
        this.proofreader = proofreader;
        lines = file.fileHeader().lines();
    }

    void noteFault(long line, String cause) {
        if (proofreader.isPresent() || causes.isEmpty()) {
            faultyLines.add(line);
            causes.add(cause);
        }
    }

    void noteTime(Records record) {
        if (proofreader.isPresent()) {
            linesAndTimes.add(record.line());
            linesAndTimes.add(record.time());
            latestInRange = Math.max(latestInRange, record.time());
        }
    }

    /** Ends a round. Returns, by rank, the number of lines before its range. All ranks call this together. */
    long[] settle(Ranks ranks, long linesInRange) {
        boolean fails = proofreader.isEmpty() && !causes.isEmpty();
        Unpacker all = ranks.allGather(new Packer()
                .putLong(linesInRange)
                .putLong(latestInRange)
                .putLong(fails ? faultyLines.getLong(0) : 0)
                .putString(fails ? causes.get(0) : ""));
        long[] linesBefore = new long[ranks.size()];
        for (int rank = 0; rank < ranks.size(); rank++) {
            linesBefore[rank] = lines;
            if (rank == ranks.rank()) {
                proofreader.ifPresent(this::tell);
            }
            lines += all.getLong();
            latest = Math.max(latest, all.getLong());
            long faultyLine = all.getLong();
            String cause = all.getString();
            if (faultyLine > 0) {
                throw file.faultAt(linesBefore[rank] + faultyLine, cause);
            }
        }
        return linesBefore;
    }

    private void tell(Proofreader reader) {
        for (int i = 0; i < causes.size(); i++) {
            reader.malformed(lines + faultyLines.getLong(i), causes.get(i));
        }
        for (int i = 0; i < linesAndTimes.size(); i += 2) {
            checkOrder(reader, lines + linesAndTimes.getLong(i), linesAndTimes.getLong(i + 1));
        }
        faultyLines.clear();
        causes.clear();
        linesAndTimes.clear();
    }

    /** For records that come in the file's order. */
    void checkOrder(Proofreader reader, long line, long time) {
        if (time < latest) {
            reader.stepsBack(line, time, latest);
        }
        latest = Math.max(latest, time);
    }
}
