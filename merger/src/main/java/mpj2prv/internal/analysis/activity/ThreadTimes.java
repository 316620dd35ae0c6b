package mpj2prv.internal.analysis.activity;

import java.util.regex.Pattern;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.RowNames;

/** How one thread spent the time within the scope. */
public final class ThreadTimes {
    private static final Pattern STREAM_NAME = Pattern.compile("(?i)(CUDA|HIP|OpenCL|GPU)[-. ]");

    public long useful;

    /** In any state but Idle and Not created. */
    public long active;

    public long inMpi;

    /** The part of that outside parallel regions, during which the task's other threads have no work. */
    public long inMpiAlone;

    public long untraced;

    /** Of a first thread: running outside parallel regions and outside MPI. */
    public long serial;

    // Within the repeating part.
    public long usefulRepeating;
    public long outsideMpiRepeating;

    // Of the whole trace.
    public long calls;
    public long regions;
    public long endOfInit;
    public long beginOfFinalize;
    public long lastTime;
    public boolean hasStates;
    public boolean onDevice;
    public boolean inBursts;

    /** Whether the thread, whose times these are, is a stream of a GPU. */
    public boolean isStream(int thread, Header header, RowNames names) {
        return thread != header.firstThreadOf(header.taskOf(thread))
                && (onDevice
                        || STREAM_NAME.matcher(names.thread(thread).orElse("")).lookingAt());
    }

    public long outsideMpi() {
        return Math.max(0, active - inMpi);
    }

    public void pack(Packer out) {
        out.putLong(useful)
                .putLong(active)
                .putLong(inMpi)
                .putLong(inMpiAlone)
                .putLong(untraced)
                .putLong(serial);
        out.putLong(usefulRepeating).putLong(outsideMpiRepeating).putLong(calls).putLong(regions);
        out.putLong(endOfInit).putLong(beginOfFinalize).putLong(lastTime);
        out.putBoolean(hasStates).putBoolean(onDevice).putBoolean(inBursts);
    }

    public void unpack(Unpacker in) {
        useful = in.getLong();
        active = in.getLong();
        inMpi = in.getLong();
        inMpiAlone = in.getLong();
        untraced = in.getLong();
        serial = in.getLong();
        usefulRepeating = in.getLong();
        outsideMpiRepeating = in.getLong();
        calls = in.getLong();
        regions = in.getLong();
        endOfInit = in.getLong();
        beginOfFinalize = in.getLong();
        lastTime = in.getLong();
        hasStates = in.getBoolean();
        onDevice = in.getBoolean();
        inBursts = in.getBoolean();
    }
}
