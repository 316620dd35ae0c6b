package mpj2prv.internal.analysis.report;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import mpj2prv.internal.analysis.replay.WaitStates;
import mpj2prv.internal.trace.Header;

/** Finds the tasks and the calls that were waited for longest, in one table of the {@link WaitStates}. */
record LatenessTable(Header header, SiteNames names) {
    private static final int CULPRITS = 5;
    private static final int LATE_CALLS = 20;

    /** Of equal times, the lower task comes first, and then the first site by name. */
    Report.Lateness of(Long2ObjectMap<WaitStates.Row> table) {
        WaitStates.Row all = new WaitStates.Row();
        table.values().forEach(all::add);
        List<Report.Culprit> culprits = new ArrayList<>();
        List<Report.LateCall> calls = new ArrayList<>();
        byTaskAndSite(table).forEach((task, bySite) -> {
            double time = 0;
            Report.LateCall worst = null;
            for (Map.Entry<String, WaitStates.Row> site : bySite.entrySet()) {
                WaitStates.Row row = site.getValue();
                Report.LateCall call = new Report.LateCall(
                        header.taskName(task), site.getKey(), row.time.value(), row.count, row.longest.asCall());
                time += call.time();
                worst = worst == null || call.time() > worst.time() ? call : worst;
                keepLongest(calls, LATE_CALLS, call, Report.LateCall::time);
            }
            keepLongest(
                    culprits,
                    CULPRITS,
                    new Report.Culprit(worst.task(), time, worst.site(), worst.time()),
                    Report.Culprit::time);
        });
        return new Report.Lateness(all.count, all.time.value(), culprits, calls);
    }

    /** Different sites may have one name. */
    private Map<Integer, Map<String, WaitStates.Row>> byTaskAndSite(Long2ObjectMap<WaitStates.Row> table) {
        Map<Integer, Map<String, WaitStates.Row>> byTask = new TreeMap<>();
        table.forEach((key, row) -> byTask.computeIfAbsent((int) (key >>> Integer.SIZE), unused -> new TreeMap<>())
                .computeIfAbsent(names.closed((int) key), unused -> new WaitStates.Row())
                .add(row));
        return byTask;
    }

    private static <T> void keepLongest(List<T> kept, int most, T next, ToDoubleFunction<T> time) {
        int place = kept.size();
        while (place > 0 && time.applyAsDouble(kept.get(place - 1)) < time.applyAsDouble(next)) {
            place--;
        }
        kept.add(place, next);
        if (kept.size() > most) {
            kept.remove(most);
        }
    }
}
