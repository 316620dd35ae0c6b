package mpj2prv.internal.runtime.diagnostics;

import java.util.Locale;

/** Everything odd that a merge tolerates. The lower-case names are shown to users and appear in JSON. */
public enum Anomaly {
    UNKNOWN_RECORD("records of a type that is not translated were skipped", Gravity.WORTH_A_SECOND_TRY),
    UNMATCHED_SEND("sends have no receive in the trace and draw no line"),
    UNMATCHED_RECEIVE("receives have no send in the trace and draw no line"),
    UNFINISHED_RECEIVE("posted receives never completed"),
    ABSENT_PARTNER("sends or receives name a task that is not in the run"),
    BACKWARD_MESSAGE("messages arrive before they were sent; -repair-clocks moves times so that none does"),
    BACKWARD_FLOW(
            "messages arrive before they were sent, and Perfetto shows no flow for those; -repair-clocks moves times so that none does"),
    CONTRADICTORY_MESSAGE(
            "messages still arrive before they were sent: they contradict the order of other messages, which no clock explains"),
    BACKWARD_STATE("states end before they begin and were left out"),
    EARLY_RECORD("records are older than the start of the run and were moved to time 0"),
    UNDEFINED_COMMUNICATOR("collectives use a communicator that was never defined, shown as 0"),
    BROKEN_COMMUNICATOR("communicator definitions are incomplete or name tasks outside the run"),
    UNDEFINED_COUNTER_SET("counter readings belong to a set that was never defined and were left out"),
    UNLABELLED_COUNTER(
            "counter definitions have no name in the global .sym file; -s names that file", Gravity.WORTH_A_SECOND_TRY),
    INVALID_VALUE("records hold a value that their type does not allow and were ignored"),
    UNEVEN_REGISTRATION("user types are registered as stacked or as addresses by only some tasks"),
    CONFLICTING_LABEL("labels differ from an earlier one for the same number; the first is kept"),
    UNREADABLE_LINE(
            "lines of symbol, map or spawn files could not be understood and were skipped", Gravity.WORTH_A_SECOND_TRY),
    UNRESOLVED_ADDRESS("addresses stay unresolved", Gravity.WORTH_A_SECOND_TRY),
    CHANGED_PROGRAM(
            "programs or libraries seem not to be those that ran, so their names and lines may be wrong; -e names the right copy",
            Gravity.WORTH_A_SECOND_TRY),
    UNLISTED_FILE(
            "record files may belong to this run, but the list omits them; name the .mpit files instead of the list to merge them",
            Gravity.WORTH_A_SECOND_TRY),
    TOO_MANY_OBJECTS(
            "threads are more than the 65,535 that a default build of Paraver shows; use one with extended objects, or -tasks"),
    UNSHOWN_LABEL("labels are of types or values from 2^31, which Paraver drops when it reads the .pcf"),
    UNDECODABLE_LABEL(
            "labels are not UTF-8, so their other bytes are shown as \\xNN; convert the file, as with iconv -f ITS_ENCODING -t UTF-8"),
    DROPPED_LINE("comments and records of kind 4 are not copied into the new trace"),
    GUESSED_RELEASE(
            "tasks do not show which Extrae numbered their records; the newest that fits was assumed,"
                    + " and -extrae-version overrides that",
            Gravity.WORTH_A_SECOND_TRY),
    CLOCK_FROM_RECORDS("tasks have no .sym file, so their clock points come from their records"),
    NO_CIRCULAR_START("tasks of this circular-buffer run hold no world collective to start matching messages at"),
    UNFINISHED_TASK(
            "tasks end without the tracer's closing record, so their last records may be missing", Gravity.LOSS),
    UNFINISHED_THREAD("threads end inside a call, so their last records may be missing", Gravity.LOSS),
    MISSING_LIST("lists or lines of a list are missing or unreadable", Gravity.LOSS),
    MISSING_TASK("tasks are missing and have an empty row", Gravity.LOSS),
    MISSING_THREAD("threads are missing and have an empty row", Gravity.LOSS),
    MISSING_SYMBOLS("tasks lost their .sym file, so their clock points come from their records", Gravity.LOSS),
    UNFINISHED_FILE("files were left unfinished by the tracer and lack what it still held in memory", Gravity.LOSS),
    DAMAGED_FILE("files are cut short or damaged and were read up to the damage", Gravity.LOSS),
    DAMAGED_TIME(
            "files hold times that cannot be right; each was replaced by the time of the record before", Gravity.LOSS);

    private enum Gravity {
        REMARK,
        /** Another option or file could give a better trace from the same inputs. */
        WORTH_A_SECOND_TRY,
        LOSS
    }

    private final String meaning;
    private final Gravity gravity;

    Anomaly(String meaning) {
        this(meaning, Gravity.REMARK);
    }

    Anomaly(String meaning, Gravity gravity) {
        this.meaning = meaning;
        this.gravity = gravity;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String meaning() {
        return meaning;
    }

    /** Whether part of the run is missing from the output. */
    public boolean isLoss() {
        return gravity == Gravity.LOSS;
    }

    /** Whether the inputs hold more than the output, and so are never deleted. */
    public boolean keepsInputs() {
        return gravity != Gravity.REMARK;
    }

    /** What a message that arrives before it leaves counts as. After a repair, the clocks no longer explain it. */
    public static Anomaly ofBackwardMessage(boolean areClocksRepaired) {
        return areClocksRepaired ? CONTRADICTORY_MESSAGE : BACKWARD_MESSAGE;
    }
}
