package mpj2prv.internal.merge.unify;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.merge.plan.Application;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.symbols.MemoryObject;
import mpj2prv.internal.merge.symbols.Site;
import mpj2prv.internal.merge.translate.Communicator;
import mpj2prv.internal.merge.translate.LabelCollector;
import mpj2prv.internal.merge.translate.RankDefinitions;
import mpj2prv.internal.runtime.base.Anomaly;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Tally;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.runtime.ranks.Ranks;

/** The findings of all ranks, joined on rank 0. */
public final class JoinedDefinitions {
    final Aliases<Communicator> communicators;
    final Aliases<Site> sites;
    final Aliases<MemoryObject> objects;
    final Aliases<String> files;
    final LabelCollector labels = new LabelCollector();
    final Set<Integer> usedTypes = new HashSet<>();
    final Map<Integer, Long> largestValues = new HashMap<>();

    final Map<String, Integer> moduleUsers = new HashMap<>();
    private final List<RankDefinitions.Outcome> outcomes = new ArrayList<>();
    private final Map<Integer, Integer> registrations = new HashMap<>();
    private final BitSet seenRows = new BitSet();

    /** All ranks call this together. On all but rank 0 the result is empty. */
    public JoinedDefinitions(Ranks ranks, Plan plan, RankDefinitions findings, int[] ownTypes, Tally tally) {
        communicators = new Aliases<>(ranks.size());
        sites = new Aliases<>(ranks.size());
        objects = new Aliases<>(ranks.size());
        files = new Aliases<>(ranks.size());
        int rank = 0;
        for (Unpacker in : ranks.gather(pack(plan, findings, ownTypes))) {
            addThings(in, rank++);
            addFacts(in, tally);
        }
    }

    private static Packer pack(Plan plan, RankDefinitions findings, int[] ownTypes) {
        Packer out = new Packer().putInt(findings.communicators().size());
        for (Communicator communicator : findings.communicators()) {
            communicator.pack(out);
        }
        out.putInt(findings.sites().size());
        for (Site site : findings.sites()) {
            site.pack(out);
        }
        out.putInt(findings.objects().size());
        for (MemoryObject object : findings.objects()) {
            object.pack(out);
        }
        out.putStrings(findings.files());
        findings.labels().pack(out);
        out.putInts(ownTypes).putLongs(findings.seenRows().toLongArray());
        out.putInt(findings.largestValues().size());
        for (Map.Entry<Integer, Long> largest : findings.largestValues().entrySet()) {
            out.putInt(largest.getKey()).putLong(largest.getValue());
        }
        out.putInt(findings.registrations().size());
        for (Map.Entry<Integer, Integer> registration : findings.registrations().entrySet()) {
            out.putInt(registration.getKey()).putInt(registration.getValue());
        }
        out.putInt(findings.moduleUsers().size());
        for (Map.Entry<String, Integer> user : findings.moduleUsers().entrySet()) {
            out.putString(user.getKey()).putInt(user.getValue());
        }
        for (Task task : plan.ownTasks()) {
            RankDefinitions.Outcome outcome = findings.outcomeOf(task);
            out.putInt(outcome.virtualThreads()).putBoolean(outcome.ended()).putInt(outcome.releases());
        }
        return out;
    }

    private void addThings(Unpacker in, int rank) {
        for (int count = in.getInt(), i = 0; i < count; i++) {
            communicators.add(Communicator.unpack(in), i, rank);
        }
        for (int count = in.getInt(), i = 0; i < count; i++) {
            sites.add(Site.unpack(in), i, rank);
        }
        for (int count = in.getInt(), i = 0; i < count; i++) {
            objects.add(MemoryObject.unpack(in), i, rank);
        }
        for (int count = in.getInt(), i = 0; i < count; i++) {
            files.add(in.getString(), i, rank);
        }
    }

    private void addFacts(Unpacker in, Tally tally) {
        labels.addPacked(in, tally);
        usedTypes.addAll(IntArrayList.wrap(in.getInts()));
        seenRows.or(BitSet.valueOf(in.getLongs()));
        for (int left = in.getInt(); left > 0; left--) {
            largestValues.merge(in.getInt(), in.getLong(), Math::max);
        }
        for (int left = in.getInt(); left > 0; left--) {
            registrations.merge(in.getInt(), in.getInt(), Integer::sum);
        }
        for (int left = in.getInt(); left > 0; left--) {
            moduleUsers.putIfAbsent(in.getString(), in.getInt());
        }
        while (in.hasMore()) {
            outcomes.add(new RankDefinitions.Outcome(in.getInt(), in.getBoolean(), in.getInt()));
        }
    }

    /** By task. */
    public List<RankDefinitions.Outcome> outcomes() {
        return outcomes;
    }

    public boolean saw(int rowIndex) {
        return seenRows.get(rowIndex);
    }

    /** Reports, on rank 0, what shows only when tasks are compared. All ranks call this together. */
    public void checkTasks(Ranks ranks, Plan plan, Losses losses) {
        Tally tally = losses.tally();
        long unmatched = ranks.sum(tally.of(Anomaly.UNMATCHED_SEND) + tally.of(Anomaly.UNMATCHED_RECEIVE));
        if (!ranks.isRoot()) {
            return;
        }
        for (Map.Entry<Integer, Integer> registration : registrations.entrySet()) {
            if (registration.getValue()
                    < Arrays.stream(plan.layout().tasksPerApplication()).sum()) {
                losses.tally()
                        .count(Anomaly.UNEVEN_REGISTRATION, "type " + Integer.toUnsignedString(registration.getKey()));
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
        boolean anyEnded = false;
        for (Task task : tasks) {
            anyEnded |= outcomes.get(task.index()).ended();
        }
        for (Task task : tasks) {
            if (!outcomes.get(task.index()).ended() && !task.files(0).isEmpty()) {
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
