package mpj2prv.internal.analysis.report;

/**
 * Who sends how much to whom: senders are rows and receivers columns. In a large run, neighbouring tasks share a
 * cell; row {@code r} starts at the task with the index {@code r * tasksPerCell()}.
 */
public final class Matrix {
    private static final int MAX_SIDE = 256;

    private final int tasksPerCell;
    private final int side;
    private final long[] messages;
    private final double[] bytes;

    public Matrix(int tasks) {
        tasksPerCell = (tasks + MAX_SIDE - 1) / MAX_SIDE;
        side = (tasks + tasksPerCell - 1) / tasksPerCell;
        messages = new long[side * side];
        bytes = new double[side * side];
    }

    public void add(int sender, int receiver, long moreMessages, long moreBytes) {
        int cell = sender / tasksPerCell * side + receiver / tasksPerCell;
        messages[cell] += moreMessages;
        bytes[cell] += (double) moreBytes;
    }

    public int tasksPerCell() {
        return tasksPerCell;
    }

    public int side() {
        return side;
    }

    public long messages(int row, int column) {
        return messages[row * side + column];
    }

    public double bytes(int row, int column) {
        return bytes[row * side + column];
    }
}
