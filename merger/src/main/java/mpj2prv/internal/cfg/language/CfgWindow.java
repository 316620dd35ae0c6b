package mpj2prv.internal.cfg.language;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import mpj2prv.internal.cfg.semantic.Combination;
import mpj2prv.internal.cfg.semantic.Compose;
import mpj2prv.internal.cfg.semantic.Condition;
import mpj2prv.internal.cfg.semantic.EventFilter;
import mpj2prv.internal.cfg.semantic.MessageFilter;
import mpj2prv.internal.cfg.semantic.ObjectLevel;
import mpj2prv.internal.cfg.semantic.Operation;
import mpj2prv.internal.cfg.semantic.Parameters;
import mpj2prv.internal.cfg.semantic.ThreadFunction;
import mpj2prv.internal.cfg.semantic.ValueKind;
import mpj2prv.internal.cfg.semantic.WindowUnit;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.trace.Labels;

/** One window of a configuration: a timeline for each object of its level. It does not change once its file is read. */
public final class CfgWindow {
    /** A function with its parameters. */
    public record Chosen<K>(K function, Parameters parameters) {}

    public String name = "";
    public ObjectLevel level = ObjectLevel.THREAD;
    public WindowUnit unit = WindowUnit.MICROSECONDS;

    /** Whether its values are names, and not amounts. */
    public boolean hasCodeColours = true;

    public final RowSelection selection = new RowSelection();

    // Of a derived window, which has two parents.
    public List<CfgWindow> parents = List.of();
    public final double[] factors = {1, 1};
    public final int[] shifts = {0, 0};

    final Setting first;
    final Slots slots = new Slots();
    final FilterLists lists = new FilterLists();

    /** The latest line of each key that is read only when the window is used. */
    final Map<String, Setting> settings = new HashMap<>();

    // As a share of the trace, or else in its units.
    double begin;
    double end = 1;
    boolean isBeginRelative = true;
    boolean isEndRelative = true;

    CfgWindow(Setting first) {
        this.first = first;
    }

    public boolean isDerived() {
        return !parents.isEmpty();
    }

    /** The level of its first function: for a derived window that of the finer parent. */
    public ObjectLevel base() {
        return !isDerived()
                ? ObjectLevel.THREAD
                : parents.get(0).level.encloses(parents.get(1).level) ? parents.get(1).level : parents.get(0).level;
    }

    /** From the base up to its own. */
    public List<ObjectLevel> levels() {
        List<ObjectLevel> levels = new ArrayList<>(List.of(level));
        while (levels.get(0) != base() && levels.get(0) != ObjectLevel.THREAD) {
            levels.add(0, levels.get(0).below());
        }
        return levels;
    }

    public Chosen<ThreadFunction> threadFunction() {
        ThreadFunction function = slots.function("thread", ThreadFunction.values(), ThreadFunction.STATE_AS_IS);
        return new Chosen<>(function, slots.parameters("thread", function.defaults));
    }

    public Operation operation() {
        return Optional.ofNullable(settings.get("window_operation"))
                .orElseThrow(() -> first.fault("this derived window has no window_operation", "add one"))
                .keyword(Operation.values());
    }

    public Chosen<Combination> combination(ObjectLevel at) {
        boolean isOfCpu = at == ObjectLevel.CPU;
        Combination function = slots.function(
                at.word(),
                Arrays.stream(Combination.values())
                        .filter(some -> (some == Combination.ACTIVE_THREAD) == isOfCpu)
                        .toArray(Combination[]::new),
                isOfCpu ? Combination.ACTIVE_THREAD : Combination.ADDING);
        return new Chosen<>(function, slots.parameters(at.word(), function.defaults()));
    }

    /** Those that follow a level's function, in their order. After the window's own level come those on top. */
    public List<Chosen<Compose>> composes(ObjectLevel at) {
        Stream<String> onTop = at == level
                ? Stream.concat(Stream.of("topcompose2", "topcompose1"), slots.extras.stream())
                : Stream.empty();
        return Stream.concat(Stream.of("compose_" + at.word()), onTop)
                .map(slot -> {
                    Compose function = slots.function(slot, Compose.values(), Compose.AS_IS);
                    Parameters given = slots.parameters(slot, function.defaults);
                    if ((function == Compose.DIVIDE || function == Compose.REMAINDER) && given.lists()[0][0] == 0) {
                        throw slots.fault(slot, function.word() + " divides by 0", "give it another parameter");
                    }
                    return new Chosen<>(function, given);
                })
                .filter(chosen -> chosen.function != Compose.AS_IS)
                .toList();
    }

    public ValueKind kind() {
        ValueKind kind = isDerived() ? parents.get(0).kind() : threadFunction().function.kind;
        for (ObjectLevel at : levels()) {
            kind = at == base() ? kind : combination(at).function.kindOf(kind);
            for (Chosen<Compose> compose : composes(at)) {
                kind = compose.function.kindOf(kind);
            }
        }
        return kind;
    }

    private boolean isSet(String key, boolean otherwise) {
        return settings.containsKey(key) ? settings.get(key).truth() : otherwise;
    }

    private Condition test(String field, List<Double> listed) {
        Condition.Comparison comparison =
                slots.function(field, Condition.Comparison.values(), Condition.Comparison.ALL);
        return new Condition(comparison, listed);
    }

    private Condition test(String field) {
        return test(field, lists.of(field));
    }

    /** For a derived window, that of its first parent. */
    public EventFilter events(Labels labels) {
        return isDerived()
                ? parents.get(0).events(labels)
                : new EventFilter(
                        test("evt_type", lists.types(labels)),
                        test("evt_value", lists.values(labels)),
                        isSet("window_comm_typeval", true));
    }

    public MessageFilter messages() {
        return new MessageFilter(
                isSet("window_logical_filtered", true),
                isSet("window_physical_filtered", false),
                isSet("window_intracomms_enabled", true),
                isSet("window_intercomms_enabled", true),
                level,
                test("from_obj"),
                test("to_obj"),
                isSet("window_comm_fromto", true),
                test("tag_msg"),
                test("size_msg"),
                isSet("window_comm_tagsize", true),
                test("bw_msg"));
    }

    /** In nanoseconds, and with fractions. A begin at or after the trace's end counts as 0. */
    public double begin(long traceEnd, long nanosecondsPerTick) {
        double time = begin * (double) (isBeginRelative ? traceEnd : nanosecondsPerTick);
        return time >= (double) traceEnd ? 0 : time;
    }

    public double end(long traceEnd, long nanosecondsPerTick) {
        return Math.min((double) traceEnd, end * (double) (isEndRelative ? traceEnd : nanosecondsPerTick));
    }

    public Failure fault(String cause, String remedy) {
        return Failure.atLine(
                first.file(), first.line(), "the window \"" + Terminal.printable(name) + "\" " + cause, remedy);
    }
}
