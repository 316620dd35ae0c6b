package mpj2prv.internal.runtime.diagnostics;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Counts anomalies and keeps details of some. Thread-safe, but threads that count often should count apart. */
public final class Tally implements Serializable {
    private static final int DETAILS = 20;
    /** Users must be able to tell exactly what a salvage lacks, so far more of those are kept. */
    private static final int LOSS_DETAILS = 10_000;

    private static final List<Anomaly> ANOMALIES = List.of(Anomaly.values());

    private final long[] counts = new long[ANOMALIES.size()];
    private final Map<Anomaly, TreeSet<String>> details = new HashMap<>();

    @SuppressWarnings("EnumOrdinal") // counted per record, where a map would box
    private static int index(Anomaly anomaly) {
        return anomaly.ordinal();
    }

    public void count(Anomaly anomaly) {
        add(anomaly, 1);
    }

    public synchronized void add(Anomaly anomaly, long count) {
        counts[index(anomaly)] += count;
    }

    public void count(Anomaly anomaly, String detail) {
        count(anomaly);
        describe(anomaly, detail);
    }

    /** Keeps the details that sort first, so the choice does not depend on which rank saw them. */
    public synchronized void describe(Anomaly anomaly, String detail) {
        TreeSet<String> kept = details.computeIfAbsent(anomaly, unused -> new TreeSet<>());
        kept.add(detail);
        if (kept.size() > (anomaly.isLoss() ? LOSS_DETAILS : DETAILS)) {
            kept.pollLast();
        }
    }

    public synchronized void forget(Anomaly anomaly) {
        counts[index(anomaly)] = 0;
    }

    public long of(Anomaly anomaly) {
        return counts[index(anomaly)];
    }

    public List<String> details(Anomaly anomaly) {
        return details.containsKey(anomaly) ? List.copyOf(details.get(anomaly)) : List.of();
    }

    public List<Anomaly> seen() {
        List<Anomaly> seen = new ArrayList<>(ANOMALIES);
        seen.removeIf(anomaly -> of(anomaly) == 0);
        return seen;
    }

    public boolean hasLoss() {
        return seen().stream().anyMatch(Anomaly::isLoss);
    }

    public synchronized void addAll(Tally other) {
        for (int i = 0; i < counts.length; i++) {
            counts[i] += other.counts[i];
        }
        other.details.forEach((anomaly, texts) -> texts.forEach(text -> describe(anomaly, text)));
    }
}
