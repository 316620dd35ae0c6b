package mpj2prv.internal.edit.clocks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.Supplier;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.TupleReader;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.TupleWriter;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.clocks.Arrows;
import mpj2prv.internal.trace.clocks.Drift;

/**
 * Finds the smallest {@link Jumps} under which no message runs backwards. A message whose slack exceeds the largest
 * shift cannot matter, so the ranks send rank 0 only the tight ones, and it takes them in one {@link CausalSweep}. If
 * the shifts outgrow the slack that was assumed, that is raised and the sweep repeated.
 */
final class ForwardShifts {
    private static final int FIRST_MARGIN = 8;
    private static final int LATER_MARGIN = 4;
    private static final int BLOCK_BYTES = 1 << 14;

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
            sweep(slack);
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

    private void sweep(long slack) {
        Chain tight = context.store().newChain(BlockStore.Lifetime.BRIEF);
        List<TupleWriter> writers = new ArrayList<>();
        forEachArrow(() -> {
            TupleWriter writer = new TupleWriter(tight, CausalSweep.WIDTH, BLOCK_BYTES);
            writers.add(writer);
            return (sender, sent, receiver, received) -> {
                if (received - sent < slack) {
                    writer.add(CausalSweep.describe(sender, sent, receiver, received));
                }
            };
        });
        writers.forEach(TupleWriter::flush);
        ChainExchange.collect(context.ranks(), unused -> tight, rank -> Math.min(rank, 1));
        int memory = (int) Math.min(context.budget().workingBytes() / 4, 1 << 24);
        TupleSorter messages = new TupleSorter(context.store(), CausalSweep.WIDTH, CausalSweep.WIDTH, memory);
        new TupleReader(tight, CausalSweep.WIDTH).forEach(messages::add);
        tight.release();
        TupleSorter found = new TupleSorter(context.store(), CausalSweep.JUMP_WIDTH, 1, memory);
        largest = context.ranks().max(new CausalSweep(jumps.length, found).run(messages.sorted()));
        messages.release();
        if (largest <= slack) {
            store(found.sorted());
        }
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
