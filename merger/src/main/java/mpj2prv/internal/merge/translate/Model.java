package mpj2prv.internal.merge.translate;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.State;

/** The table of one programming model. It feeds translation, the labels and the event reference. */
public final class Model {
    private final String name;
    private final List<EventEntry> rows = new ArrayList<>();
    private final List<EventType> types = new ArrayList<>();

    final List<Roles.Range> ranges = new ArrayList<>();

    public Model(String name) {
        this.name = name;
    }

    public EventType type(int number, String title) {
        EventType type = new EventType(number, title);
        types.add(type);
        return type;
    }

    /** Gives a meaning to the types in that range that are not declared one by one. Each of their events stands alone. */
    public void range(int first, int last, Role role, Reference holds) {
        ranges.add(new Roles.Range(first, last, new Roles.Meaning(role, EventShape.POINT, holds)));
    }

    /** Declares a type for functions and one for their source lines, and returns the first. */
    public EventType addresses(int functions, String title, int lines, String lineTitle, EventShape shape) {
        EventType type = type(functions, title).shape(shape);
        type.pairWith(type(lines, lineTitle).shape(shape), false);
        return type;
    }

    public EventType returnAddresses(int functions, String title, int lines, String lineTitle) {
        EventType type = type(functions, title);
        type.pairWith(type(lines, lineTitle), true);
        return type;
    }

    public EventEntry row(int input, Rule rule) {
        EventEntry row = new EventEntry(input, rule);
        rows.add(row);
        return row;
    }

    /** A record type that is written under its own number. */
    public EventEntry row(Rule rule, EventType type) {
        return row(type.number(), rule).as(type);
    }

    /** A record type that stands for one call among those of {@code type}. */
    public EventEntry call(int input, Rule rule, State state, EventType type, int code, String label) {
        return row(input, rule).in(state).as(type).code(code, label);
    }

    public String name() {
        return name;
    }

    public List<EventEntry> rows() {
        return rows;
    }

    public List<EventType> types() {
        return types;
    }
}
