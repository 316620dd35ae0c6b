package mpj2prv.internal.merge.translate;

import java.util.function.Predicate;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.State;

/** One line of a model's table: what becomes of one record type. Its model fills it in; then it does not change. */
public final class EventEntry {
    final int input;
    final Rule rule;
    final Rule.Action action;
    final Reach reach;
    int index;
    int lastInput;
    int releases = Releases.ALL;
    int companion;
    boolean carriesCounters = true;
    boolean ofFreeThreads;
    CallKind kind = CallKind.PLAIN;
    Predicate<RecordCursor> fits;
    private State state;
    private EventType output;
    private int type;
    private int code;
    private String label = "";
    private Codes codes;

    EventEntry(int input, Rule rule) {
        this.input = input;
        this.rule = rule;
        action = rule.action();
        reach = rule.reach();
        lastInput = input;
    }

    public EventEntry in(State inside) {
        state = inside;
        return this;
    }

    public EventEntry as(EventType newOutput) {
        output = newOutput;
        type = newOutput.number();
        return this;
    }

    /** The value that stands for this call. Only calls that occur in a run get their label into its .pcf. */
    public EventEntry code(int value, String name) {
        code = value;
        label = name;
        return this;
    }

    public EventEntry by(Codes table) {
        codes = table;
        return as(table.type());
    }

    public EventEntry through(int last) {
        lastInput = last;
        return this;
    }

    /** Limits the entry to some {@link Releases}, where the record type has meant different things. */
    public EventEntry during(int eras) {
        releases = eras;
        return this;
    }

    /** A record that fails the test cannot have this meaning, which helps to tell the release. */
    public EventEntry fitting(Predicate<RecordCursor> test) {
        fits = test;
        return this;
    }

    /** With this meaning the record type occurs only in tasks that also hold {@code otherInput}. */
    public EventEntry alongside(int otherInput) {
        companion = otherInput;
        return this;
    }

    /** The record shows that the task has threads which may still be at work when the program ends. */
    public EventEntry ofFreeThreads() {
        ofFreeThreads = true;
        return this;
    }

    public EventEntry of(CallKind itsKind) {
        kind = itsKind;
        return this;
    }

    public EventEntry withoutCounters() {
        carriesCounters = false;
        return this;
    }

    public int input() {
        return input;
    }

    public int lastInput() {
        return lastInput;
    }

    public Rule rule() {
        return rule;
    }

    public int releases() {
        return releases;
    }

    /** Null if it has none; likewise {@link #output} and {@link #codes}. */
    public State state() {
        return state;
    }

    public EventType output() {
        return output;
    }

    public Codes codes() {
        return codes;
    }

    public int type() {
        return type;
    }

    public int code() {
        return code;
    }

    public String label() {
        return label;
    }
}
