package mpj2prv.internal.translate;

import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongFunction;
import mpj2prv.internal.runs.Reference;

/** A type of event in the output, with its labels. Its model fills it in; after that it does not change. */
public final class EventType {
    /** How its events relate to each other, which decides what a cut does with them. */
    public enum Shape {
        /** Each stands alone. */
        POINT,
        /** A value opens a call, and 0 closes the innermost. */
        NESTED,
        /** A value holds until the next, and 0 means none. */
        LEVEL,
        /** A value holds until the next, and is never closed. */
        SETTING
    }

    private final int number;
    private final String title;
    private final SortedMap<Long, String> values = new TreeMap<>();
    private Shape shape = Shape.POINT;
    private Reference holds = Reference.NONE;
    private int lineType;
    private int colour;
    private boolean returnAddresses;
    private LongFunction<String> countedLabel;

    EventType(int number, String title) {
        this.number = number;
        this.title = title;
    }

    public EventType shape(Shape newShape) {
        shape = newShape;
        return this;
    }

    /** A nested type whose 0 has this label. */
    public EventType calls(String outside) {
        return shape(Shape.NESTED).values(0, outside);
    }

    public EventType region() {
        return calls("End").values(1, "Begin");
    }

    /** Labels consecutive values. */
    public EventType values(long first, String... labels) {
        for (int i = 0; i < labels.length; i++) {
            values.put(first + i, labels[i]);
        }
        return this;
    }

    /** Labels further values, up to the largest that {@link TracedThread#emitCounted} has seen. */
    public EventType counted(LongFunction<String> label) {
        countedLabel = label;
        return this;
    }

    public EventType holding(Reference reference) {
        holds = reference;
        return this;
    }

    public EventType colour(int gradient) {
        colour = gradient;
        return this;
    }

    void pairWith(EventType lines, boolean afterCalls) {
        lineType = lines.number;
        holding(Reference.FUNCTION).returnAddresses = afterCalls;
        lines.holding(Reference.LINE).returnAddresses = afterCalls;
    }

    public int number() {
        return number;
    }

    public String title() {
        return title;
    }

    public SortedMap<Long, String> values() {
        return values;
    }

    public String countedLabel(long value) {
        return countedLabel.apply(value);
    }

    public Shape shape() {
        return shape;
    }

    public Reference holds() {
        return holds;
    }

    public int lineType() {
        return lineType;
    }

    public int colour() {
        return colour;
    }

    /** A return address lies after its call, perhaps on the next line, so the byte before it is looked up. */
    boolean holdsReturnAddresses() {
        return returnAddresses;
    }
}
