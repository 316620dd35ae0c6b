package mpj2prv.internal.trace.segments;

import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import mpj2prv.internal.trace.Header;

/**
 * The four numbers by which Paraver names each row of the segments: its CPU, application, task and thread, all from 1.
 */
public final class Places {
    private static final int WIDTH = 4;

    private final int[] numbers;

    public Places(int rows) {
        numbers = new int[WIDTH * rows];
    }

    public void set(int row, int cpu, int application, int task, int thread) {
        System.arraycopy(new int[] {cpu, application, task, thread}, 0, numbers, WIDTH * row, WIDTH);
    }

    /** A row for each thread of the header, with these CPUs. */
    static Places of(Header header, int[] cpus) {
        Places places = new Places(header.threads());
        for (int thread = 0; thread < cpus.length; thread++) {
            int task = header.taskOf(thread);
            int application = header.applicationOf(task);
            places.set(
                    thread,
                    cpus[thread],
                    application + 1,
                    task - header.firstTaskOf(application) + 1,
                    thread - header.firstThreadOf(task) + 1);
        }
        return places;
    }

    /** Appends the row's application, task and thread. */
    void addNumbers(int row, LongList fields) {
        for (int i = 1; i < WIDTH; i++) {
            fields.add(numbers[WIDTH * row + i]);
        }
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
