package mpj2prv.internal.cfg.semantic;

/** The functions that combine the values of an object's children. */
public enum Combination implements Keyword {
    ADDING("Adding", "Their sum"),
    AVERAGE("Average", "Their mean"),
    MAXIMUM("Maximum", "The largest, and at least 0"),
    MINIMUM("Minimum", "The least, taken in order, where a result of 0 gives way to the next child"),
    CHILD("Thread i", "That of child number p, from 1, or 0 if there is none"),
    CHANGED("Changed value", "That of the child that changed last"),
    ACTIVE_THREAD("Active Thd", "For a CPU: that of the thread on it");

    private final String word;
    private final String meaning;

    Combination(String word, String meaning) {
        this.word = word;
        this.meaning = meaning;
    }

    public Parameters defaults() {
        return this == CHILD ? Parameters.of(1) : Parameters.NONE;
    }

    public ValueKind kindOf(ValueKind ofChildren) {
        return this == ADDING || this == AVERAGE ? ValueKind.PLAIN : ofChildren;
    }

    /** Not for {@link #ACTIVE_THREAD}, whose children change. */
    public Timeline open(Timeline[] children, Parameters parameters) {
        return new CombinedTimeline(this, children, this == CHILD ? (int) parameters.first() - 1 : 0);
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
