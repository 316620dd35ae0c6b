package mpj2prv.internal.runs;

/** The columns of a matched message. The last six are packed into its item in this order. */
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
    public static final int WIDTH = 10;

    static final int PACKED_FIELDS = WIDTH - PHYSICAL_SEND;
    static final int PACKED_TIMES = 3;

    private Message() {}
}
