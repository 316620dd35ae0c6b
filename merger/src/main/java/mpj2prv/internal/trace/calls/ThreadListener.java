package mpj2prv.internal.trace.calls;

/** Hears what one thread does. All but the states come in order of time. */
public interface ThreadListener {
    void state(long begin, long end, int state);

    /** A call has begun. Only its type, value, begin and depth are final by now. */
    void begin(Call call);

    /** A call has ended. It need not be the innermost open call. */
    void end(Call call);

    /**
     * {@code counters} were counted from {@code since} until {@code time}. They are in the order of {@link EventUses#counters}, {@link Call#UNKNOWN} where not read, and
     * valid during the call.
     */
    void reading(long since, long time, long[] counters, boolean inMpi);

    /** An event that is no part of a call or of a reading. */
    void event(long time, int type, long value);

    /** The thread has no more records. {@code lastTime} is the latest time of its states and events. */
    default void finish(long lastTime) {}
}
