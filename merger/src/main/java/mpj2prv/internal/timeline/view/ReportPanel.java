package mpj2prv.internal.timeline.view;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.Optional;
import java.util.function.IntPredicate;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.analysis.report.ReportTables;
import mpj2prv.internal.analysis.report.TextTable;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.index.Interval;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.Ranking;
import mpj2prv.internal.timeline.index.TraceIndex;

/**
 * A report for the page, with the place in the timeline that each finding and line leads to. {@code threads} are those
 * of the report.
 */
record ReportPanel(TraceIndex index, IntPredicate threads, Report report) {
    private static final int MOST_ROWS = 100;

    void write(JsonWriter out) throws IOException {
        ReportTables tables = new ReportTables(report, true);
        Json.list(out.beginObject().name("findings"), report.findings(), finding -> {
            write(
                    out.beginObject().name("text").value(finding.text()),
                    Optional.of(finding.view().link()));
            out.endObject();
        });
        out.name("noFinding").value(ReportTables.noFinding());
        Json.list(out.name("notes"), report.notes(), out::value);
        write(out.name("efficiency"), tables.efficiency());
        Json.list(out.name("tables"), tables.all().entrySet(), table -> {
            write(out.beginObject().name("title").value(table.getKey()).name("rows"), table.getValue());
            out.endObject();
        });
        out.endObject();
    }

    private void write(JsonWriter out, TextTable table) throws IOException {
        out.beginArray();
        for (int row = 0; row < Math.min(MOST_ROWS, table.rows().size()); row++) {
            Json.list(
                    out.beginObject().name("cells"), table.rows().get(row), cell -> out.value(Colouring.shorten(cell)));
            write(out, table.linkOf(row));
            out.endObject();
        }
        if (table.rows().size() > MOST_ROWS) {
            out.beginObject()
                    .name("cells")
                    .beginArray()
                    .value((table.rows().size() - MOST_ROWS) + " more with mpj2prv report -all")
                    .endArray()
                    .endObject();
        }
        out.endArray();
    }

    private void write(JsonWriter out, Optional<TimelineLink> given) throws IOException {
        TimelineLink link = given.orElse(null);
        if (link instanceof TimelineLink.Call call) {
            Optional<Colouring> calls = Colouring.all(index).stream()
                    .filter(some -> some.id().equals(Colouring.MPI))
                    .findFirst();
            writePlace(
                    out,
                    call.thread(),
                    call.from(),
                    call.to(),
                    calls.map(Colouring::id).orElse(Colouring.STATE),
                    true);
        } else if (link instanceof TimelineLink.Work work) {
            writePlace(out, work.thread(), work.from(), work.to(), Colouring.STATE, false);
        } else if (link instanceof TimelineLink.LongestState state) {
            writeLongest(out, Layer.STATES, state.state());
        } else if (link instanceof TimelineLink.LongestEvent event) {
            writeLongest(out, Integer.toUnsignedLong(event.type()), event.value());
        }
    }

    private void writeLongest(JsonWriter out, long layer, long value) throws IOException {
        Ranking ranking = new Ranking(index, index.layer(layer).stream().toList(), other -> other == value, threads);
        for (Interval longest : ranking.longest(report.from(), report.to(), 1)) {
            writePlace(
                    out,
                    longest.thread(),
                    longest.begin(),
                    longest.end(),
                    Colouring.showing(index, layer).orElseThrow().id(),
                    true);
        }
    }

    private static void writePlace(JsonWriter out, int thread, long begin, long end, String colouring, boolean isRecord)
            throws IOException {
        out.name("place")
                .beginObject()
                .name("thread")
                .value(thread)
                .name("begin")
                .value(begin)
                .name("end")
                .value(end);
        out.name("colour").value(colouring).name("isRecord").value(isRecord).endObject();
    }
}
