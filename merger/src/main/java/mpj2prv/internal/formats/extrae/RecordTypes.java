package mpj2prv.internal.formats.extrae;

/** The few record types that matter before translation starts. The models hold all the others. */
public final class RecordTypes {
    public static final int APPLICATION = 40_000_001;
    public static final int TRACER_INIT = 40_000_002;
    public static final int FLUSH = 40_000_003;
    public static final int USER_EVENT = 40_000_006;
    public static final int BURST = 40_000_015;
    public static final int OLD_BURST_STATISTIC = 40_000_017;
    public static final int MPI_INIT = 50_000_001;
    public static final int COMMUNICATOR_MEMBER = 50_000_051;
    public static final int COMMUNICATOR = 50_000_061;
    public static final int SHMEM_START = 52_000_000;

    private RecordTypes() {}

    /** The tracer writes these once a burst has ended, so they form a time-ordered stream of their own. */
    public static boolean isBurst(int type) {
        return type == BURST || type == OLD_BURST_STATISTIC;
    }

    /** Whether the record is stamped by a device's clock, and may be collected long after. */
    static boolean isOfAccelerator(int type) {
        return type >= 63_000_000 && type < 67_000_000;
    }

    /**
     * Whether the tracer writes the record as it happens, and so after all that have earlier times. That holds for
     * calls and user events. It does not for definitions, summaries, lines to a device, or what a circular buffer
     * rescues.
     */
    static boolean isWrittenAtOnce(int type) {
        boolean mpi = type > MPI_INIT && type < 50_000_300 && type != COMMUNICATOR && type != COMMUNICATOR_MEMBER;
        boolean threads = (type >= 60_000 && type < 70_000) || (type >= 60_000_000 && type < 62_000_000);
        boolean callers = type >= 70_000_000 && type <= 70_000_100;
        boolean systemCalls = type == 40_000_004 || type == 40_000_005 || (type >= 40_000_051 && type <= 40_000_072);
        return mpi || threads || callers || systemCalls || type == USER_EVENT || type == FLUSH;
    }

    /** Whether the number lies where Extrae has ever put record types. */
    static boolean isPlausible(int type) {
        return (type >= 50_000 && type < 70_000) || (type >= 30_000_000 && type < 100_000_000);
    }
}
