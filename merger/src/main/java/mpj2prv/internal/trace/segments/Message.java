package mpj2prv.internal.trace.segments;

/** The columns of a matched message. */
public final class Message {
    public static final int LOGICAL_SEND = 0;

    /** An {@link Actor} of the sending task. */
    public static final int SENDER = 1;

    public static final int RECEIVER_TASK = 2;
    public static final int RECEIVER_ROW = 3;
    public static final int PHYSICAL_SEND = 4;
    public static final int LOGICAL_RECEIVE = 5;
    public static final int PHYSICAL_RECEIVE = 6;
    public static final int RECEIVER_VIRTUAL_THREAD = 7;
    public static final int SIZE = 8;
    public static final int TAG = 9;

    /** {@link Item#NOT_MPI}, or 0. */
    public static final int FLAGS = 10;

    public static final int WIDTH = 11;

    private Message() {}
}
