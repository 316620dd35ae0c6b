package mpj2prv.internal.runtime.diagnostics;

/** The largest runs that are accepted. Each is checked before anything is allocated for it. */
public final class Limits {
    public static final int APPLICATIONS = 9_999;
    /** File names hold six digits for the task. A communicator is limited alike. */
    public static final int TASKS = 1_000_000;

    public static final int THREADS_PER_TASK = 65_536;
    public static final int THREADS = 16_000_000;
    public static final int VIRTUAL_THREADS = 1_000_000;
    public static final int COUNTER_SETS = 4_096;
    /** Of a list, symbol, map or spawn file. */
    public static final int LINE_CHARACTERS = 65_536;
    /** A record further than this from its task's start (104 days) is taken for garbage. */
    public static final long RUN_NANOSECONDS = 1L << 53;

    private Limits() {}
}
