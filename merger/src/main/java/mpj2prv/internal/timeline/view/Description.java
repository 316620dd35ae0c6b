package mpj2prv.internal.timeline.view;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.Trait;

/** What the page must know of a trace before its first frame. */
final class Description {
    /** More rows than this go by their numbers. */
    static final int MOST_NAMES = 100_000;

    private Description() {}

    /** The page cannot leave the window's times. Of row names and of event types it gets {@code mostLabels} at most. */
    static void write(
            JsonWriter out,
            TraceIndex index,
            Choices choices,
            List<Colouring> colourings,
            Window window,
            int mostLabels)
            throws IOException {
        out.name("title").value(choices.title);
        out.name("from").value(window.from());
        out.name("to").value(window.to());
        out.name("arguments").value(choices.arguments);
        out.name("start").beginObject();
        out.name("from").value(choices.from);
        out.name("to").value(choices.to(index));
        out.name("fold").value(choices.fold.word());
        out.name("colour").value(choices.colouring);
        out.name("marks").value(choices.marks);
        out.name("arrows").value(choices.arrows);
        out.endObject();
        out.name("colourings").beginArray();
        for (Colouring colouring : colourings) {
            out.beginArray()
                    .value(colouring.id())
                    .value(colouring.label())
                    .value(colouring.blankName())
                    .value(colouring.unit())
                    .endArray();
        }
        out.endArray().name("legend").beginObject().name("mostLines").value(Frame.MOST_LEGEND_ENTRIES);
        out.name("leastBlankShare")
                .value(Legend.LEAST_BLANK_SHARE)
                .name("outliers")
                .value(Scale.OUTLIERS);
        Json.list(
                out.name("steps"),
                IntStream.range(0, Scale.STEPS).boxed().toList(),
                step -> new Legend.Line(String.valueOf(step), "", Scale.colour(step), 0).write(out));
        new Legend.Line("", "", Palette.WHITE, 0).write(out.name("blank"));
        new Legend.Line("", "others", Palette.GREY, 0).write(out.name("others"));
        out.endObject().name("types").beginArray();
        for (Layer layer : index.events().stream().limit(mostLabels).toList()) {
            out.beginArray().value(String.valueOf(layer.id()));
            out.value(Colouring.typeName(index.definitions().labels(), layer));
            out.value(useOf(index.definitions().roles(), (int) layer.id())).endArray();
        }
        out.endArray().name("taskSteps");
        Header header = index.definitions().header();
        Json.steps(out, header.threads(), header::taskOf);
        out.name("folds").beginObject();
        for (RowLevel fold : RowLevel.values()) {
            RowMap rows = choices.rows(index, fold);
            out.name(fold.word()).beginObject().name("count").value(rows.count());
            Json.steps(out.name("rowSteps"), rows.threads(), rows::rowOf);
            out.name("names").beginArray();
            for (int row = 0; rows.count() <= mostLabels && row < rows.count(); row++) {
                out.value(Colouring.shorten(rows.name(row)));
            }
            out.endArray().endObject();
        }
        out.endObject();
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
