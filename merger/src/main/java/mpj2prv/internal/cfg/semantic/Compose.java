package mpj2prv.internal.cfg.semantic;

import java.util.function.ToDoubleFunction;

/** The functions that change each value v of a timeline. p is the parameter. */
public enum Compose implements Keyword {
    AS_IS("As Is", "v", null, Parameters.NONE, (p, unit) -> in -> in.value),
    SIGN("Sign", "1 if v is not 0", ValueKind.PLAIN, Parameters.NONE, (p, unit) -> in -> in.value != 0 ? 1 : 0),
    NOT_SIGN("1-Sign", "1 if v is 0", ValueKind.PLAIN, Parameters.NONE, (p, unit) -> in -> in.value == 0 ? 1 : 0),
    ADD("Add", "v + p", ValueKind.PLAIN, Parameters.of(0), (p, unit) -> in -> in.value + p.first()),
    SUBTRACT("Subs", "v - p", ValueKind.PLAIN, Parameters.of(0), (p, unit) -> in -> in.value - p.first()),
    MULTIPLY("Prod", "v times p", ValueKind.PLAIN, Parameters.of(0), (p, unit) -> in -> in.value * p.first()),
    DIVIDE("Div", "v over p", ValueKind.PLAIN, Parameters.of(1), (p, unit) -> in -> in.value / p.first()),
    REMAINDER(
            "Mod",
            "The remainder of v over p",
            ValueKind.PLAIN,
            Parameters.of(1),
            (p, unit) -> in -> in.value % p.first()),
    IS_EQUAL(
            "Is Equal",
            "v, if it is listed",
            null,
            Parameters.of(1),
            (p, unit) -> in -> p.lists(in.value) ? in.value : 0),
    IS_EQUAL_SIGN(
            "Is Equal (Sign)",
            "1 if v is listed",
            ValueKind.PLAIN,
            Parameters.of(1),
            (p, unit) -> in -> p.lists(in.value) ? 1 : 0),
    SELECT_RANGE(
            "Select Range",
            "v, if it lies in a range. The first parameter lists the maxima, and the second the minima",
            null,
            Parameters.of(Double.MAX_VALUE, 0),
            (p, unit) -> in -> p.hasInRange(in.value, true) ? in.value : 0),
    SELECT_OPEN_RANGE(
            "Select Range [)",
            "The same without the maxima",
            null,
            Parameters.of(Double.MAX_VALUE, 0),
            (p, unit) -> in -> p.hasInRange(in.value, false) ? in.value : 0),
    IS_IN_RANGE(
            "Is In Range",
            "1 if v lies in such a range",
            ValueKind.PLAIN,
            Parameters.of(Double.MAX_VALUE, 0),
            (p, unit) -> in -> p.hasInRange(in.value, true) ? 1 : 0),
    IS_IN_OPEN_RANGE(
            "Is In Range [)",
            "The same without the maxima",
            ValueKind.PLAIN,
            Parameters.of(Double.MAX_VALUE, 0),
            (p, unit) -> in -> p.hasInRange(in.value, false) ? 1 : 0),
    BURST_TIME(
            "Burst Time",
            "The interval's length",
            ValueKind.TIME,
            Parameters.NONE,
            (p, unit) -> in -> unit.of((double) (in.end - in.begin))),
    END_TIME(
            "End Time",
            "The interval's end",
            ValueKind.TIME,
            Parameters.NONE,
            (p, unit) -> in -> unit.of((double) in.end)),
    STACKED(
            "Stacked Val",
            "The top of a stack, which any v but 0 is pushed on, and 0 pops",
            null,
            Parameters.NONE,
            (p, unit) -> stacked(ValueStack::top)),
    IN_STACKED(
            "In Stacked Val",
            "That top, if it is p",
            ValueKind.PLAIN,
            Parameters.of(1),
            (p, unit) -> stacked(stack -> stack.top() == p.first() ? stack.top() : 0)),
    NESTING(
            "Nesting level",
            "That stack's depth",
            ValueKind.PLAIN,
            Parameters.NONE,
            (p, unit) -> stacked(ValueStack::depth)),
    DELTA("Delta", "v less the v before", ValueKind.PLAIN, Parameters.NONE, (p, unit) -> {
        double[] before = {0};
        return in -> {
            double change = in.value - before[0];
            before[0] = in.value;
            return change;
        };
    }),
    ENUMERATE("Enumerate", "How many v so far were not 0", ValueKind.PLAIN, Parameters.NONE, (p, unit) -> {
        double[] count = {0};
        return in -> count[0] += in.value != 0 ? 1 : 0;
    }),
    JOIN_BURSTS("Join Bursts", "v, with equal neighbours joined", null, Parameters.NONE, (p, unit) -> in -> in.value);

    /** Makes the rule for one object, which may remember that object's earlier values. */
    private interface Maker {
        ToDoubleFunction<Timeline> of(Parameters parameters, WindowUnit unit);
    }

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes them.
    public final Parameters defaults;

    @SuppressWarnings("ImmutableEnumChecker") // It has no state.
    private final Maker maker;

    private final String word;
    private final String meaning;

    /** Null if the values keep their kind. */
    private final ValueKind kind;

    Compose(String word, String meaning, ValueKind kind, Parameters defaults, Maker maker) {
        this.word = word;
        this.meaning = meaning;
        this.kind = kind;
        this.defaults = defaults;
        this.maker = maker;
    }

    private static ToDoubleFunction<Timeline> stacked(ToDoubleFunction<ValueStack> reading) {
        ValueStack stack = new ValueStack();
        return in -> reading.applyAsDouble(stack.apply(in.value));
    }

    public ValueKind kindOf(ValueKind ofInput) {
        return kind == null ? ofInput : kind;
    }

    public Timeline open(Timeline input, Parameters parameters, WindowUnit unit, long traceEnd) {
        return this == AS_IS
                ? input
                : this == JOIN_BURSTS ? new Joined(input, traceEnd) : new Changed(input, maker.of(parameters, unit));
    }

    private static final class Changed extends Timeline {
        private final Timeline input;
        private final ToDoubleFunction<Timeline> rule;

        Changed(Timeline input, ToDoubleFunction<Timeline> rule) {
            this.input = input;
            this.rule = rule;
            take(input, rule.applyAsDouble(input));
        }

        @Override
        public void next() {
            input.next();
            take(input, rule.applyAsDouble(input));
        }
    }

    private static final class Joined extends Timeline {
        private final Timeline input;
        private final long traceEnd;

        Joined(Timeline input, long traceEnd) {
            this.input = input;
            this.traceEnd = traceEnd;
            next();
        }

        @Override
        public void next() {
            take(input, input.value);
            while (end < traceEnd) {
                input.next();
                if (input.value != value) {
                    return;
                }
                end = input.end;
            }
        }
    }

    @Override
    public String word() {
        return word;
    }

    @Override
    public String meaning() {
        return meaning;
    }
}
