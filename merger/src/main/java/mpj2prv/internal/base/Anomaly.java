package mpj2prv.internal.base;

import java.util.Locale;

/** Everything odd that a merge tolerates. The lower-case names are shown to users and appear in JSON. */
public enum Anomaly {
    UNKNOWN_RECORD("records of a type that is not translated were skipped"),
    UNMATCHED_SEND("sends have no receive in the trace and draw no line"),
    UNMATCHED_RECEIVE("receives have no send in the trace and draw no line"),
    UNFINISHED_RECEIVE("posted receives never completed"),
    ABSENT_PARTNER("sends or receives name a task that is not in the run"),
    BACKWARD_MESSAGE("messages arrive before they were sent; -repair-clocks moves times so that none does"),
    BACKWARD_STATE("states end before they begin and were left out"),
    EARLY_RECORD("records are older than the start of the run and were moved to time 0"),
    UNDEFINED_COMMUNICATOR("collectives use a communicator that was never defined, shown as 0"),
    BROKEN_COMMUNICATOR("communicator definitions are incomplete or name tasks outside the run"),
    UNDEFINED_COUNTER_SET("counter readings belong to a set that was never defined and were left out"),
    UNLABELLED_COUNTER("counter definitions have no name in the global .sym file; -s names that file"),
    INVALID_VALUE("records hold a value that their type does not allow and were ignored"),
    UNEVEN_REGISTRATION("user types are registered as stacked or as addresses by only some tasks"),
    CONFLICTING_LABEL("labels differ from an earlier one for the same number; the first is kept"),
    UNREADABLE_LINE("lines of symbol, map or spawn files could not be understood and were skipped"),
    UNRESOLVED_ADDRESS("addresses stay unresolved"),
    GUESSED_RELEASE("tasks do not show which Extrae numbered their records; the newest that fits was assumed,"
            + " and -extrae-version overrides that"),
    CLOCK_FROM_RECORDS("tasks have no .sym file, so their clock points come from their records"),
    NO_CIRCULAR_START("tasks of this circular-buffer run hold no world collective to start matching messages at"),
    UNFINISHED_TASK("tasks end without the tracer's closing record, so their last records may be missing", true),
    MISSING_LIST("lists or lines of a list are missing or unreadable", true),
    MISSING_TASK("tasks are missing and have an empty row", true),
    MISSING_THREAD("threads are missing and have an empty row", true),
    MISSING_SYMBOLS("tasks lost their .sym file, so their clock points come from their records", true),
    UNFINISHED_FILE("files were left unfinished by the tracer and lack what it still held in memory", true),
    DAMAGED_FILE("files are cut short or damaged and were read up to the damage", true);

    private final String meaning;
    private final boolean loss;

    Anomaly(String meaning) {
        this(meaning, false);
    }

    Anomaly(String meaning, boolean loss) {
        this.meaning = meaning;
        this.loss = loss;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String meaning() {
        return meaning;
    }

    /** Whether part of the run is missing from the output, in which case inputs are never deleted. */
    public boolean isLoss() {
        return loss;
    }
}
