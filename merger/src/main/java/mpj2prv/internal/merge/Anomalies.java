package mpj2prv.internal.merge;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;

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

    public static void write(Tally tally, JsonWriter out) throws IOException {
        out.beginArray();
        for (Anomaly anomaly : tally.seen()) {
            out.beginObject().name("name").value(anomaly.label()).name("count").value(tally.of(anomaly));
            out.name("loss")
                    .value(anomaly.isLoss())
                    .name("meaning")
                    .value(anomaly.meaning())
                    .name("details")
                    .beginArray();
            for (String detail : tally.details(anomaly)) {
                out.value(detail);
            }
            out.endArray().endObject();
        }
        out.endArray();
    }
}
