package mpj2prv.internal.trace.calls;

/** Hears what one thread does. All but the states come in order of time. */
public interface ThreadListener {
    void state(long begin, long end, int state);

    /** Only its type, value, begin and depth are final by now. */
    void begin(Call call);

    /** It need not be the innermost that is open. */
    void end(Call call);

    /** {@code counters} were counted from {@code since} until {@code time}. They are as in {@link Call#counters}, and valid during the call. */
    void reading(long since, long time, long[] counters, boolean inMpi);

    /** One that is no part of a call or of a reading. */
    void event(long time, int type, long value);

    /** Nothing follows. */
    default void finish() {}
}
