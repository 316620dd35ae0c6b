package mpj2prv.internal.extrae;

/** The few record types that matter before translation starts. The models hold all the others. */
public final class RecordTypes {
    public static final int APPLICATION = 40_000_001;
    public static final int TRACER_INIT = 40_000_002;
    public static final int BURST = 40_000_015;
    public static final int OLD_BURST_STATISTIC = 40_000_017;
    public static final int MPI_INIT = 50_000_001;
    public static final int COMMUNICATOR = 50_000_061;
    public static final int SHMEM_START = 52_000_000;

    private RecordTypes() {}

    /** The tracer writes these once a burst has ended, so they form a time-ordered stream of their own. */
    public static boolean isBurst(int type) {
        return type == BURST || type == OLD_BURST_STATISTIC;
    }

    /** Whether the number lies where Extrae has ever put record types. */
    static boolean isPlausible(int type) {
        return (type >= 50_000 && type < 70_000) || (type >= 30_000_000 && type < 100_000_000);
    }
}
