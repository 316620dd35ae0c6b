package mpj2prv.internal.edit.clocks;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.TupleReader;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.TupleWriter;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.clocks.Arrows;
import mpj2prv.internal.trace.clocks.Drift;

/** Finds the smallest {@link Jumps} under which no message runs backwards. A message whose slack exceeds the largest shift cannot matter, so
 * only the tight ones are swept, with a {@link CausalSweep} for each of the {@link Periods}, on all threads of all ranks. If the shifts outgrow the slack
 * that was assumed, that is raised and the sweeps are repeated. If a shift is handed on for so long that two periods disagree, one sweep takes the whole run. */
final class ForwardShifts {
    private static final int FIRST_MARGIN = 3;
    private static final int LATER_MARGIN = 4;
    private static final int BLOCK_BYTES = 1 << 14;

    /** About what a sweep holds for a task and its messages under way. */
    private static final int BYTES_PER_TASK = 1 << 10;

    // What the sweep of a period tells: its largest shift, and hashes of the jumps that lead into it and into the next.
    private static final int LARGEST = 0;
    private static final int LEADING_IN = 1;
    private static final int LEADING_OUT = 2;
    private static final int OUTCOME_WIDTH = 3;

    private final RankContext context;
    private final Arrows arrows;
    private final Drift[] drifts;
    private final Chain[] jumps;
    private long largest;

    /** Each rank gets the jumps of all tasks, since its messages arrive at any. All ranks call this together. */
    ForwardShifts(RankContext context, Arrows arrows, Drift[] drifts) {
        this.context = context;
        this.arrows = arrows;
        this.drifts = drifts;
        jumps = new Chain[drifts.length];
        Arrays.setAll(jumps, task -> context.store().newChain(BlockStore.Lifetime.UNTIL_WRITTEN));
        LongAccumulator worst = new LongAccumulator(Math::max, 0);
        forEachArrow(() -> (sender, sent, receiver, received) -> worst.accumulate(sent - received));
        for (long slack = FIRST_MARGIN * context.ranks().max(worst.get()); slack > 0; ) {
            Periods periods = Periods.of(arrows.trace().definitions().header().endTime(), slack);
            if (!sweep(periods)) {
                sweep(periods.asOne());
            }
            slack = largest <= slack ? 0 : LATER_MARGIN * largest;
        }
        ChainExchange.broadcast(context.ranks(), jumps);
    }

    Jumps of(int task) {
        return new Jumps(jumps[task]);
    }

    long largest() {
        return largest;
    }

    /** Visits the messages with the drift removed from their times. */
    private void forEachArrow(Supplier<Arrows.Visitor> visitors) {
        arrows.forEach(() -> {
            Arrows.Visitor visitor = visitors.get();
            return (sender, sent, receiver, received) ->
                    visitor.visit(sender, drifts[sender].remove(sent), receiver, drifts[receiver].remove(received));
        });
    }

    /** Returns whether the result stands: the periods agree, or the slack is too small in any case. */
    private boolean sweep(Periods periods) {
        Ranks ranks = context.ranks();
        Chain[] chains = tightMessages(periods);
        IntUnaryOperator firstOwned = rank -> ranks.firstShareOf(rank, chains.length);
        ChainExchange.collect(ranks, period -> chains[period], firstOwned);
        long[] own = new long[OUTCOME_WIDTH * chains.length];
        int first = firstOwned.applyAsInt(ranks.rank());
        context.workers()
                .forEachWithin(
                        context.budget().workingBytes() / 2 / BYTES_PER_TASK / jumps.length,
                        firstOwned.applyAsInt(ranks.rank() + 1) - first,
                        (worker, index) -> sweep(periods, first + index, chains[first + index], own));
        long[] all = ranks.reduce(own, Long::sum);
        largest = IntStream.range(0, chains.length)
                .mapToLong(period -> all[OUTCOME_WIDTH * period + LARGEST])
                .max()
                .orElseThrow();
        boolean agree = IntStream.range(1, chains.length)
                .allMatch(period ->
                        all[OUTCOME_WIDTH * period + LEADING_IN] == all[OUTCOME_WIDTH * (period - 1) + LEADING_OUT]);
        if (agree && largest <= periods.slack()) {
            ChainExchange.collect(ranks, period -> chains[period], rank -> rank == 0 ? 0 : chains.length);
            Arrays.stream(chains).forEach(chain -> store(new TupleReader(chain, CausalSweep.JUMP_WIDTH)));
        }
        Arrays.stream(chains).forEach(Chain::release);
        return agree || largest > periods.slack();
    }

    /** By period, those of this rank. */
    private Chain[] tightMessages(Periods periods) {
        Chain[] chains = Stream.generate(() -> context.store().newChain(BlockStore.Lifetime.BRIEF))
                .limit(periods.count())
                .toArray(Chain[]::new);
        int blockBytes = Series.blockBytes(
                context.budget(), (long) chains.length * context.workers().count());
        List<TupleWriter> all = new ArrayList<>();
        forEachArrow(() -> {
            List<TupleWriter> writers = Arrays.stream(chains)
                    .map(chain -> new TupleWriter(chain, CausalSweep.WIDTH, blockBytes))
                    .toList();
            all.addAll(writers);
            return (sender, sent, receiver, received) -> {
                long earlier = Math.min(sent, received);
                for (int period = periods.firstFor(earlier);
                        received - sent < periods.slack() && period <= periods.lastFor(earlier);
                        period++) {
                    writers.get(period).add(CausalSweep.describe(sender, sent, receiver, received));
                }
            };
        });
        all.forEach(TupleWriter::flush);
        return chains;
    }

    /** Replaces the period's messages in the chain by its jumps, in the order of their tasks. */
    private void sweep(Periods periods, int period, Chain chain, long[] outcomes) {
        int memory = Math.min(context.budget().bytesPerWorker() / 4, 1 << 24);
        TupleSorter messages = new TupleSorter(context.store(), CausalSweep.WIDTH, CausalSweep.WIDTH, memory);
        new TupleReader(chain, CausalSweep.WIDTH).forEach(messages::add);
        chain.release();
        TupleSorter found = new TupleSorter(context.store(), CausalSweep.JUMP_WIDTH, 1, memory);
        new CausalSweep(jumps.length, found).run(messages.sorted());
        messages.release();
        TupleWriter kept = new TupleWriter(chain, CausalSweep.JUMP_WIDTH, BLOCK_BYTES);
        int at = OUTCOME_WIDTH * period;
        found.sorted().forEach(jump -> {
            long time = jump[CausalSweep.TIME];
            long hash = Arrays.stream(jump).reduce(1, (sofar, column) -> HashCommon.murmurHash3(sofar + column));
            outcomes[at + LEADING_IN] += periods.leadsInto(period, time) ? hash : 0;
            outcomes[at + LEADING_OUT] += periods.leadsInto(period + 1, time) ? hash : 0;
            if (periods.of(time) == period) {
                outcomes[at + LARGEST] =
                        Math.max(outcomes[at + LARGEST], Jumps.moved(time, jump[CausalSweep.HEIGHT]) - time);
                kept.add(jump);
            }
        });
        kept.flush();
        found.release();
    }

    private void store(Tuples byTask) {
        Jumps.Writer writer = new Jumps.Writer();
        for (long[] jump; (jump = byTask.next()) != null; ) {
            writer.add(jumps[(int) jump[CausalSweep.TASK]], jump[CausalSweep.TIME], jump[CausalSweep.HEIGHT]);
        }
        writer.flush();
    }
}
