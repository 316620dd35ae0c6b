package mpj2prv.benchmarks;

/** The tracer's numbers for the records that generated runs hold. */
public final class Records {
    public static final int APPLICATION = 40_000_001;
    public static final int USER_EVENT = 40_000_006;
    public static final int COUNTER_SET = 40_000_007;
    public static final int COUNTER_CHANGE = 40_000_008;
    public static final int MODE = 40_000_018;
    public static final int INIT = 50_000_001;
    public static final int SEND = 50_000_018;
    public static final int RECV = 50_000_019;
    public static final int ISEND = 50_000_022;
    public static final int IRECV = 50_000_023;
    public static final int WAIT = 50_000_027;
    public static final int ALLREDUCE = 50_000_035;
    public static final int WAITALL = 50_000_039;
    public static final int COMPLETION = 50_000_040;
    public static final int FINALIZE = 50_000_045;
    public static final int MEMBER = 50_000_051;
    public static final int COMMUNICATOR = 50_000_061;
    public static final int CANCELLED = 50_000_091;
    public static final int PARALLEL_REGION = 60_000_001;
    public static final int PARALLEL_FUNCTION = 60_000_018;

    /** The handle of the world communicator. */
    public static final int WORLD = 44;

    private Records() {}
}
