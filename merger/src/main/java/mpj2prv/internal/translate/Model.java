package mpj2prv.internal.translate;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.base.State;

/** The table of one programming model. It feeds translation, the labels and the event reference. */
public final class Model {
    private final String name;
    private final List<Row> rows = new ArrayList<>();
    private final List<EventType> types = new ArrayList<>();

    public Model(String name) {
        this.name = name;
    }

    public EventType type(int number, String title) {
        EventType type = new EventType(number, title);
        types.add(type);
        return type;
    }

    /** Declares a type for functions and one for their source lines, and returns the first. */
    public EventType addresses(int functions, String title, int lines, String lineTitle, EventType.Shape shape) {
        EventType type = type(functions, title).shape(shape);
        type.pairWith(type(lines, lineTitle).shape(shape), false);
        return type;
    }

    public EventType returnAddresses(int functions, String title, int lines, String lineTitle) {
        EventType type = type(functions, title);
        type.pairWith(type(lines, lineTitle), true);
        return type;
    }

    public Row row(int input, Rule rule) {
        Row row = new Row(input, rule);
        rows.add(row);
        return row;
    }

    /** A record type that is written under its own number. */
    public Row row(Rule rule, EventType type) {
        return row(type.number(), rule).as(type);
    }

    /** A record type that stands for one call among those of {@code type}. */
    public Row call(int input, Rule rule, State state, EventType type, int code, String label) {
        return row(input, rule).in(state).as(type).code(code, label);
    }

    public String name() {
        return name;
    }

    public List<Row> rows() {
        return rows;
    }

    public List<EventType> types() {
        return types;
    }
}
