package mpj2prv.internal.timeline.view;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.List;
import mpj2prv.internal.timeline.index.IntervalTable;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.trace.Labels;

/** One record of a state or an event, as the page shows it. */
record Bar(int thread, long begin, long end, Layer layer, long value) {
    static Bar of(Layer layer, IntervalTable records, int row) {
        return new Bar(records.thread(row), records.begin(row), records.end(row), layer, records.value(row));
    }

    long length() {
        return end - begin;
    }

    static void write(JsonWriter out, List<Bar> bars, Labels labels) throws IOException {
        out.beginArray();
        for (Bar bar : bars) {
            out.beginObject();
            out.name("thread").value(bar.thread);
            out.name("begin").value(bar.begin);
            out.name("end").value(bar.end);
            out.name("label").value(Colouring.valueName(labels, bar.layer, bar.value));
            out.endObject();
        }
        out.endArray();
    }
}
