package mpj2prv.internal.trace;

/**
 * All of a trace but its records. Every rank has the whole of it.
 *
 * @param recorded the time that the records cover, if the file was cut or cut short and its header claims more
 */
public record Definitions(Header header, Labels labels, RowNames rowNames, Roles roles, Span recorded) {

    public Definitions endingAt(long time) {
        return new Definitions(header.endingAt(time), labels, rowNames, roles, recorded);
    }

    /** The name of the thread's row, or else the thread's numbers. */
    public String threadName(int thread) {
        return rowNames.thread(thread).orElseGet(() -> "THREAD " + header.threadName(thread));
    }

    public String nodeName(int node) {
        return rowNames.node(node).orElseGet(() -> "NODE " + (node + 1));
    }
}
