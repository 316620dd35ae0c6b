package mpj2prv.configurations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.configurations.PlainTrace.Interval;
import mpj2prv.internal.cfg.semantic.Combination;
import mpj2prv.internal.cfg.semantic.Compose;
import mpj2prv.internal.cfg.semantic.Operation;
import mpj2prv.internal.cfg.semantic.Statistic;
import mpj2prv.internal.cfg.semantic.ThreadFunction;
import mpj2prv.support.Product;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every function against a plain model, on seeded random traces. Each switch has no default, so a new function needs its model. */
class FunctionsTest {
    private static final ThreadFunction EVENT = ThreadFunction.LAST_VALUE;
    private static final ThreadFunction STATE = ThreadFunction.STATE_AS_IS;
    private static final String EVENTS = Cfg.window(EVENT.word(), "");
    private static final String STATES = Cfg.window(STATE.word(), "");

    @TempDir
    Path folder;

    private PlainTrace trace;

    /** Returns the text of each configuration's output, which must be the same on 1 and 3 ranks. */
    private <K> Map<K, String> evaluate(int seed, List<K> all, Function<K, String> body) throws IOException {
        trace = new PlainTrace(seed);
        Path file = trace.write(folder.resolve("t.prv"));
        List<Path> words = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            words.addAll(
                    List.of(Cfg.write(folder.resolve(i + ".cfg"), body.apply(all.get(i))), folder.resolve(i + ".csv")));
        }
        Map<K, String> texts = new LinkedHashMap<>();
        for (int ranks : new int[] {1, 3}) {
            Product.run("paramedir", file, words, "-np", ranks).assertDone();
            for (int i = 0; i < all.size(); i++) {
                String text = Files.readString(folder.resolve(i + ".csv"));
                assertThat(texts.computeIfAbsent(all.get(i), unused -> text)).isEqualTo(text);
            }
        }
        return texts;
    }

    private static void assertTimeline(
            Object what, String text, int objects, ToDoubleBiFunction<Integer, Integer> model) {
        int object = -1;
        int reached = PlainTrace.END;
        String name = null;
        for (String line : text.split("\n")) {
            String[] fields = line.split("\t");
            if (!fields[0].equals(name)) {
                assertThat(reached).isEqualTo(PlainTrace.END);
                name = fields[0];
                object++;
                reached = 0;
            }
            assertThat(Double.parseDouble(fields[1])).isEqualTo(reached);
            int end = reached + (int) Double.parseDouble(fields[2]);
            for (int time = reached; time < end; time = time == end - 1 ? end : Math.min(end - 1, time + 40)) {
                assertThat(Double.parseDouble(fields[3]))
                        .as("%s at %d: %s", what, time, line)
                        .isCloseTo(model.applyAsDouble(object, time), within(0.0051));
            }
            reached = end;
        }
        assertThat(List.of(object + 1, reached)).containsExactly(objects, PlainTrace.END);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void threadFunctions(int seed) throws IOException {
        evaluate(
                        seed,
                        List.of(ThreadFunction.values()),
                        function -> Cfg.window(function.word(), PlainTrace.parametersOf(function)))
                .forEach((function, text) -> assertTimeline(
                        function, text, PlainTrace.THREADS, (thread, time) -> trace.value(function, thread, time)));
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 5})
    void composes(int seed) throws IOException {
        Map<Compose, String> texts = evaluate(
                seed,
                List.of(Compose.values()),
                compose -> EVENTS
                        + Cfg.compose(
                                compose.word(),
                                compose.defaults.lists().length == 2
                                        ? "1 4, 1 2"
                                        : compose.defaults.lists().length == 1 ? "1 3" : ""));
        List<List<Interval>> inputs = IntStream.range(0, PlainTrace.THREADS)
                .mapToObj(thread -> trace.intervals(EVENT, thread))
                .toList();
        texts.forEach((compose, text) -> assertTimeline(
                compose,
                text,
                PlainTrace.THREADS,
                (thread, time) -> composed(
                        compose,
                        inputs.get(thread).stream()
                                .filter(it -> it.begin() <= time)
                                .toList())));
        assertThat(texts.get(Compose.JOIN_BURSTS).lines().count())
                .isEqualTo(inputs.stream()
                        .mapToLong(all -> IntStream.range(0, all.size())
                                .filter(i -> i == 0
                                        || all.get(i).value() != all.get(i - 1).value())
                                .count())
                        .sum());
    }

    private static double composed(Compose compose, List<Interval> sofar) {
        Interval now = sofar.get(sofar.size() - 1);
        double v = now.value();
        Deque<Double> stack = new ArrayDeque<>();
        for (Interval each : sofar) {
            if (each.value() == 0) {
                stack.poll();
            } else {
                stack.push(each.value());
            }
        }
        double top = stack.isEmpty() ? 0 : stack.peek();
        return switch (compose) {
            case AS_IS, JOIN_BURSTS -> v;
            case SIGN -> Math.signum(v);
            case NOT_SIGN -> 1 - Math.signum(v);
            case ADD -> v + 3;
            case SUBTRACT -> v - 3;
            case MULTIPLY -> v * 3;
            case DIVIDE -> v / 3;
            case REMAINDER -> v % 3;
            case IS_EQUAL -> v == 3 ? 3 : 0;
            case IS_EQUAL_SIGN -> v == 3 ? 1 : 0;
            case SELECT_RANGE -> v >= 2 ? v : 0;
            case SELECT_OPEN_RANGE -> v == 2 || v == 3 ? v : 0;
            case IS_IN_RANGE -> v >= 2 ? 1 : 0;
            case IS_IN_OPEN_RANGE -> v == 2 || v == 3 ? 1 : 0;
            case BURST_TIME -> now.end() - now.begin();
            case END_TIME -> now.end();
            case STACKED -> top;
            case IN_STACKED -> top == 3 ? 3 : 0;
            case NESTING -> stack.size();
            case DELTA -> v - (sofar.size() > 1 ? sofar.get(sofar.size() - 2).value() : 0);
            case ENUMERATE -> sofar.stream().filter(each -> each.value() != 0).count();
        };
    }

    @ParameterizedTest
    @CsvSource({"6, task, 3", "7, appl, 1", "8, node, 2", "9, cpu, 6", "10, workload, 1", "11, system, 1"})
    void levels(int seed, String level, int objects) throws IOException {
        // Above the tasks and the nodes, the children are sums themselves.
        int threadsPerChild = Map.of("appl", 2, "workload", 6, "system", 4).getOrDefault(level, 1);
        int threadsPerObject = level.equals("node") ? 4 : PlainTrace.THREADS / objects;
        List<Combination> all = Arrays.stream(Combination.values())
                .filter(some -> (some == Combination.ACTIVE_THREAD) == level.equals("cpu"))
                .toList();
        evaluate(
                        seed,
                        all,
                        some -> EVENTS.replace("{ 2, {", "{ 3, { {" + level + ", " + some.word() + "},")
                                + "window_level " + level + "\n"
                                + Cfg.module(level, some.word(), some == Combination.CHILD ? "1 2" : ""))
                .forEach((some, text) -> assertTimeline(some, text, objects, (object, time) -> {
                    int first = object * threadsPerObject;
                    int end = Math.min(PlainTrace.THREADS, first + threadsPerObject);
                    double[] children = new double[(end - first - 1) / threadsPerChild + 1];
                    IntStream.range(first, end)
                            .forEach(thread ->
                                    children[(thread - first) / threadsPerChild] += trace.value(EVENT, thread, time));
                    int changed = trace.events.stream()
                            .filter(it ->
                                    it.type() != 30 && it.time() <= time && it.thread() >= first && it.thread() < end)
                            .max(Comparator.comparingInt(PlainTrace.Event::time))
                            .map(it -> (it.thread() - first) / threadsPerChild)
                            .orElse(0);
                    DoubleStream values = Arrays.stream(children);
                    return switch (some) {
                        case ADDING, ACTIVE_THREAD -> values.sum();
                        case AVERAGE -> values.average().orElseThrow();
                        case MAXIMUM -> values.max().orElseThrow();
                        case MINIMUM -> values.reduce(0, (least, next) -> least == 0 ? next : Math.min(least, next));
                        case CHILD -> children.length > 1 ? children[1] : 0;
                        case CHANGED -> children[changed];
                    };
                }));
    }

    private static Interval at(List<Interval> all, int time) {
        return all.stream().filter(it -> time < it.end()).findFirst().orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(ints = {12, 13})
    void derivedWindows(int seed) throws IOException {
        Map<Operation, String> texts = evaluate(
                seed,
                List.of(Operation.values()),
                operation -> EVENTS + STATES + Cfg.derived(operation.word(), "1 2") + "window_factors 1.5 1\n");
        List<List<Interval>> firsts = IntStream.range(0, PlainTrace.THREADS)
                .mapToObj(thread -> trace.intervals(EVENT, thread))
                .toList();
        List<List<Interval>> seconds = IntStream.range(0, PlainTrace.THREADS)
                .mapToObj(thread -> trace.intervals(STATE, thread))
                .toList();
        texts.forEach((operation, text) -> assertTimeline(operation, text, PlainTrace.THREADS, (thread, time) -> {
            Interval first = at(firsts.get(thread), time);
            Interval second = at(seconds.get(thread), time);
            double a = 1.5 * first.value();
            double b = second.value();
            DoubleStream during = firsts.get(thread).stream()
                    .filter(it -> it.end() > second.begin() && it.begin() < second.end())
                    .mapToDouble(it -> 1.5 * it.value());
            return switch (operation) {
                case PRODUCT -> a * b;
                case ADD -> a + b;
                case SUBTRACT -> a - b;
                case DIVIDE -> b == 0 ? 0 : a / b;
                case MAXIMUM -> Math.max(a, b);
                case DIFFERENT -> a == b ? 0 : 1;
                case CLEAR_BY ->
                    second.begin() > first.begin()
                                    && b
                                            < at(seconds.get(thread), second.begin() - 1)
                                                    .value()
                            ? 0
                            : a;
                case CONTROLLED_MAXIMUM -> during.max().orElseThrow();
                case CONTROLLED_ADD -> during.sum();
            };
        }));
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 17})
    void aShiftGivesEachIntervalTheValueOfALaterOrEarlierOne(int seed) throws IOException {
        evaluate(
                        seed,
                        List.of(-1000, -2, -1, 1, 3, 1000),
                        shift -> EVENTS + STATES + Cfg.derived("add", "1 2") + "window_shifts " + shift + " 0\n")
                .forEach((shift, text) -> assertTimeline(shift, text, PlainTrace.THREADS, (thread, time) -> {
                    List<Interval> events = trace.intervals(EVENT, thread);
                    int shown = events.indexOf(at(events, time)) + shift;
                    return (shown >= 0 && shown < events.size()
                                    ? events.get(shown).value()
                                    : 0)
                            + trace.value(STATE, thread, time);
                }));
    }

    @ParameterizedTest
    @ValueSource(ints = {14, 15})
    void statistics(int seed) throws IOException {
        evaluate(seed, List.of(Statistic.values()), statistic -> EVENTS + STATES + Cfg.table(statistic.word(), 2))
                .forEach((statistic, text) -> {
                    String[] lines = text.split("\n");
                    for (int thread = 0; thread < PlainTrace.THREADS; thread++) {
                        String[] cells = lines[1 + thread].split("\t");
                        assertThat(cells).hasSize(1 + (statistic.isOfMessages() ? PlainTrace.THREADS : 8));
                        for (int column = 0; column + 1 < cells.length; column++) {
                            assertThat(Double.parseDouble(cells[1 + column]))
                                    .as("%s of %d, %d", statistic, thread, column)
                                    .isCloseTo(cell(statistic, thread, column), within(0.0051));
                        }
                    }
                });
    }

    private double cell(Statistic statistic, int thread, int column) {
        List<Interval> control = trace.intervals(EVENT, thread);
        List<Interval> data = trace.intervals(STATE, thread);
        List<Interval> pieces = control.stream()
                .filter(it -> it.value() == column)
                .flatMap(it -> data.stream()
                        .map(other -> new Interval(
                                Math.max(it.begin(), other.begin()), Math.min(it.end(), other.end()), other.value())))
                .filter(it -> it.begin() < it.end())
                .toList();
        double time = pieces.stream().mapToInt(it -> it.end() - it.begin()).sum();
        double integral = pieces.stream()
                .mapToDouble(it -> it.value() * (it.end() - it.begin()))
                .sum();
        DoubleStream values = pieces.stream().mapToDouble(Interval::value);
        Stream<PlainTrace.Message> sent =
                trace.messages.stream().filter(it -> it.sender() == thread && it.receiver() == column);
        return switch (statistic) {
            case TIME -> time;
            case SHARE_OF_TIME, SHARE_OF_WINDOW -> 100 * time / PlainTrace.END;
            case SHARE_NOT_ZERO ->
                column == 0
                        ? 0
                        : 100
                                * time
                                / control.stream()
                                        .filter(it -> it.value() != 0)
                                        .mapToInt(it -> it.end() - it.begin())
                                        .sum();
            case BURSTS -> pieces.size();
            case SHARE_OF_BURSTS -> 100.0 * pieces.size() / (control.size() + data.size() - 1);
            case BURSTS_NOT_ZERO -> values.filter(value -> value != 0).count();
            case AVERAGE_BURST_TIME -> time / Math.max(1, pieces.size());
            case AVERAGE_VALUE -> integral / Math.max(1, time);
            case AVERAGE_PER_BURST -> values.average().orElse(0);
            case SUM -> values.sum();
            case INTEGRAL -> integral;
            case MAXIMUM -> values.max().orElse(0);
            case SENDS -> sent.count();
            case BYTES_SENT -> sent.mapToInt(PlainTrace.Message::size).sum();
            case RECEIVES ->
                trace.messages.stream()
                        .filter(it -> it.receiver() == thread && it.sender() == column)
                        .count();
        };
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 17})
    void filters(int seed) throws IOException {
        Map<String, IntPredicate> tests = Map.of(
                "All",
                size -> true,
                "None",
                size -> false,
                "=",
                size -> size == 2000 || size == 4000,
                "!=",
                size -> size != 2000 && size != 4000,
                ">",
                size -> size > 4000,
                "<",
                size -> size < 2000,
                "[x,y]",
                size -> size >= 2000 && size <= 4000);
        evaluate(
                        seed,
                        List.copyOf(tests.keySet()),
                        test -> Cfg.window("Send Bytes in Transit", "")
                                        .replace("{ 2, {", "{ 3, { {size_msg, " + test + "},")
                                + "window_filter_module size_msg 2 2000 4000\nwindow_intercomms_enabled false\n")
                .forEach((test, text) -> assertTimeline(
                        test,
                        text,
                        PlainTrace.THREADS,
                        (thread, time) -> trace.messages.stream()
                                .filter(it -> it.sender() == thread
                                        && it.receiver() / 4 == thread / 4
                                        && it.sent() <= time
                                        && time < it.completion())
                                .mapToInt(PlainTrace.Message::size)
                                .filter(tests.get(test))
                                .sum()));
    }
}
