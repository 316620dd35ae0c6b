package mpj2prv.internal.engine;

/** What an input is opened for, which decides the last steps of {@link TraceInput#open}. */
public enum Purpose {
    /** To be written as a Paraver trace. It is cut, but its records are not interpreted, and its labels stay bytes. */
    COPY,
    /**
     * For {@code check} and {@code diff}. The same, but the tasks keep their numbers, so that messages can name them.
     */
    VERIFY,
    /** For configurations, which Paraver applies to the records as they are. It is cut, and its labels stay bytes. */
    EVALUATE,
    /** It is cut, and given one meaning. */
    EXPORT,
    /** For a report or a timeline. It is filtered and given one meaning, but keeps all its times and tasks. */
    ANALYSE,
    /** The same for a report without tables, which needs fewer events. */
    SUMMARISE;

    boolean interprets() {
        return this == EXPORT || analyses();
    }

    boolean analyses() {
        return this == ANALYSE || this == SUMMARISE;
    }
}
