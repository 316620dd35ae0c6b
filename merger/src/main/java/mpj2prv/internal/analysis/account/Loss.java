package mpj2prv.internal.analysis.account;

/** The kinds of lost time. Their words are part of the JSON. */
public enum Loss {
    IMBALANCE("imbalance", "Late members of collectives"),
    LATE_ROOT("lateRoot", "Late roots"),
    LATE_SENDER("lateSender", "Late senders"),
    LATE_RECEIVER("lateReceiver", "Late receivers"),
    PIPELINE("pipeline", "Serial pipelines"),
    TRANSFER("transfer", "Transfer"),
    SERIAL_PART("serialPart", "Serial parts"),
    THREAD_IMBALANCE("threadImbalance", "Imbalance of threads"),
    TASK_SHORTAGE("taskShortage", "Too few tasks"),
    LOCK("lock", "Locks"),
    IO("io", "I/O"),
    FLUSH("flush", "The tracer's flushes"),
    OFFLOAD("offload", "Waiting for a GPU"),
    DESCHEDULED("descheduled", "Off the CPU"),
    RUNTIME("runtime", "Runtime overhead"),
    UNEXPLAINED("unexplained", "Unexplained");

    public final String word;
    public final String title;

    Loss(String word, String title) {
        this.word = word;
        this.title = title;
    }
}
