package mpj2prv.internal.analysis.samples;

import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;

/** The event types of a sample. Each depth of its stack has one for the function and one for the line, and depth 0 is the code that was interrupted. */
public record SampleTypes(int firstFunction, int firstLine) {
    /** The names of the tables by function, by source line and by call path. */
    public static final List<String> TABLES = List.of("sample", "line", "path");

    public static SampleTypes of(Roles roles) {
        return new SampleTypes(first(roles, Reference.FUNCTION), first(roles, Reference.LINE));
    }

    private static int first(Roles roles, Reference holds) {
        return Arrays.stream(roles.typesOf(Role.SAMPLE))
                .filter(type -> roles.of(type).holds() == holds)
                .min()
                .orElseThrow();
    }

    int depths() {
        return firstLine - firstFunction;
    }

    boolean has(int type) {
        return type >= firstFunction && type < firstLine + depths();
    }

    /** Whether a table of that name, which may be an event type, is made of samples. */
    public boolean makeTable(String name) {
        return TABLES.contains(name) || (name.matches("\\d+") && has(Integer.parseUnsignedInt(name)));
    }

    public boolean occurIn(Labels labels) {
        return labels.types().containsKey(firstFunction);
    }
}
