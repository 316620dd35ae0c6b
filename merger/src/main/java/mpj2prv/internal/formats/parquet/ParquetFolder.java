package mpj2prv.internal.formats.parquet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import mpj2prv.internal.formats.output.StagedOutput;
import mpj2prv.internal.formats.output.Written;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.calls.CallFold;
import mpj2prv.internal.trace.calls.ThreadListener;
import mpj2prv.internal.trace.segments.Trace;
import org.apache.commons.lang3.StringUtils;

/** One rank's part of writing the tables. */
public final class ParquetFolder {
    /** Fewer bytes of rows are not worth files of their own. */
    private static final long LEAST_SET_BYTES = 4 << 20;

    /** A file takes its threads' rows in turns, and with more threads each turn would be too short to pack well. */
    private static final int MOST_SET_THREADS = 1024;

    /**
     * All threads move on by about this many rows at a time, so that a row group covers little more time than it must.
     */
    private static final int ROWS_PER_ROUND = TableFile.GROUP_ROWS / 4;

    /** A page of cells and a row group of packed ones. */
    private static final int BYTES_PER_FIELD = Long.BYTES * ChunkWriter.PAGE_ROWS + TableFile.GROUP_ROWS;

    private final Trace trace;
    private final StagedOutput output;
    private final RankContext context;
    private final int firstThread;
    private final int counters;
    private final int blockBytes;

    /** Of this rank's threads. Each is made by the one fold that has the thread. */
    private final ThreadRows[] threads;

    private ParquetFolder(Trace trace, StagedOutput output) {
        this.trace = trace;
        this.output = output;
        context = trace.context();
        Definitions definitions = trace.definitions();
        Header header = definitions.header();
        int rank = context.ranks().rank();
        firstThread = header.firstThreadOf(trace.share().first(rank));
        threads = new ThreadRows[header.firstThreadOf(trace.share().end(rank)) - firstThread];
        counters = definitions.roles().countersIn(definitions.labels()).length;
        blockBytes = Series.blockBytes(context.budget(), ThreadRows.SERIES * trace.threadsAtOnce());
    }

    /** All ranks call this together. */
    public static Written write(Trace trace, StagedOutput output) {
        return new ParquetFolder(trace, output).write();
    }

    private Written write() {
        CallFold.Result<Logger> read =
                CallFold.run(trace.forTheLastTime(), Needs.ALL_RECORDS.withArrivals(), Logger::new);
        context.workers()
                .forEach(
                        threads.length,
                        (worker, index) -> rowsOf(firstThread + index)
                                .sort(context.budget().bytesPerWorker() / 2));
        List<Tables.Table> tables = new Tables(trace.definitions()).all();
        if (context.ranks().isRoot()) {
            tables.forEach(this::makeFolder);
        }
        context.ranks().barrier();

        List<List<ThreadRows>> sets = sets();
        int jobs = tables.size() * sets.size();
        long affordable = context.budget().workingBytes()
                / BYTES_PER_FIELD
                / tables.get(0).fields().size();

        AtomicLong bytes = new AtomicLong();
        IntConsumer job = index -> bytes.addAndGet(
                writePart(tables.get(index / sets.size()), index % sets.size(), sets.get(index % sets.size())));
        context.workers().forEachWithin(affordable, jobs, (worker, index) -> job.accept(index));
        return new Written(context.ranks().max(read.hasRecords() ? 1 : 0) == 0, bytes.get());
    }

    private ThreadRows rowsOf(int thread) {
        if (threads[thread - firstThread] == null) {
            threads[thread - firstThread] = new ThreadRows(
                    thread,
                    counters,
                    width -> new Series(context.store(), BlockStore.Lifetime.ONE_STAGE, width, blockBytes));
        }
        return threads[thread - firstThread];
    }

    /** Puts the rows of a fold's threads into the store. */
    private final class Logger implements CallFold.Sink {
        private final Set<ThreadRows> buffered = new HashSet<>();

        @Override
        public ThreadListener listenerOf(int thread) {
            return buffered(thread);
        }

        private ThreadRows buffered(int thread) {
            buffered.add(rowsOf(thread));
            return rowsOf(thread);
        }

        @Override
        public void finishTasks() {
            buffered.forEach(ThreadRows::putBuffersAway);
            buffered.clear();
        }

        @Override
        public void message(Records message) {
            if (message.leavesHere()) {
                buffered(message.thread()).send(message);
            }
            if (message.arrivesHere()) {
                buffered(message.receiver()).arrival(message);
            }
        }
    }

    private void makeFolder(Tables.Table table) {
        try {
            Files.createDirectory(output.path().resolve(table.name()));
        } catch (IOException e) {
            throw Failure.writing(output.name().trace(), e);
        }
    }

    /** Neighbouring threads that share their files. There is always one set, if only an empty one. */
    private List<List<ThreadRows>> sets() {
        long wanted = Math.max(
                LEAST_SET_BYTES,
                Arrays.stream(threads).mapToLong(ThreadRows::bytes).sum()
                        / context.workers().count());
        List<List<ThreadRows>> sets = new ArrayList<>(List.of(new ArrayList<>()));
        long bytes = 0;
        for (ThreadRows rows : threads) {
            if (bytes + rows.bytes() / 2 > wanted * sets.size()
                    || sets.get(sets.size() - 1).size() == MOST_SET_THREADS) {
                sets.add(new ArrayList<>());
            }
            sets.get(sets.size() - 1).add(rows);
            bytes += rows.bytes();
        }
        return sets;
    }

    /** Returns the file's size. Each table has a first file even without rows, so that its columns are known. */
    private long writePart(Tables.Table table, int number, List<ThreadRows> set) {
        List<Cursor> cursors = set.stream()
                .map(table.cursors())
                .filter(cursor -> cursor.time() != Cursor.ENDED)
                .toList();
        if (cursors.isEmpty() && (number > 0 || !context.ranks().isRoot())) {
            return 0;
        }
        Path part = Path.of(
                table.name(),
                "part-" + StringUtils.leftPad(String.valueOf(context.ranks().rank()), 4, '0') + "-"
                        + StringUtils.leftPad(String.valueOf(number), 4, '0') + ".parquet");
        try (TableFile file = new TableFile(output.path().resolve(part), table.fields())) {
            writeInRounds(cursors, file);
            return file.finish();
        } catch (IOException e) {
            throw context.locate(Failure.writing(output.name().trace().resolve(part), e));
        }
    }

    /**
     * Each round takes a stretch of time from one thread after another. That spares a sort, and keeps like rows
     * together.
     */
    private static void writeInRounds(List<Cursor> cursors, TableFile file) throws IOException {
        long stretch = 1;
        for (long first = 0; first != Cursor.ENDED; ) {
            long until = first + stretch;
            long rows = 0;
            first = Cursor.ENDED;
            for (Cursor cursor : cursors) {
                // A burst after a quiet time must not let one thread run far ahead of the others.
                rows += cursor.write(file, until, 2 * ROWS_PER_ROUND / cursors.size());
                first = Math.min(first, cursor.time());
            }
            stretch = rows < ROWS_PER_ROUND / 2
                    ? Math.min(2 * stretch, Records.MAX_TIME)
                    : rows > ROWS_PER_ROUND ? stretch / 2 + 1 : stretch;
        }
    }
}
