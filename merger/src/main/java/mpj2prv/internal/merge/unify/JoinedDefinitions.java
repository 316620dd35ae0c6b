package mpj2prv.internal.merge.unify;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.merge.plan.Application;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.symbols.MemoryObject;
import mpj2prv.internal.merge.symbols.Site;
import mpj2prv.internal.merge.translate.Communicator;
import mpj2prv.internal.merge.translate.RankDefinitions;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.ranks.Ranks;

/** The findings of all ranks, joined on rank 0. */
public final class JoinedDefinitions {
    final Aliases<Communicator> communicators;
    final Aliases<Site> sites;
    final Aliases<MemoryObject> objects;
    final Aliases<String> files;

    final Set<Integer> usedTypes = new HashSet<>();

    /** All but the numbered things above. */
    public final RankDefinitions all;

    /** All ranks call this together. On all but rank 0 the result is empty. */
    public JoinedDefinitions(Ranks ranks, RankDefinitions findings, int[] ownTypes, Tally tally) {
        communicators = new Aliases<>(ranks.size());
        sites = new Aliases<>(ranks.size());
        objects = new Aliases<>(ranks.size());
        files = new Aliases<>(ranks.size());
        all = new RankDefinitions(ranks);
        int rank = 0;
        for (RankDefinitions found : ranks.collect(findings)) {
            add(found, rank++, tally);
        }
        ranks.collect(IntArrayList.wrap(ownTypes)).forEach(usedTypes::addAll);
    }

    private void add(RankDefinitions found, int rank, Tally tally) {
        communicators.addAll(found.communicators(), rank);
        sites.addAll(found.sites(), rank);
        objects.addAll(found.objects(), rank);
        files.addAll(found.files(), rank);
        all.add(found, tally);
    }

    /** Reports, on rank 0, what shows only when tasks are compared. All ranks call this together. */
    public void checkTasks(Ranks ranks, Plan plan, Losses losses) {
        Tally tally = losses.tally();
        long unmatched = ranks.sum(tally.of(Anomaly.UNMATCHED_SEND) + tally.of(Anomaly.UNMATCHED_RECEIVE));
        if (!ranks.isRoot()) {
            return;
        }
        for (Map.Entry<Integer, Integer> registration : all.registrations().entrySet()) {
            if (registration.getValue()
                    < IntStream.range(0, plan.tasks().size())
                            .filter(plan::reads)
                            .count()) {
                tally.count(Anomaly.UNEVEN_REGISTRATION, "type " + Integer.toUnsignedString(registration.getKey()));
            }
        }
        for (Application application : plan.inventory().applications()) {
            checkEnds(
                    plan.tasks().subList(application.firstTask(), application.firstTask() + application.tasks()),
                    application.usesMpi() || unmatched > 0,
                    losses);
        }
    }

    /**
     * A file that was cut between two records looks whole, except beside those that have their closing record. An empty
     * one may be a task that never began, unless it is {@code named} by the others.
     */
    private void checkEnds(List<Task> tasks, boolean named, Losses losses) {
        Predicate<Task> hasEnded = task -> all.outcomes().get(task.index()).ended();
        boolean anyEnded = tasks.stream().anyMatch(hasEnded);
        for (Task task : tasks) {
            if (!hasEnded.test(task) && !task.files(0).isEmpty()) {
                RecordFile file = task.files(0).get(0);
                boolean empty = file.bytes() == 0;
                new Losses(losses.salvage() || (empty ? !named : !anyEnded), losses.tally())
                        .report(
                                Anomaly.UNFINISHED_TASK,
                                file.path() + ", byte " + file.bytes(),
                                empty && named
                                        ? "the file is empty, though other tasks name this one"
                                        : "the file ends before the tracer's closing record, as it does when the run was killed or reached the"
                                                + " size limit of EXTRAE_FILE_SIZE (<size> under <storage> in extrae.xml)");
            }
        }
    }
}
