package mpj2prv.internal.trace;

/** What an event's value stands for. All but plain numbers are placeholders until rank 0 has handed out ids. */
public enum Reference {
    NONE(0),
    FUNCTION(9),
    LINE(10),
    LIBRARY(11),
    COMMUNICATOR(12),
    FILE(13),
    OBJECT(14);

    private final int code;

    Reference(int code) {
        this.code = code;
    }

    /** Stands where a plain value has its length, which is 0 to 8. */
    public int code() {
        return code;
    }
}
