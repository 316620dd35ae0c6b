package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Trait;

/** What the events at the begin of a thread's open call say of it: its file, its bytes, or its window's target. */
final class CallArguments {
    private static final long REGULAR_FILE = 1;

    long target;

    private final Activity activity;
    private final int task;
    private long bytes;
    private long descriptor;
    private long descriptorKind;
    private long openedFile;

    CallArguments(Activity activity, int task) {
        this.activity = activity;
        this.task = task;
    }

    void clear() {
        target = 0;
        bytes = 0;
        descriptor = -1;
        descriptorKind = REGULAR_FILE;
        openedFile = 0;
    }

    void note(Trait trait, long value) {
        switch (trait) {
            case BYTES_MOVED -> bytes = value;
            case DESCRIPTOR -> descriptor = value;
            case DESCRIPTOR_KIND -> descriptorKind = value;
            case FILE_NAME -> openedFile = value;
            case WINDOW_TARGET -> target = value;
            default -> {
                // The event says nothing of the call.
            }
        }
    }

    /** The detail of a step that moves bytes. It also notes a file that the call opens or closes. */
    long access(CallKind kind, long time) {
        OpenFiles files = activity.files[task];
        long file = openedFile != 0 || files == null || descriptorKind != REGULAR_FILE
                ? openedFile
                : files.fileOf(descriptor, time);
        if (activity.files == activity.outline.files
                && descriptor >= 0
                && (openedFile != 0 || kind == CallKind.CLOSE)) {
            activity.files[task] = files == null ? new OpenFiles(activity.outline.isUsed) : files;
            activity.files[task].set(descriptor, time + 1, openedFile);
        }
        return Steps.detailOf(bytes, file);
    }
}
