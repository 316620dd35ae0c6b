package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.analysis.account.Cause;

/** What held a call up directly. The account may pass the blame on from there. */
public enum Lateness {
    SENDER,
    RECEIVER,
    MEMBER,
    ROOT,
    LOCK;

    static Lateness of(Cause cause) {
        return switch (cause.loss) {
            case LATE_SENDER -> SENDER;
            case LATE_RECEIVER -> RECEIVER;
            case LATE_ROOT -> ROOT;
            case LOCK -> LOCK;
            default -> MEMBER;
        };
    }
}
