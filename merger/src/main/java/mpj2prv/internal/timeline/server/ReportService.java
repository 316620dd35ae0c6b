package mpj2prv.internal.timeline.server;

import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.replay.ReplayListener;
import mpj2prv.internal.analysis.report.Question;
import mpj2prv.internal.analysis.report.RangeReports;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.cfg.evaluate.Evaluation;
import mpj2prv.internal.cfg.language.Configuration;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.timeline.draw.Choices;
import mpj2prv.internal.timeline.draw.Configured;
import mpj2prv.internal.timeline.draw.WindowIndexer;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.page.Explanation;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.segments.Trace;

/** Has the ranks make the reports and evaluate the configurations that a served page asks for, one after another. Each rank has such a service, and requests come to that of rank 0. */
public final class ReportService {
    private static final int PATIENCE_SECONDS = 10;

    private record Request<T>(
            Scope scope, ReplayListener listener, Function<Report, T> finish, CompletableFuture<T> result)
            implements Work {
        void complete(Report report) {
            result.complete(finish.apply(report));
        }
    }

    /** For the configuration at that place in the menu. */
    private record Evaluating(int place, CompletableFuture<Configured> result) implements Work {}

    private sealed interface Work {
        CompletableFuture<?> result();
    }

    private final Supplier<Trace> traces;
    private final Question question;
    private final RankContext context;
    private final BlockingQueue<Work> waiting = new LinkedBlockingQueue<>();

    /** Completes only with the failure after which the ranks can make no more reports. */
    private final CompletableFuture<Void> breakdown = new CompletableFuture<>();

    private final Map<List<Object>, CompletableFuture<Report>> selections = new ConcurrentHashMap<>();
    private final Choices choices;
    private final LongSupplier nanosecondsPerTick;
    private final Map<Integer, CompletableFuture<Configured>> configured = new ConcurrentHashMap<>();
    private RangeReports reports;
    private Object explained;
    private CompletableFuture<Explanation> explanation = new CompletableFuture<>();

    /** All ranks call {@code traces} together, before each report. {@code question} gives all but the scope. */
    public ReportService(
            Supplier<Trace> traces,
            LongSupplier nanosecondsPerTick,
            Question question,
            Choices choices,
            RankContext context) {
        this.choices = choices;
        this.nanosecondsPerTick = nanosecondsPerTick;
        this.traces = traces;
        this.question = question;
        this.context = context;
    }

    /** Of all the time of these tasks. It is made again only when the trace has changed. */
    synchronized CompletableFuture<Explanation> explanation(TraceIndex index, boolean[] tasks) {
        if (!index.edition().equals(explained)) {
            List<TraceIndex> outdatedWindows = new ArrayList<>();
            if (explained != null) {
                choices.evaluated
                        .values()
                        .forEach(old -> old.colouring().ifPresent(window -> outdatedWindows.add(window.index())));
                configured.clear();
                choices.evaluated.clear();
            }
            explained = index.edition();
            CompletableFuture<Explanation> outdated = explanation;
            Explanation.Listener listener =
                    new Explanation.Listener(index.definitions(), Path.of(question.name()), context);
            explanation =
                    ask(new Scope(index.definitions().header(), 0, CutOptions.NO_END, tasks), listener, report -> {
                        ifReady(outdated).ifPresent(old -> old.causes.index().close());
                        outdatedWindows.forEach(TraceIndex::close);
                        return listener.finish(report);
                    });
        }
        return explanation;
    }

    /** Empty while it is not ready. The page then asks again. */
    Optional<Report> selection(Object edition, Scope scope) {
        List<Object> key = List.of(edition, scope.from, scope.to, IntList.of(scope.tasks()));
        try {
            return await(
                    selections.computeIfAbsent(key, unused -> ask(scope, ReplayListener.NONE, Function.identity())));
        } finally {
            // So one that failed is tried anew, and one whose page was closed does not stay.
            selections.values().removeIf(CompletableFuture::isDone);
        }
    }

    /** Of a place in the menu. Empty while it is not ready. */
    Optional<Configured> configuration(int place) {
        return Optional.ofNullable(choices.evaluated.get(Configured.idOf(place)))
                .or(() -> await(configured.computeIfAbsent(place, unused -> {
                    Evaluating work = new Evaluating(place, new CompletableFuture<>());
                    waiting.add(work);
                    return work.result;
                })));
    }

    private <T> CompletableFuture<T> ask(Scope scope, ReplayListener listener, Function<Report, T> finish) {
        Request<T> request = new Request<>(scope, listener, finish, new CompletableFuture<>());
        waiting.add(request);
        return request.result;
    }

    /** All ranks call this together. It ends only by a failure that leaves them out of step. */
    public void work() {
        while (true) {
            Work work = context.ranks().isRoot() ? take() : null;
            try {
                int place = context.ranks().share(() -> work instanceof Evaluating evaluating ? evaluating.place : -1);
                if (place < 0) {
                    answer((Request<?>) work);
                } else {
                    evaluate(place, (Evaluating) work);
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                if (context.ranks().size() > 1) {
                    throw Failure.of(e);
                }
                work.result().completeExceptionally(Failure.of(e));
            } finally {
                context.progress().clear();
            }
        }
    }

    /** Only rank 0 has the {@code work}. */
    private void evaluate(int place, Evaluating work) {
        Configuration configuration = choices.configurations.get(place);
        try (Evaluation evaluation =
                new Evaluation(traces.get(), nanosecondsPerTick.getAsLong(), List.of(configuration), false)) {
            WindowIndexer.evaluate(evaluation, configuration, Configured.idOf(place), true, table -> {})
                    .ifPresent(done -> {
                        choices.evaluated.put(done.id(), done);
                        work.result.complete(done);
                    });
        }
    }

    private Work take() {
        try {
            return waiting.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("the making of reports was interrupted");
        }
    }

    private void answer(Request<?> request) {
        Span span = context.ranks().share(() -> new Span(request.scope.from, request.scope.to));
        int[] chosen = context.ranks().share(() -> request.scope.tasks());
        Trace trace = traces.get();
        Header header = trace.definitions().header();
        boolean[] tasks = new boolean[header.tasks()];
        for (int task : chosen) {
            tasks[task] = true;
        }
        ReplayListener listener = request == null ? ReplayListener.NONE : request.listener;
        if (reports == null || !reports.trace.equals(trace)) {
            Optional.ofNullable(reports).ifPresent(RangeReports::release);
            reports = new RangeReports(trace);
        }
        reports.report(question.of(new Scope(header, span.from(), span.to(), tasks)), listener)
                .ifPresent(report -> request.complete(report));
    }

    /** From now on, whoever waits for a report is told of this failure. */
    public void breakDown(Failure failure) {
        breakdown.completeExceptionally(failure);
    }

    static <T> Optional<T> ifReady(CompletableFuture<T> result) {
        return result.isDone() && !result.isCompletedExceptionally() ? Optional.of(result.join()) : Optional.empty();
    }

    /** Empty if it is not ready soon, since browsers and tunnels give up on a request that takes minutes. */
    <T> Optional<T> await(CompletableFuture<T> result) {
        try {
            CompletableFuture.anyOf(result, breakdown).get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            return Optional.of(result.join());
        } catch (ExecutionException e) {
            throw Failure.of(e.getCause());
        } catch (TimeoutException | InterruptedException e) {
            return Optional.empty();
        }
    }
}
