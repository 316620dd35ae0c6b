package mpj2prv.internal.trace.segments;

import java.util.Arrays;
import mpj2prv.internal.trace.Header;

/** The four numbers by which Paraver names each row of the segments: its CPU, application, task and thread, all from 1. */
public final class Places {
    private static final int WIDTH = 4;

    private final int[] numbers;

    public Places(int rows) {
        numbers = new int[WIDTH * rows];
    }

    public void set(int row, int cpu, int application, int task, int thread) {
        System.arraycopy(new int[] {cpu, application, task, thread}, 0, numbers, WIDTH * row, WIDTH);
    }

    public int rows() {
        return numbers.length / WIDTH;
    }

    public int[] of(int row) {
        return Arrays.copyOfRange(numbers, WIDTH * row, WIDTH * (row + 1));
    }

    int cpuOf(int row) {
        return numbers[WIDTH * row];
    }

    /** The header's index of the row's thread, or of the virtual thread that ran there if that is not 0. */
    int threadIn(Header header, int row, int virtualThread) {
        int at = WIDTH * row;
        return header.thread(numbers[at + 1], numbers[at + 2], virtualThread == 0 ? numbers[at + 3] : virtualThread);
    }
}
