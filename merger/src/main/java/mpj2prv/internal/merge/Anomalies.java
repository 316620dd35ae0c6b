package mpj2prv.internal.merge;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.text.Json;

/** Shows a tally, as lines or as JSON. */
public final class Anomalies {
    private Anomalies() {}

    public static List<String> lines(Tally tally) {
        List<String> lines = new ArrayList<>();
        for (Anomaly anomaly : tally.seen()) {
            List<String> details = tally.details(anomaly);
            String line = anomaly.label() + ": " + tally.of(anomaly) + " " + anomaly.meaning();
            if (anomaly.isLoss() && !details.isEmpty()) {
                lines.add(line + ":\n  " + String.join("\n  ", details));
            } else {
                lines.add(details.isEmpty() ? line : line + " (" + String.join("; ", details) + ")");
            }
        }
        return lines;
    }

    public static Stream<Json.Fields> json(Tally tally) {
        return tally.seen().stream()
                .map(anomaly -> Json.with("name", anomaly.label())
                        .with("count", tally.of(anomaly))
                        .with("loss", anomaly.isLoss())
                        .with("meaning", anomaly.meaning())
                        .with("details", tally.details(anomaly)));
    }
}
