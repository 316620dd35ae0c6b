package mpj2prv.internal.formats.extrae;

/**
 * What the start-up records of a task's first thread say about the whole application.
 *
 * @param worldSize the number of MPI tasks, or 0 if the start of the file does not tell
 * @param counterless whether the tracer is known to have been built without hardware counters
 * @param time of the first record, or 0
 */
public record RunStart(int worldSize, boolean circular, boolean cpuClock, boolean counterless, long time) {
    public static final int WORLD = 1;
    public static final int CIRCULAR_BUFFER = 2;
    private static final int BUILT_WITH_COUNTERS = 1;
    private static final int CPU_CLOCK = 32;
    /** An ordinary run is not read further for this. A circular one is, since it ends with its definitions. */
    private static final int RECORDS = 4096;

    public static RunStart read(RecordFile file) {
        int worldSize = 0;
        long options = 0;
        long time = 0;
        boolean initialised = false;
        boolean circular = false;
        try (RecordCursor record = file.scan(RecordCursor.UNKNOWN_ORIGIN)) {
            for (int count = 0; !(initialised && worldSize != 0) && record.next(); count++) {
                time = count == 0 ? record.time() : time;
                if (record.type() == RecordTypes.TRACER_INIT && !record.isBegin()) {
                    options = record.aux();
                } else if (record.type() == RecordTypes.MPI_INIT && !record.isBegin() && !initialised) {
                    options = record.aux();
                    initialised = true;
                    circular = (options & CIRCULAR_BUFFER) != 0;
                } else if (record.type() == RecordTypes.COMMUNICATOR
                        && record.value() == 1
                        && record.partner() == WORLD
                        && worldSize == 0) {
                    worldSize = (int) Math.min(record.size(), Integer.MAX_VALUE);
                }
                if (count > RECORDS && (options & CIRCULAR_BUFFER) == 0) {
                    break;
                }
            }
        }
        boolean counterless = options != 0 && (options & BUILT_WITH_COUNTERS) == 0;
        return new RunStart(worldSize, circular, (options & CPU_CLOCK) != 0, counterless, time);
    }
}
