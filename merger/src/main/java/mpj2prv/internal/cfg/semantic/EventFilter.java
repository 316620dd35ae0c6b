package mpj2prv.internal.cfg.semantic;

/** Which events a window sees. Unless it {@code needsBoth}, one of the two tests is enough. */
public record EventFilter(Condition type, Condition value, boolean needsBoth) {
    public boolean passesType(int number) {
        return type.passes((double) Integer.toUnsignedLong(number));
    }

    /** Without listed values, the type alone decides. */
    boolean passes(boolean hasType, long itsValue) {
        return value.listed().isEmpty()
                ? hasType
                : needsBoth ? hasType && value.passes((double) itsValue) : hasType || value.passes((double) itsValue);
    }

    boolean mayPass(int number) {
        return passesType(number) || (!needsBoth && !value.listed().isEmpty());
    }
}
