package mpj2prv.internal.merge.translate;

import java.util.Arrays;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongFunction;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.Trait;

/** A type of event in the output, with its labels. Its model fills it in; after that it does not change. */
public final class EventType {

    Trait trait;
    final Map<Integer, CallKind> kinds = new TreeMap<>();

    private final int number;
    private final String title;
    private final SortedMap<Long, String> values = new TreeMap<>();
    private EventShape shape = EventShape.POINT;
    private Role role = Role.OTHER;
    private Reference holds = Reference.NONE;
    private EventType lines;
    private int colour;
    private boolean returnAddresses;
    private LongFunction<String> countedLabel;

    EventType(int number, String title) {
        this.number = number;
        this.title = title;
    }

    public EventType shape(EventShape newShape) {
        shape = newShape;
        return this;
    }

    /** A nested type whose 0 has this label. */
    public EventType calls(String outside) {
        return shape(EventShape.NESTED).values(0, outside);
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

    /** Of a type for functions, also sets that of their lines where the role fits both. */
    public EventType role(Role newRole) {
        role = newRole;
        if (lines != null && newRole != Role.FUNCTION) {
            lines.role = newRole;
        }
        return this;
    }

    public EventType trait(Trait itsTrait) {
        trait = itsTrait;
        return this;
    }

    /** Gives these values a kind, where no entry of the table stands for each. */
    public EventType kind(CallKind kind, int... itsValues) {
        Arrays.stream(itsValues).forEach(value -> kinds.put(value, kind));
        return this;
    }

    public EventType lines() {
        return lines;
    }

    Roles.Meaning meaning() {
        return new Roles.Meaning(role, shape, holds);
    }

    public EventType holding(Reference reference) {
        holds = reference;
        return this;
    }

    public EventType colour(int gradient) {
        colour = gradient;
        return this;
    }

    void pairWith(EventType itsLines, boolean afterCalls) {
        lines = itsLines;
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

    public Reference holds() {
        return holds;
    }

    public int lineType() {
        return lines.number;
    }

    public int colour() {
        return colour;
    }

    /** A return address lies after its call, perhaps on the next line, so the byte before it is looked up. */
    boolean holdsReturnAddresses() {
        return returnAddresses;
    }
}
