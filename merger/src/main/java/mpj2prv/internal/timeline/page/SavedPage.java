package mpj2prv.internal.timeline.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.draw.Arrow;
import mpj2prv.internal.timeline.draw.Causes;
import mpj2prv.internal.timeline.draw.Choices;
import mpj2prv.internal.timeline.draw.Colouring;
import mpj2prv.internal.timeline.draw.RowLevel;
import mpj2prv.internal.timeline.draw.RowMap;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;

/**
 * One self-contained page with a timeline and the report. It keeps as much detail as fits, and says what it dropped.
 */
public final class SavedPage {
    private static final int MOST_BYTES = 19_000_000;
    private static final int MOST_PIECES = 1_600_000;
    private static final int PIECES_PER_ARROW = 8;
    private static final int PIECES_PER_EVENT = 4;
    private static final int PIECES_PER_WAIT = 32;
    private static final int PIECES_PER_LABEL = 16;
    private static final int PIECES_PER_SOURCE_LINE = 256;
    /** The colourings by single event types share a part of that size. */
    private static final int PIECES_PER_OTHER = 4;

    private static final int LEAST_OTHER_PIECES = 4096;

    private final TraceIndex index;
    private final Choices choices;
    private final Explanation explanation;
    private final RowMap rows;
    private final Window window;
    private final int pieces;
    private final List<String> losses = new ArrayList<>();
    private String lossOfWaits = "";

    private SavedPage(TraceIndex index, Choices choices, Explanation explanation, int pieces) {
        this.explanation = explanation;
        this.index = index;
        this.choices = choices;
        this.pieces = pieces;
        rows = choices.rows(index, RowLevel.THREAD);
        window = new Window(choices.from, choices.to(index), 0, rows.threads() - 1);
    }

    public static byte[] of(TraceIndex index, Choices choices, Explanation explanation) {
        for (int pieces = MOST_PIECES; pieces > 0; pieces /= 2) {
            SavedPage saved = new SavedPage(index, choices, explanation, pieces);
            String data = packed(Json.compact(saved.json()));
            byte[] page = Page.html("<script id=\"saved\" type=\"text/plain\">" + data + "</script>")
                    .getBytes(UTF_8);
            if (page.length <= MOST_BYTES) {
                return page;
            }
        }
        throw Failure.in(choices.title, "its rows alone are too many for a page", "choose fewer with -tasks");
    }

    private static String packed(String json) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(json.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    private Json.Fields json() {
        Map<Boolean, List<Colouring>> byRank = choices.colourings(index).stream()
                .collect(Collectors.partitioningBy(
                        colouring -> !colouring.isOneType() || colouring.id().equals(choices.colouring)));
        List<Colouring> main = byRank.get(true);
        List<Colouring> others = byRank.get(false).stream()
                .limit(pieces / PIECES_PER_OTHER / LEAST_OTHER_PIECES)
                .toList();
        List<Colouring> colourings =
                Stream.concat(main.stream(), others.stream()).toList();
        List<String> summed = new ArrayList<>();

        Json.Fields allBars = new Json.Fields();
        for (Colouring colouring : colourings) {
            boolean isMain = main.contains(colouring);
            int share = isMain ? pieces / main.size() : pieces / PIECES_PER_OTHER / others.size();
            SavedBars bars = new SavedBars(colouring, rows, window.from(), window.to(), share);
            allBars.with(colouring.id(), bars.json());

            (isMain ? losses : summed).addAll(bars.losses());
        }
        if (!summed.isEmpty()) {
            losses.add("Some event types are summed over longer stretches; one that -colour names keeps more.");
        }
        if (others.size() < byRank.get(false).size()) {
            losses.add("Only the first " + others.size() + " event types can colour the bars.");
        }
        int mostLabels = pieces / PIECES_PER_LABEL;
        if (rows.count() > mostLabels) {
            losses.add("Rows go by numbers, as their names are too many.");
        }
        List<Causes.Stretch> path =
                explanation.causes.path(rows, window.from(), window.to(), 1, pieces / PIECES_PER_WAIT);
        return Json.with("description", Description.of(index, choices, colourings, window, mostLabels))
                .with("bars", allBars)
                .with("arrows", arrows())
                .with("events", events())
                .with("explanation", explanation.json(index, choices, mostLabels, true))
                .with("waits", waits().stream().map(Causes.Waited::json))
                .with("path", path.stream().map(Causes.Stretch::json))
                .with("sources", sources())
                .with("configured", choices.evaluated.values().stream().map(Description::of))
                .with("lossOfWaits", lossOfWaits)
                .with("losses", losses);
    }

    private Optional<SortedMap<String, List<SourceFiles.Excerpt>>> sources() {
        if (!choices.savesSource) {
            return Optional.empty();
        }
        int most = pieces / PIECES_PER_SOURCE_LINE;
        SortedMap<String, List<SourceFiles.Excerpt>> all =
                new SourceFiles(index.definitions(), choices.sourceFolders).all(most);
        if (all.size() == most) {
            losses.add("Only the source of the first " + most + " lines is kept.");
        }
        return Optional.of(all);
    }

    private List<Causes.Waited> waits() {
        int most = pieces / PIECES_PER_WAIT;
        List<Causes.Waited> waits = explanation.causes.waits(window, rows::shows, most);
        if (waits.size() == most) {
            Causes.Waited shortest = waits.get(most - 1);
            lossOfWaits = "Only waits of at least " + Units.time(shortest.end() - shortest.begin()) + " are kept.";
            losses.add(lossOfWaits);
        }
        return waits;
    }

    /** All or none, because a sample would mislead. */
    private Optional<List<long[]>> arrows() {
        List<long[]> arrows = new ArrayList<>();
        boolean all = index.scan(index.messages(), window, (messages, row) -> {
            if (rows.shows(messages.thread(row)) && rows.shows(messages.receiver(row))) {
                arrows.add(Arrow.of(messages, row).json());
            }
            return arrows.size() <= pieces / PIECES_PER_ARROW;
        });
        if (!all) {
            losses.add("Messages are left out, as they are too many.");
        }
        return all ? Optional.of(arrows) : Optional.empty();
    }

    private List<List<Object>> events() {
        List<List<Object>> events = new ArrayList<>();
        List<Layer> layers = Choices.markedLayers(index, choices.marks);
        boolean all = layers.stream()
                .allMatch(layer -> index.scan(layer, window, (records, row) -> {
                    long time = layer.eventTime(records, row);
                    if (rows.shows(records.thread(row)) && time >= window.from() && time <= window.to()) {
                        String value = Picks.valueText(index.definitions(), layer, records.eventValue(row));
                        events.add(List.of(records.thread(row), time, String.valueOf(layer.id()), value));
                    }
                    return events.size() <= pieces / PIECES_PER_EVENT;
                }));
        if (!all) {
            losses.add("Event marks are left out, as they are too many.");
            events.clear();
        } else if (layers.size() < index.events().size()) {
            losses.add("Only the event marks that were asked for are kept.");
        }
        return events;
    }
}
