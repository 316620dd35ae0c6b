package mpj2prv.internal.cfg.evaluate;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpj2prv.internal.cfg.language.CfgWindow;
import mpj2prv.internal.cfg.language.Configuration;
import mpj2prv.internal.cfg.semantic.Combination;
import mpj2prv.internal.cfg.semantic.Compose;
import mpj2prv.internal.cfg.semantic.EventFilter;
import mpj2prv.internal.cfg.semantic.MessageFilter;
import mpj2prv.internal.cfg.semantic.MessageRecords;
import mpj2prv.internal.cfg.semantic.ObjectLevel;
import mpj2prv.internal.cfg.semantic.Operand;
import mpj2prv.internal.cfg.semantic.ThreadFunction;
import mpj2prv.internal.cfg.semantic.ThreadInput;
import mpj2prv.internal.cfg.semantic.ThreadRecords;
import mpj2prv.internal.cfg.semantic.Timeline;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.segments.Trace;

/**
 * Opens the timelines of one configuration's windows. Those of threads and tasks are made from the records of the rank that has
 * them. Those of applications and CPUs need other ranks' too, so they are made beforehand and stored, and the levels above build on them.
 */
public final class WindowTimelines implements AutoCloseable {
    /** What opening an object would otherwise look up each time. */
    private record Plan(
            EventFilter events,
            MessageFilter messages,
            Optional<CfgWindow.Chosen<ThreadFunction>> function,
            Map<ObjectLevel, List<CfgWindow.Chosen<Compose>>> composes) {}

    private final ThreadRecords records;
    private final Header header;
    private final Map<CfgWindow, Plan> plans = new HashMap<>();

    /** By object, the parts of its timeline. */
    private final Map<CfgWindow, List<List<Chain>>> stored = new HashMap<>();

    /** All ranks call this together. */
    WindowTimelines(Trace trace, long storedBytes, ThreadRecords records, Configuration configuration) {
        this.records = records;
        header = trace.definitions().header();
        boolean isNeededEverywhere = configuration.used().stream()
                        .anyMatch(window -> window.base().isLocal()
                                && window.parents.stream().anyMatch(parent -> !parent.level.isLocal()))
                || configuration
                        .table()
                        .filter(table -> table.windows().stream()
                                        .map(window -> window.level.isLocal())
                                        .distinct()
                                        .count()
                                > 1)
                        .isPresent();
        for (CfgWindow window : configuration.used()) {
            plans.put(
                    window,
                    new Plan(
                            window.events(trace.definitions().labels()),
                            window.messages(),
                            window.isDerived() ? Optional.empty() : Optional.of(window.threadFunction()),
                            window.levels().stream().collect(Collectors.toMap(level -> level, window::composes))));
            if (window.base().isLocal() && !window.level.isLocal()) {
                List<List<Chain>> parts = window.level.isOfMachine()
                        ? Cpus.of(trace, thread -> open(window, ObjectLevel.THREAD, thread))
                        : Applications.combine(
                                trace,
                                storedBytes,
                                task -> open(window, ObjectLevel.TASK, task),
                                window.combination(ObjectLevel.APPL));
                stored.put(window, parts);
                if (isNeededEverywhere) {
                    ChainExchange.broadcast(
                            trace.context().ranks(),
                            parts.stream().flatMap(List::stream).toArray(Chain[]::new));
                }
            }
        }
    }

    /** The timeline of the window's object that is, or encloses, an object of that level. */
    public Timeline around(CfgWindow window, ObjectLevel level, int object) {
        return open(window, window.level, window.level.around(header, object, level));
    }

    private Timeline open(CfgWindow window, ObjectLevel level, int object) {
        Timeline timeline = level == window.base()
                ? openBase(window, object)
                : level.below().isLocal() && !level.isLocal()
                        ? new StoredTimeline(stored.get(window).get(object), header.endTime())
                        : combine(window, level, object);
        for (CfgWindow.Chosen<Compose> compose : plans.get(window).composes.get(level)) {
            timeline = compose.function().open(timeline, compose.parameters(), window.unit, header.endTime());
        }
        return timeline;
    }

    private Timeline openBase(CfgWindow window, int object) {
        Plan plan = plans.get(window);
        IntFunction<Timeline> operand = i -> Operand.of(
                () -> around(window.parents.get(i), window.base(), object),
                window.factors[i],
                window.shifts[i],
                header.endTime());
        return plan.function
                .map(chosen -> chosen.function()
                        .open(new ThreadInput(
                                records, object, plan.events, plan.messages, chosen.parameters(), window.unit)))
                .orElseGet(() -> window.operation().open(operand.apply(0), operand.apply(1), header.endTime()));
    }

    private Timeline combine(CfgWindow window, ObjectLevel level, int object) {
        CfgWindow.Chosen<Combination> chosen = window.combination(level);
        Timeline[] children = IntStream.range(
                        level.firstWithin(header, object, level.below()),
                        level.firstWithin(header, object + 1, level.below()))
                .mapToObj(child -> open(window, level.below(), child))
                .toArray(Timeline[]::new);
        return children.length == 0
                ? Timeline.ofZero(header.endTime())
                : chosen.function().open(children, chosen.parameters());
    }

    MessageRecords messagesOf(int thread) {
        return records.messages(thread);
    }

    @Override
    public void close() {
        stored.values().forEach(objects -> objects.forEach(parts -> parts.forEach(Chain::release)));
    }
}
