package mpj2prv.internal.verify;

/** What can be wrong with a trace. */
enum Flaw {
    MALFORMED(Severity.FAULT, "lines that are no valid record"),
    NO_RECORDS(Severity.FAULT, "an empty trace"),
    WRONG_CPU(Severity.FAULT, "records on a CPU outside their task's node"),
    REVERSED_STATE(Severity.FAULT, "states that end before they begin"),
    PAST_THE_END(Severity.FAULT, "records past the header's end time"),
    MISSING_COMMUNICATORS(Severity.FAULT, "fewer communicators than the header announces"),
    BAD_COMMUNICATOR(Severity.FAULT, "communicators that do not fit the header"),
    WRONG_ROWS(Severity.FAULT, "row names that do not fit the header"),
    ODD_HEADER(Severity.FAULT, "parts of the header that make no sense, though Paraver loads it"),
    UNSORTED(Severity.WARNING, "lines not sorted by time"),
    END_OF_LAST_LINE(Severity.WARNING, "an end time that is the last line's, not the latest"),
    ODD_FIELDS(Severity.WARNING, "records with empty or surplus fields, which Paraver passes over"),
    SURPLUS_COMMUNICATORS(Severity.WARNING, "more communicators than the header announces"),
    UNNAMED_ROWS(Severity.WARNING, "fewer row names than the header has rows, which Paraver then numbers"),
    ENDS_EARLY(Severity.NOTE, "no record reaches the header's end time"),
    OVERLAPPING_STATES(Severity.NOTE, "states that overlap on one thread"),
    BACKWARD_MESSAGE(Severity.NOTE, "messages that arrive before they are sent"),
    MISSING_FILE(Severity.NOTE, "missing files");

    enum Severity {
        FAULT,
        /** mpi2prv writes this, and Paraver loads it. */
        WARNING,
        /** A correct merge can give this, but the reader should know. */
        NOTE
    }

    final Severity severity;
    final String heading;

    Flaw(Severity severity, String heading) {
        this.severity = severity;
        this.heading = heading;
    }
}
