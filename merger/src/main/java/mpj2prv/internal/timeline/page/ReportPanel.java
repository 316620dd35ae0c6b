package mpj2prv.internal.timeline.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.analysis.report.Flame;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.analysis.report.ReportTables;
import mpj2prv.internal.analysis.report.TextTable;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.draw.Colouring;
import mpj2prv.internal.timeline.draw.Palette;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.Ranking;
import mpj2prv.internal.timeline.index.TraceIndex;

/** A report for the page, with the place in the timeline that each finding and line leads to. {@code threads} are those of the report. */
public record ReportPanel(TraceIndex index, IntPredicate threads, Report report, boolean isSaved) {
    /** A narrower frame of a flame graph is left out, as a share of the whole. */
    private static final double LEAST_FRAME = 0.0005;

    private static final int MOST_ROWS = 100;

    /** A saved page may have summed the record, so it gets that with the place: then there is a {@code label}. */
    private record Place(int thread, long begin, long end, String colour, boolean isRecord, String label) {
        Place(int thread, long begin, long end, String colour, boolean isRecord) {
            this(thread, begin, end, colour, isRecord, "");
        }
    }

    private record Table(String title, List<Json.Fields> rows) {}

    public Json.Fields json() {
        ReportTables tables = new ReportTables(report, true);
        List<Table> all = new ArrayList<>();
        tables.all().forEach((title, table) -> all.add(new Table(title, rowsOf(table))));
        Stream<Json.Fields> findings = report.findings().stream()
                .map(finding -> linked(
                        Json.with("text", finding.text()).with("path", finding.path()),
                        Optional.of(finding.view().link())));
        return Json.with("findings", findings)
                .with("noFinding", tables.noFinding())
                .with("notes", report.notes())
                .with("efficiency", rowsOf(tables.efficiency()))
                .with(
                        "flames",
                        report.paths().stream()
                                .flatMap(paths -> Stream.of(paths.useful(), paths.delay()))
                                .map(root -> json(root, LEAST_FRAME * root.time())))
                .with("tables", all);
    }

    private Json.Fields json(Flame frame, double least) {
        return linked(
                        Json.with("name", Colouring.shorten(frame.name))
                                .with("line", Colouring.shorten(frame.place))
                                .with("time", frame.time())
                                .with("colour", Palette.css(Palette.warm(frame.name))),
                        frame.link)
                .with("callees", frame.callees(least).stream().map(callee -> json(callee, least)));
    }

    private Place withRecord(Place place) {
        Colouring colouring = Colouring.named(index, place.colour);
        return new Ranking(index, colouring.layers(), value -> true, thread -> thread == place.thread)
                .at(place.begin).stream()
                        .findFirst()
                        .map(bar -> new Place(
                                bar.thread(), bar.begin(), bar.end(), place.colour, true, colouring.labelOf(bar)))
                        .orElse(place);
    }

    private List<Json.Fields> rowsOf(TextTable table) {
        List<Json.Fields> rows = new ArrayList<>();
        for (int row = 0; row < Math.min(MOST_ROWS, table.rows().size()); row++) {
            Stream<String> cells = table.rows().get(row).stream().map(Colouring::shorten);
            rows.add(linked(Json.with("cells", cells), table.linkOf(row)));
        }
        if (table.rows().size() > MOST_ROWS) {
            rows.add(Json.with("cells", List.of((table.rows().size() - MOST_ROWS) + " more with mpj2prv report -all")));
        }
        return rows;
    }

    private Json.Fields linked(Json.Fields line, Optional<TimelineLink> link) {
        return link.flatMap(this::placeOf)
                .map(place -> line.with("place", isSaved && place.isRecord ? withRecord(place) : place))
                .orElse(line);
    }

    private Optional<Place> placeOf(TimelineLink link) {
        if (link instanceof TimelineLink.Call call) {
            boolean hasCalls =
                    Colouring.all(index).stream().anyMatch(some -> some.id().equals(Colouring.MPI));
            // A poll is recorded only at the end of the time that it stands for.
            return Optional.of(new Place(
                    call.thread(),
                    Math.max(call.from(), call.to() - 1),
                    call.to(),
                    hasCalls ? Colouring.MPI : Colouring.STATE,
                    true));
        }
        if (link instanceof TimelineLink.Pause pause) {
            return Optional.of(new Place(pause.thread(), pause.from(), pause.to(), Colouring.STATE, true));
        }
        if (link instanceof TimelineLink.Work work) {
            return Optional.of(new Place(work.thread(), work.from(), work.to(), Colouring.STATE, false));
        }
        return link instanceof TimelineLink.LongestEvent event
                ? longest(Integer.toUnsignedLong(event.type()), event.value())
                : longest(Layer.STATES, ((TimelineLink.LongestState) link).state());
    }

    private Optional<Place> longest(long layer, long value) {
        Ranking ranking = new Ranking(index, index.layer(layer).stream().toList(), other -> other == value, threads);
        return ranking.longest(report.from(), report.to(), 1).stream()
                .findFirst()
                .map(bar -> new Place(
                        bar.thread(),
                        bar.begin(),
                        bar.end(),
                        Colouring.showing(index, layer).orElseThrow().id(),
                        true));
    }
}
