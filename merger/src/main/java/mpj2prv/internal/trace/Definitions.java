package mpj2prv.internal.trace;

/** All of a trace but its records. Every rank has the whole of it. */
public record Definitions(Header header, Labels labels, RowNames rowNames, Roles roles) {
    public Definitions endingAt(long time) {
        return new Definitions(header.endingAt(time), labels, rowNames, roles);
    }

    /** The name of its row, or else its numbers. */
    public String threadName(int thread) {
        return rowNames.thread(thread).orElseGet(() -> "THREAD " + header.threadName(thread));
    }

    public String nodeName(int node) {
        return rowNames.node(node).orElseGet(() -> "NODE " + (node + 1));
    }
}
