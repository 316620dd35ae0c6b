package mpj2prv.internal.formats.paraver;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import mpj2prv.internal.formats.gzip.MemberWriter;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.runtime.threads.CpuMeter;
import mpj2prv.internal.runtime.threads.PerWorker;
import mpj2prv.internal.runtime.threads.Workers;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.TaskGroups;

/**
 * One reading of a trace file, on all threads of all ranks. It goes in rounds of consecutive ranges of lines:
 *
 * <ol>
 *   <li>Each worker parses a range, and orders its records by the group of tasks that they belong to.
 *   <li>The ranks agree on the ranges' line numbers, and send each other the records of their groups.
 *   <li>Each worker feeds one group's records of all ranges to the group's fold, so these keep the order of the file.
 * </ol>
 *
 * The first step of the next round is always under way in the background, so no worker waits for the end of a step.
 */
final class Parsing {
    private static final int LEAST_RANGE_BYTES = 1 << 10;
    /** The text and the cells of a range this size stay in the core's cache. */
    private static final int LARGEST_RANGE_BYTES = 1 << 17;

    // The shorter a round, the more of its records are still in the cache when they are fed. But the ranks must
    // agree after each, and each group of tasks is a job that must be worth starting.
    private static final int RANGES_PER_WORKER_AND_RANK = 4;
    private static final int GROUPS_PER_RANGE = 16;
    private static final int MOST_RANGES_PER_WORKER = 16;

    /** Two rounds' texts and cells, and what the ranks exchange. All ranks' ranges of a round may be for one rank. */
    private static final int MEMORY_PER_TEXT_BYTE = 12;

    /** So that a small file is shared out evenly too. */
    private static final int LEAST_ROUNDS = 4;

    /** Of the whole file, once it is read. */
    final Coverage coverage = new Coverage();

    // Of this rank's ranges.
    long readBytes;
    long skippedLines;

    private final TraceFile file;
    private final RankContext context;
    private final Ranks ranks;
    private final TaskGroups groups;
    private final Supplier<RecordParser> newParser;
    private final Optional<LineChecker> lineChecker;
    private final int ownGroups;
    private final int[] groupOfThread;
    private long lines;

    /** Without a {@link LineChecker}, the first malformed line is a failure on all ranks. */
    Parsing(
            TraceFile file,
            RankContext context,
            TaskGroups groups,
            Supplier<RecordParser> newParser,
            Optional<LineChecker> lineChecker) {
        this.file = file;
        this.context = context;
        this.groups = groups;
        this.newParser = newParser;
        this.lineChecker = lineChecker;
        ranks = context.ranks();
        ownGroups = groups.firstGroup(ranks.rank() + 1) - groups.firstGroup(ranks.rank());
        lines = file.fileHeader().lines();
        groupOfThread = new int[file.header().threads()];
        Arrays.setAll(groupOfThread, thread -> groups.groupOf(file.header().taskOf(thread)));
    }

    /** Returns a fold for each of this rank's groups. All ranks call this together. */
    <F extends Fold> List<F> run(Supplier<F> maker) {

        // Objects that one thread made in a row would share cache lines.
        List<F> folds = new ArrayList<>(Collections.nCopies(ownGroups, null));
        context.workers()
                .forEach(ownGroups, (worker, group) -> CpuMeter.inTurn(folds, () -> folds.set(group, maker.get())));
        List<OpenStates> mending = folds.stream().map(OpenStates::new).toList();
        try {
            readRounds(ranges -> {
                List<? extends Fold> takers = coverage.hasOpenState ? mending : folds;
                context.workers()
                        .forEach(
                                ownGroups,
                                (worker, group) -> ranges.forEach(range -> range.feed(group, takers.get(group))));
            });
        } catch (IOException e) {
            throw TraceFile.failure(file.path(), e);
        }
        long end = Math.max(file.header().endTime(), coverage.latest);
        context.workers()
                .forEach(ownGroups, (worker, group) -> mending.get(group).finish(end));
        return folds;
    }

    /** One range as its folds see it: their groups count from this rank's first. */
    private record Share(ParsedRange range, int firstGroup) {
        void feed(int group, Fold fold) {
            range.feed(firstGroup + group, fold);
        }
    }

    /** This rank's ranges of one round, and the jobs that parse them. */
    @SuppressWarnings("ArrayRecordComponent") // Rounds are never compared.
    private record Round(ParsedRange[] ranges, Workers.Batch parsing) {}

    private void readRounds(Consumer<List<Share>> feeder) throws IOException {
        Budget agreed = context.agreeOnBudget();

        long affordable = agreed.workingBytes() / MEMORY_PER_TEXT_BYTE;
        long roundBytes = Math.min(affordable, ranks.max(file.leastTextBytes()) / LEAST_ROUNDS);
        long perWorker = roundBytes / ranks.size() / agreed.threads() / LARGEST_RANGE_BYTES;
        long enough = Math.max(
                (long) RANGES_PER_WORKER_AND_RANK * ranks.size(), groups.count() / GROUPS_PER_RANGE / agreed.threads());
        int wanted = Budget.clamp(Math.min(perWorker, enough), 2, MOST_RANGES_PER_WORKER) * agreed.threads();
        // A gzip member is read whole, so any range may come to hold that much.
        int leastBytes = file.members().isPresent() ? MemberWriter.TEXT_BYTES : LEAST_RANGE_BYTES;
        int perRank = Budget.clamp(affordable / ranks.size() / leastBytes, 1, wanted);
        long perRound = (long) perRank * ranks.size();
        ParsedRange[][] sets = new ParsedRange[2][perRank];
        for (ParsedRange[] set : sets) {
            Arrays.setAll(set, unused -> new ParsedRange(groups.count()));
        }
        PerWorker<RecordParser> parsers = new PerWorker<>(context.workers(), newParser);
        PerWorker<Packer> texts = new PerWorker<>(context.workers(), Packer::new);
        context.progress().expect(file.leastTextBytes() / ranks.size());
        try (LineRanges source = LineRanges.open(
                file,
                Budget.clamp(roundBytes / perRound, LEAST_RANGE_BYTES, Math.max(leastBytes, LARGEST_RANGE_BYTES)),
                ranks)) {
            takeRounds(
                    source,
                    sets,
                    feeder,
                    (number, range, worker) -> parse(source, number, range, parsers.of(worker), texts.of(worker)));
            readBytes = source.readBytes.sum();
        }
        skippedLines =
                parsers.all().stream().mapToLong(parser -> parser.skipped).sum();
    }

    private interface RangeJob {
        void parse(long number, ParsedRange range, int worker);
    }

    /** Keeps a round under way for each of the {@code sets} of ranges, and feeds the rounds in their order. */
    private void takeRounds(LineRanges source, ParsedRange[][] sets, Consumer<List<Share>> feeder, RangeJob job)
            throws IOException {
        Deque<Round> underWay = new ArrayDeque<>();
        try {
            boolean more = true;
            for (long round = 0; more || !underWay.isEmpty(); round++) {
                if (more) {
                    ParsedRange[] set = sets[(int) (round % sets.length)];
                    long first = (round * ranks.size() + ranks.rank()) * set.length;
                    Packer[] texts = Arrays.stream(set).map(range -> range.text).toArray(Packer[]::new);
                    more = source.beginRound((round + 1) * ranks.size() * set.length, texts);
                    underWay.add(new Round(
                            set,
                            context.workers()
                                    .inBackground(
                                            set.length,
                                            (worker, index) -> job.parse(first + index, set[index], worker))));
                }
                if (underWay.size() == sets.length || !more) {
                    Round oldest = underWay.remove();
                    oldest.parsing.finish();
                    numberLines(oldest.ranges);
                    feeder.accept(exchange(oldest.ranges));
                }
            }
        } finally {
            // After a failure, no job may go on to read from the closed source.
            underWay.forEach(round -> round.parsing.abandon());
        }
    }

    private void parse(LineRanges source, long number, ParsedRange range, RecordParser parser, Packer ofWorker) {
        Packer text = source.readsAhead() ? range.text : ofWorker;
        int from;
        try {
            from = source.read(number, text);
        } catch (IOException e) {
            throw TraceFile.failure(file.path(), e);
        }
        range.take(parser.parse(text, from), groupOfThread, lineChecker.isPresent());
        context.progress().advance(text.size() - from);
    }

    /** A range's line numbers, and whether its times step back, depend on all ranges before it. */
    private void numberLines(ParsedRange[] own) {
        Packer out = new Packer();
        for (ParsedRange range : own) {
            boolean fails = lineChecker.isEmpty() && !range.causes.isEmpty();
            out.putInt(fails ? range.faultyLines.getInt(0) : 0).putString(fails ? range.causes.get(0) : "");
            range.coverage.pack(out.putInt(range.lines));
        }
        Unpacker in = ranks.allGather(out);
        for (int index = -ranks.rank() * own.length; in.hasMore(); index++) {
            int faultyLine = in.getInt();
            String cause = in.getString();
            if (faultyLine > 0) {
                throw file.faultAt(lines + faultyLine, cause);
            }
            if (index >= 0 && index < own.length) {
                ParsedRange range = own[index];
                range.linesBefore = lines;
                lineChecker.ifPresent(reader -> checkLines(range, reader));
            }
            lines += in.getInt();
            coverage.addPacked(in);
        }
    }

    private void checkLines(ParsedRange range, LineChecker reader) {
        for (int i = 0; i < range.causes.size(); i++) {
            reader.malformed(lines + range.faultyLines.getInt(i), range.causes.get(i));
        }
        long before = coverage.latestBegin;
        for (int i = 0; i < range.linesAndTimes.size(); i += 2) {
            long time = range.linesAndTimes.getLong(i + 1);
            if (time < before) {
                reader.stepsBack(lines + range.linesAndTimes.getLong(i), time, before);
            }
            before = Math.max(before, time);
        }
    }

    /** Returns this rank's share of every rank's ranges, in the order of the file. */
    private List<Share> exchange(ParsedRange[] own) {
        Packer[] outgoing = Packer.several(ranks.size());
        Packer[] incoming = Packer.several(ranks.size());
        context.workers().forEach(ranks.size(), (worker, peer) -> {
            for (int i = 0; i < own.length && peer != ranks.rank(); i++) {
                own[i].pack(groups.firstGroup(peer), groups.firstGroup(peer + 1), outgoing[peer]);
            }
        });
        ranks.exchange(outgoing, incoming);
        List<Share> shares = new ArrayList<>();
        for (int peer = 0; peer < ranks.size(); peer++) {
            Unpacker in = new Unpacker(incoming[peer]);
            for (ParsedRange range : own) {
                shares.add(
                        peer == ranks.rank()
                                ? new Share(range, groups.firstGroup(peer))
                                : new Share(ParsedRange.unpack(in, ownGroups), 0));
            }
        }
        return shares;
    }
}
