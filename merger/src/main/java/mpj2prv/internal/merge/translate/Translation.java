package mpj2prv.internal.merge.translate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.merge.match.Halves;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.symbols.Modules;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.threads.PerWorker;
import mpj2prv.internal.trace.segments.TypeSlots;

/**
 * What stays the same however often a run is translated.
 *
 * @param matchingStarts by the first task of each circular-buffer application, the collective after which all its
 *     tasks hold every message
 */
public record Translation(
        MergeJob job,
        Plan plan,
        Catalog catalog,
        CounterTypes counterTypes,
        Modules modules,
        Map<Integer, Long> matchingStarts) {
    public TypeSlots typeSlots() {
        IntArrayList types = new IntArrayList();
        for (int type : counterTypes.titles(job.options().absoluteCounters).keySet()) {
            types.add(type);
        }
        types.addAll(0, catalog.typeNumbers());
        return new TypeSlots(types);
    }

    /** Translates this rank's tasks. */
    public void run(Pass pass, Halves halves, Tally tally) {
        PerWorker<Translator> translators = new PerWorker<>(job.workers(), () -> new Translator(this, pass, halves));
        // With the largest first, no worker is left alone with a long task at the end.
        List<Task> tasks = new ArrayList<>(plan.ownTasks());
        tasks.sort((a, b) -> Long.compare(b.bytes(), a.bytes()));
        job.progress().expect(Plan.bytesOf(tasks));
        job.workers()
                .forEach(tasks.size(), (worker, index) -> translators.of(worker).translate(tasks.get(index)));
        for (Translator translator : translators.all()) {
            translator.finish(tally);
        }
    }
}
