package mpj2prv.internal.timeline.server;

import com.google.gson.JsonNull;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import mpj2prv.internal.analysis.activity.MessageMatrix;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.runtime.numbers.NumberRanges;
import mpj2prv.internal.runtime.options.Values;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.draw.Causes;
import mpj2prv.internal.timeline.draw.Choices;
import mpj2prv.internal.timeline.draw.Colouring;
import mpj2prv.internal.timeline.draw.Frame;
import mpj2prv.internal.timeline.draw.RowLevel;
import mpj2prv.internal.timeline.draw.RowMap;
import mpj2prv.internal.timeline.draw.Scale;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;
import mpj2prv.internal.timeline.page.Description;
import mpj2prv.internal.timeline.page.Explanation;
import mpj2prv.internal.timeline.page.Picks;
import mpj2prv.internal.timeline.page.Search;
import mpj2prv.internal.timeline.page.SourceFiles;
import mpj2prv.internal.trace.Header;

/** Answers the questions of a served page from the index. {@code server-source.js} asks them. The explanation is empty while it is being worked out. */
record Answers(TraceIndex index, Choices choices, Query query, Optional<Explanation> explanation) {

    /** Empty if there is no such question. */
    Optional<Object> json(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "trace" -> description();
                    case "bars" -> Picks.bars(rows(), pixel(), colouring(), query.keys("hidden"));
                    case "events" -> Picks.events(index, query.number("thread"), query.time("time"));
                    case "links" ->
                        Picks.links(
                                index,
                                explanation.map(known -> known.causes),
                                new Window(
                                        query.time("from"),
                                        query.time("to"),
                                        query.number("thread"),
                                        query.number("thread")));
                    case "search" -> search();
                    case "waits" -> waits();
                    case "source" ->
                        new SourceFiles(index.definitions(), choices.sourceFolders).around(query.text("place"));
                    case "matrix" -> matrix(scope());
                    default -> null;
                });
    }

    private Json.Fields description() {
        Window whole = new Window(0, Choices.lastTime(index), 0, index.shape().threads() - 1);
        return Description.of(index, choices, choices.colourings(index), whole, Description.MOST_NAMES);
    }

    Frame frame() {
        Frame frame = new Frame(index, rows(), query.viewport(), colouring(), scale(), query.keys("hidden"));
        if (Boolean.parseBoolean(query.text("arrows"))) {
            frame.addArrows();
        }
        if (Boolean.parseBoolean(query.text("path", "false"))) {
            frame.addPath(explained().causes);
        }
        frame.addMarks(Choices.markedLayers(index, query.text("marks")));
        return frame;
    }

    private Json.Fields matrix(Scope scope) {
        Header header = scope.header;
        MessageMatrix matrix = new MessageMatrix(scope);
        index.scan(index.messages(), new Window(scope.from, scope.to, 0, header.threads() - 1), (messages, row) -> {
            if (scope.hasTime(messages.logicalSend(row))
                    && scope.hasThread(messages.thread(row))
                    && scope.hasThread(messages.receiver(row))) {
                matrix.add(
                        header.taskOf(messages.thread(row)),
                        header.taskOf(messages.receiver(row)),
                        1,
                        messages.value(row));
            }
            return true;
        });
        return Json.with("firstTask", matrix.firstTask)
                .with("tasksPerCell", matrix.tasksPerCell)
                .with("side", matrix.side)
                .with(
                        "cells",
                        matrix.cells().stream()
                                .map(cell -> List.of(cell.row(), cell.column(), cell.count(), cell.bytes())));
    }

    private Picks.Pixel pixel() {
        return new Picks.Pixel(
                query.viewport(),
                query.time("grain"),
                query.number("rgb"),
                scale().orElseThrow(() -> new IllegalArgumentException("expected the two ends of the scale")));
    }

    private Optional<Scale> scale() {
        long[] ends = query.text("scale", "").isEmpty() ? new long[0] : query.numbers("scale");
        return ends.length == 2 ? Optional.of(new Scale(ends[0], ends[1])) : Optional.empty();
    }

    private Object search() {
        boolean[] tasks = tasks();
        Header header = index.definitions().header();
        String order = query.text("order");
        long from = query.time("from");
        int thread = query.number("thread");
        IntPredicate threads = order.equals("at") ? other -> other == thread : other -> tasks[header.taskOf(other)];
        return Search.of(index, threads, colouring(), query.text("text"))
                .map(search -> search.json(
                        switch (order) {
                            case "longest" -> search.ranking().longest(from, query.time("to"), Search.MOST_RANKED);
                            case "next" -> search.ranking().next(from, thread);
                            case "previous" -> search.ranking().previous(from, thread);
                            case "at" -> search.ranking().at(from);
                            default -> throw new IllegalArgumentException("expected longest, next, previous or at");
                        }))
                .map(Object.class::cast)
                .orElse(JsonNull.INSTANCE);
    }

    private List<List<Object>> waits() {
        Scope scope = scope();
        Window window = new Window(scope.from, scope.to, 0, index.shape().threads() - 1);
        List<Causes.Waited> longest = explained().causes.waits(window, scope::hasThread, Search.MOST_RANKED);
        return longest.stream().map(Causes.Waited::json).toList();
    }

    /** The selection. */
    Scope scope() {
        long from = query.time("from");
        long to = query.time("to");
        if (from < 0 || to <= from || from >= Choices.lastTime(index)) {
            throw new IllegalArgumentException("the range is empty");
        }
        return new Scope(index.definitions().header(), from, to, tasks());
    }

    /** Those that the question names, or else all of the page. */
    private boolean[] tasks() {
        NumberRanges named = new NumberRanges();
        if (!query.text("tasks", "").isEmpty()) {
            Values.addTasks(named, query.text("tasks"));
        }
        return (named.isEmpty() ? choices.tasks : named)
                .chooseTasks(index.definitions().header().tasks());
    }

    private Explanation explained() {
        return explanation.orElseThrow(() -> new IllegalArgumentException("the waits are not worked out yet"));
    }

    private RowMap rows() {
        RowMap rows = choices.rows(index, RowLevel.named(query.text("fold")));
        String order = query.text("sort", "number");
        return order.equals("number") ? rows : explained().sorted(rows, order);
    }

    private Colouring colouring() {
        return choices.colouring(index, query.text("colour"));
    }
}
