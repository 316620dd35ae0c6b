package mpj2prv.internal.merge.translate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import mpj2prv.internal.merge.match.Halves;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.symbols.Modules;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.threads.PerWorker;
import mpj2prv.internal.trace.segments.TaskOutput;
import mpj2prv.internal.trace.segments.TypeSlots;

/** The translate stage, which turns the records of this rank's tasks into states, events and halves.
 *
 * @param matchingStarts by the first task of each circular-buffer application, the collective after which all its tasks hold
 *     every message
 * @param findings what the translation learns besides the records */
public record Translation(
        MergeJob job,
        Plan plan,
        Catalog catalog,
        CounterTypes counterTypes,
        Modules modules,
        Map<Integer, Long> matchingStarts,
        RankDefinitions findings) {
    public TypeSlots typeSlots() {
        IntArrayList types = new IntArrayList();
        for (int type : counterTypes.titles(job.options().absoluteCounters).keySet()) {
            types.add(type);
        }
        types.addAll(0, catalog.typeNumbers());
        return new TypeSlots(types);
    }

    /** Translates this rank's tasks.
     *
     * @param outputs is asked once for each worker, and for each further lane that the worker's tasks have
     * @param endOfCut the states, events and messages from this time on may be left out */
    public void run(Supplier<TaskOutput> outputs, long endOfCut, Halves halves, Tally tally) {
        PerWorker<Translator> translators =
                new PerWorker<>(job.workers(), () -> new Translator(this, outputs, endOfCut, halves));
        // With the largest first, no worker is left alone with a long task at the end.
        List<Task> tasks = new ArrayList<>(plan.ownTasks());
        tasks.sort((a, b) -> Long.compare(b.bytes(), a.bytes()));
        job.progress().expect(Plan.bytesOf(tasks));
        job.workers()
                .forEach(tasks.size(), (worker, index) -> translators.of(worker).translate(tasks.get(index)));
        List<Translator> all = translators.all();
        job.workers().forEach(all.size(), (worker, index) -> all.get(index).flush());
        all.forEach(translator -> translator.finish(tally));
    }
}
