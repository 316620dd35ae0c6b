package mpj2prv.internal.timeline.page;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.draw.Choices;
import mpj2prv.internal.timeline.draw.Colouring;
import mpj2prv.internal.timeline.draw.Configured;
import mpj2prv.internal.timeline.draw.Frame;
import mpj2prv.internal.timeline.draw.Legend;
import mpj2prv.internal.timeline.draw.Palette;
import mpj2prv.internal.timeline.draw.RowLevel;
import mpj2prv.internal.timeline.draw.RowMap;
import mpj2prv.internal.timeline.draw.Scale;
import mpj2prv.internal.timeline.draw.ShownTable;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.Trait;

/** What the page must know of a trace before its first frame. */
public final class Description {
    /** More rows than this go by their numbers. */
    public static final int MOST_NAMES = 100_000;

    private Description() {}

    /** The page cannot leave the window's times. Of row names and of event types it gets {@code mostLabels} at most. */
    public static Json.Fields of(
            TraceIndex index, Choices choices, List<Colouring> colourings, Window window, int mostLabels) {
        Definitions trace = index.definitions();
        Json.Fields start = Json.with("from", choices.from)
                .with("to", choices.to(index))
                .with("fold", choices.fold.word())
                .with("colour", choices.colouring)
                .with("marks", choices.marks)
                .with("arrows", choices.arrows)
                .with("thread", choices.markedThread(index));
        Stream<List<String>> types = index.events().stream()
                .limit(mostLabels)
                .map(layer -> List.of(
                        String.valueOf(layer.id()),
                        Colouring.typeName(trace.labels(), layer),
                        useOf(trace.roles(), (int) layer.id())));
        Json.Fields folds = new Json.Fields();
        for (RowLevel fold : RowLevel.values()) {
            folds.with(fold.word(), rows(choices.rows(index, fold), mostLabels));
        }
        return Json.with("title", choices.title)
                .with("from", window.from())
                .with("to", window.to())
                .with("isPart", window.from() > 0 || window.to() < Choices.lastTime(index))
                .with("arguments", choices.arguments)
                .with("start", start)
                .with("colourings", colourings.stream().map(Description::colouring))
                .with(
                        "configurations",
                        IntStream.range(0, choices.configurations.size())
                                .mapToObj(place -> List.of(
                                        Configured.idOf(place),
                                        choices.configurations.get(place).title())))
                .with("legend", legend())
                .with("types", types)
                .with("taskSteps", Json.steps(trace.header().threads(), trace.header()::taskOf))
                .with("folds", folds);
    }

    public static Json.Fields of(Configured one) {
        return Json.with("id", one.id())
                .with("colouring", one.colouring().map(Description::colouring))
                .with("table", one.table().map(ShownTable::json))
                .with("lack", one.lack());
    }

    private static List<String> colouring(Colouring colouring) {
        return List.of(colouring.id(), colouring.label(), colouring.blankName(), colouring.unit());
    }

    private static Json.Fields legend() {
        Stream<Legend.Line> steps = IntStream.range(0, Scale.STEPS)
                .mapToObj(step -> new Legend.Line(String.valueOf(step), "", Scale.colour(step), 0));
        return Json.with("mostLines", Frame.MOST_LEGEND_ENTRIES)
                .with("leastBlankShare", Legend.LEAST_BLANK_SHARE)
                .with("outliers", Scale.OUTLIERS)
                .with("steps", steps.map(Legend.Line::json))
                .with("blank", new Legend.Line("", "", Palette.WHITE, 0).json())
                .with("others", new Legend.Line("", "others", Palette.GREY, 0).json());
    }

    private static Json.Fields rows(RowMap rows, int mostNames) {
        IntStream named = IntStream.range(0, rows.count() <= mostNames ? rows.count() : 0);
        return Json.with("count", rows.count())
                .with("rowSteps", Json.steps(rows.threads(), rows::rowOf))
                .with("names", named.mapToObj(row -> Colouring.shorten(rows.name(row))));
    }

    /** What the details of a call make of an event type. */
    private static String useOf(Roles roles, int type) {
        Trait trait = roles.traits().get(type);
        if (trait == Trait.FIRST_CALLER || trait == Trait.FIRST_CALLER_LINE) {
            return "site";
        }
        return switch (roles.of(type).role()) {
            case MPI_CALL -> "call";
            case COUNTER -> "counter";
            default -> "other";
        };
    }
}
