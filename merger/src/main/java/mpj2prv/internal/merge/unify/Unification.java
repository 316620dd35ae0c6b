package mpj2prv.internal.merge.unify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import mpj2prv.internal.formats.paraver.PcfWriter;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.symbols.ChangedModules;
import mpj2prv.internal.merge.symbols.Place;
import mpj2prv.internal.merge.symbols.Resolver;
import mpj2prv.internal.merge.symbols.Site;
import mpj2prv.internal.merge.translate.Communicator;
import mpj2prv.internal.merge.translate.Translation;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.RowNames;
import mpj2prv.internal.trace.segments.Ids;

/** The stage itself. Every rank gets the ids; only rank 0 may ask for the header and the labels. */
public final class Unification {
    private final Translation translation;
    private final JoinedDefinitions joined;
    private final SourceTables sources;
    private final List<Communicator> communicators;
    private final Map<Long, String> fileNames = new TreeMap<>();
    private final Ids ids;

    /** All ranks call this together. */
    public static Unification agreeOn(Translation translation, int[] usedTypes, Tally tally) {
        return new Unification(translation, usedTypes, tally);
    }

    private Unification(Translation translation, int[] usedTypes, Tally tally) {
        this.translation = translation;
        MergeJob job = translation.job();
        Ranks ranks = job.ranks();
        joined = new JoinedDefinitions(ranks, translation.findings(), usedTypes, tally);
        joined.checkTasks(ranks, translation.plan(), new Losses(job.options().input.salvage, tally));
        sharePrograms();
        List<Site> sites = joined.sites.distinct();
        Collections.sort(sites);
        checkModules(sites, tally);
        sources = new SourceTables(
                sites, resolve(sites, tally), joined.objects.distinct(), job.options().translateDataAddresses);
        communicators = joined.communicators.distinct();
        Collections.sort(communicators);
        ids = ranks.share(this::number);
    }

    /** A rank may be asked to resolve the addresses of a program that none of its own tasks ran. */
    private void sharePrograms() {
        Ranks ranks = translation.job().ranks();
        List<Task> tasks = translation.plan().tasks();
        ranks.share(joined.all::programs)
                .forEach((path, task) ->
                        translation.modules().addProgram(path, tasks.get(task).application()));
    }

    private void checkModules(List<Site> sorted, Tally tally) {
        ChangedModules changes = new ChangedModules(translation.modules(), tally);
        for (int first = 0, end = 0; first < sorted.size(); first = end) {
            String module = sorted.get(first).module();
            while (end < sorted.size() && sorted.get(end).module().equals(module)) {
                end++;
            }
            if (!module.isEmpty() && joined.all.moduleUsers().containsKey(module)) {
                changes.check(
                        sorted.subList(first, end),
                        translation.plan().tasks().get(joined.all.moduleUsers().get(module)));
            }
        }
    }

    /** Each distinct site is looked up once, by one rank. Returns the places on rank 0. */
    private List<Place> resolve(List<Site> sorted, Tally tally) {
        Ranks ranks = translation.job().ranks();
        List<Site> all = ranks.share(() -> sorted);
        List<Site> own = all.subList((int) ((long) all.size() * ranks.rank() / ranks.size()), (int)
                (all.size() * (ranks.rank() + 1L) / ranks.size()));
        List<Place> places =
                new ArrayList<>(List.of(new Resolver(translation.job(), translation.modules()).resolve(own, tally)));
        ranks.sendToRoot(places, places::addAll);
        return places;
    }

    private Ids number() {
        Ids numbered = new Ids();
        numbered.set(Reference.COMMUNICATOR, joined.communicators.idsByPlaceholder(Aliases.number(communicators, 1)));
        Map<String, Integer> files = Aliases.number(new TreeSet<>(joined.files.distinct()), 1);
        numbered.set(Reference.FILE, joined.files.idsByPlaceholder(files));
        fileNames.put(0L, "Unknown");
        for (Map.Entry<String, Integer> file : files.entrySet()) {
            fileNames.put((long) file.getValue(), file.getKey());
        }
        numbered.set(Reference.FUNCTION, joined.sites.idsByPlaceholder(sources.functions.ids));
        numbered.set(Reference.LINE, joined.sites.idsByPlaceholder(sources.lines.ids));
        numbered.set(Reference.LIBRARY, joined.sites.idsByPlaceholder(sources.libraries.ids));
        numbered.set(Reference.OBJECT, joined.objects.idsByPlaceholder(sources.objects.ids));
        return numbered;
    }

    public Ids ids() {
        return ids;
    }

    public Header header(long endTime) {
        return RunHeader.of(translation.plan(), joined.all.outcomes(), communicators, endTime);
    }

    public String labels(Tally tally) {
        Map<Reference, Map<Long, String>> tables = new EnumMap<>(Reference.class);
        if (translation.job().options().translateAddresses) {
            tables.put(Reference.FUNCTION, sources.functions.labels);
            tables.put(Reference.LINE, sources.lines.labels);
        }
        tables.put(Reference.LIBRARY, sources.libraries.labels);
        tables.put(Reference.OBJECT, sources.objects.labels);
        tables.put(Reference.FILE, fileNames);
        return PcfWriter.text(new RunLabels(translation, joined, joined.all.labels()).sections(tables, tally));
    }

    public RowNames rowNames() {
        return RunRowNames.of(translation.plan(), translation.job().options().taskView);
    }
}
