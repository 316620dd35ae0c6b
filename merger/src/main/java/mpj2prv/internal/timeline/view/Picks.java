package mpj2prv.internal.timeline.view;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import mpj2prv.internal.runtime.base.Json;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;
import mpj2prv.internal.trace.Labels;

/** The details behind a bar or a mark, from the records themselves. */
final class Picks {
    private static final int MOST_BARS = 64;

    private record Bar(int thread, long begin, long end, Layer layer, long value) {}

    private Picks() {}

    /** What each thread of a row is doing at a time. */
    static String bars(TraceIndex index, RowMap rows, int row, long time, Colouring colouring) {
        if (row < 0 || row >= rows.count()) {
            throw new IllegalArgumentException("there are only " + rows.count() + " rows");
        }
        Strips strip = new Strips(rows, row, 1, 1);
        List<Bar> bars = new ArrayList<>();
        for (Layer layer : colouring.layers()) {
            index.scan(layer, strip.window(time, time), (records, at) -> {
                if (strip.shows(records.thread(at)) && records.end(at) > time && !layer.isBlank(records.value(at))) {
                    bars.add(new Bar(records.thread(at), records.begin(at), records.end(at), layer, records.value(at)));
                }
                return true;
            });
        }
        bars.sort(Comparator.comparingInt(Bar::thread));
        return Json.compact(out -> {
            out.beginArray();
            for (Bar bar : bars.subList(0, Math.min(MOST_BARS, bars.size()))) {
                out.beginObject();
                out.name("thread").value(bar.thread());
                out.name("begin").value(bar.begin());
                out.name("end").value(bar.end());
                out.name("label").value(Colouring.valueName(index.definitions().labels(), bar.layer(), bar.value()));
                out.endObject();
            }
            out.endArray();
        });
    }

    /** A thread's events of one time, as pairs of type and value. */
    static String events(TraceIndex index, int thread, long time) {
        if (thread < 0 || thread >= index.shape().threads()) {
            throw new IllegalArgumentException("there are only " + index.shape().threads() + " threads");
        }
        return Json.compact(out -> {
            out.beginArray();
            for (Layer layer : index.events()) {
                LongList values = new LongArrayList();
                index.scan(layer, new Window(time, time, thread, thread), (events, row) -> {
                    if (layer.eventTime(events, row) == time) {
                        values.add(events.eventValue(row));
                    }
                    return true;
                });
                for (long value : values) {
                    out.beginArray().value(String.valueOf(layer.id()));
                    out.value(valueText(index.definitions().labels(), layer, value))
                            .endArray();
                }
            }
            out.endArray();
        });
    }

    /** The label, if there is one, and the number. */
    static String valueText(Labels labels, Layer layer, long value) {
        String name = Colouring.valueName(labels, layer, value);
        String number = Long.toUnsignedString(value);
        return name.equals(number) ? name : name + " (" + number + ")";
    }
}
