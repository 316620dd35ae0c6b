package mpj2prv.internal.timeline.draw;

import it.unimi.dsi.fastutil.doubles.DoubleOpenHashSet;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import mpj2prv.internal.cfg.evaluate.Evaluation;
import mpj2prv.internal.cfg.evaluate.FilledTable;
import mpj2prv.internal.cfg.evaluate.StoredTimeline;
import mpj2prv.internal.cfg.evaluate.Tabulation;
import mpj2prv.internal.cfg.evaluate.WindowTimelines;
import mpj2prv.internal.cfg.language.CfgWindow;
import mpj2prv.internal.cfg.language.Configuration;
import mpj2prv.internal.cfg.semantic.ObjectLevel;
import mpj2prv.internal.cfg.semantic.Timeline;
import mpj2prv.internal.cfg.semantic.ValueKind;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.timeline.index.ExtraIndexer;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.segments.Trace;
import org.apache.commons.lang3.StringUtils;

/** Evaluates a configuration, and indexes its window so that it can colour the bars. Each thread shows the object that it lies in. */
public final class WindowIndexer {
    /** The largest amount has about so many digits in the index. */
    private static final int DIGITS = 15;

    private final Evaluation evaluation;
    private final CfgWindow window;
    private final Header header;
    private final RankContext context;

    /** By object, on rank 0. */
    private final Chain[] timelines;

    // The values that last some time, other than 0. The set is filled no further than needed to know that they are no
    // names.
    private final DoubleSummaryStatistics range = new DoubleSummaryStatistics();
    private final Set<Double> distinct = new HashSet<>();

    private WindowIndexer(Evaluation evaluation, WindowTimelines all, CfgWindow window) {
        this.evaluation = evaluation;
        this.window = window;
        header = evaluation.trace.definitions().header();
        context = evaluation.trace.context();
        timelines = evaluation.collect(
                all, window, (object, timeline, out) -> StoredTimeline.write(timeline, header.endTime(), out));
    }

    /** Refuses what the timeline's rows cannot show. */
    public static Configuration check(Configuration configuration) {
        if (configuration.shown().level.isOfMachine()) {
            throw configuration
                    .shown()
                    .fault("is of CPUs or nodes, but the rows of view are the program's", "use paramedir for it");
        }
        return configuration;
    }

    /** Of one of the evaluation's configurations. Returns the result on rank 0. Unless it {@code showsWindow}, that has only the table. All ranks call this together. */
    public static Optional<Configured> evaluate(
            Evaluation evaluation,
            Configuration configuration,
            String id,
            boolean showsWindow,
            Consumer<FilledTable> tableReader) {
        Trace trace = evaluation.trace;
        boolean isRoot = trace.context().ranks().isRoot();
        Evaluation.Missing missing = evaluation.missingEvents(configuration);
        if (missing.areAllEvents()) {
            return Optional.of(new Configured(
                            id,
                            configuration.title(),
                            Optional.empty(),
                            Optional.empty(),
                            "the trace has no events of type " + StringUtils.join(missing.types(), ", ")))
                    .filter(unused -> isRoot);
        }
        try (WindowTimelines all = evaluation.timelines(configuration)) {
            Optional<ShownTable> table = configuration
                    .table()
                    .flatMap(wanted -> Tabulation.of(evaluation, all, wanted))
                    .map(filled -> {
                        try (filled) {
                            tableReader.accept(filled);
                            return ShownTable.of(
                                    filled,
                                    trace.definitions().header(),
                                    evaluation
                                            .labelsOf(configuration.shown(), false)
                                            .unit()
                                            .strip());
                        }
                    });
            Optional<WindowIndexer> indexer = showsWindow
                    ? Optional.of(new WindowIndexer(evaluation, all, configuration.shown()))
                    : Optional.empty();
            return isRoot
                    ? Optional.of(new Configured(
                            id,
                            configuration.title(),
                            indexer.map(window -> window.index(id, configuration)),
                            table,
                            ""))
                    : Optional.empty();
        }
    }

    private void forEachBar(int object, Consumer<Timeline> visitor) {
        for (Timeline bar = new StoredTimeline(List.of(timelines[object]), header.endTime()); ; bar.next()) {
            if (bar.end > bar.begin && bar.value != 0 && Double.isFinite(bar.value)) {
                visitor.accept(bar);
            }
            if (bar.end >= header.endTime()) {
                return;
            }
        }
    }

    private void survey(int object) {
        DoubleSummaryStatistics ownRange = new DoubleSummaryStatistics();
        DoubleOpenHashSet own = new DoubleOpenHashSet();
        forEachBar(object, bar -> {
            ownRange.accept(bar.value);
            if (own.size() <= Layer.MOST_WINDOW_NAMES) {
                own.add(bar.value);
            }
        });
        synchronized (this) {
            range.combine(ownRange);
            if (distinct.size() <= Layer.MOST_WINDOW_NAMES) {
                distinct.addAll(own);
            }
        }
    }

    private Colouring index(String id, Configuration configuration) {
        context.workers().forEach(timelines.length, (worker, object) -> survey(object));
        boolean areNames = distinct.isEmpty()
                || (window.hasCodeColours
                        && distinct.size() <= Layer.MOST_WINDOW_NAMES
                        && distinct.stream().allMatch(value -> value > 0 && value == Math.rint(value)));
        WindowScheme scheme = areNames
                ? new WindowScheme(0, 1, evaluation.labelsOf(window, false)::of, window.kind() == ValueKind.STATE)
                : schemeOfAmounts();
        long layer = areNames ? Layer.WINDOW_NAMES : Layer.WINDOW_AMOUNTS;
        ExtraIndexer indexer = new ExtraIndexer(evaluation.trace.definitions(), Path.of(configuration.file()), context);
        context.workers()
                .forEach(
                        header.threads(),
                        (worker, thread) -> forEachBar(
                                window.level.around(header, thread, ObjectLevel.THREAD),
                                bar -> indexer.addBar(
                                        worker,
                                        layer,
                                        thread,
                                        bar.begin,
                                        bar.end,
                                        Math.max(1, scheme.stored(bar.value)))));
        Arrays.stream(timelines).forEach(Chain::release);
        TraceIndex index = indexer.finish();
        return new Colouring(
                id,
                Colouring.shorten(StringUtils.defaultIfBlank(window.name, configuration.title())),
                List.of(index.layer(layer).orElseGet(index::states)),
                index,
                Optional.of(scheme));
    }

    /** Amounts cannot be negative, so those of a window with negative values count from as far again below its least. */
    private WindowScheme schemeOfAmounts() {
        double origin = 2 * Math.min(0, range.getMin());
        String unit = evaluation.labelsOf(window, false).unit();
        return new WindowScheme(
                origin,
                Math.pow(10, DIGITS - Math.ceil(Math.log10(range.getMax() - origin))),
                value -> ShownTable.wording(value) + unit,
                false);
    }
}
