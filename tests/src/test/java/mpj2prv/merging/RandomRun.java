package mpj2prv.merging;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import mpj2prv.benchmarks.RecordWriter;
import mpj2prv.benchmarks.Records;
import mpj2prv.benchmarks.RunFiles;
import mpj2prv.internal.formats.extrae.RecordFormat;
import mpj2prv.internal.formats.extrae.RunStart;

/**
 * An MPI run of random records, which need not be a legal program. Small ranges of partners, tags, handles and time
 * steps make ties, reused requests and unmatched halves common.
 */
public final class RandomRun {
    record Item(int thread, long time, int type, long value, int partner, int size, int tag, int handle, long aux) {}

    /** {@code items} are in file order, thread after thread. */
    record Traced(String host, long start, long meeting, int threads, List<Item> items) {}

    static final int USER_TYPE = 7_000;
    private static final int[] HANDLES = {Records.WORLD, 60, 61};

    final List<Traced> tasks = new ArrayList<>();
    private final Random random;
    private final int size;
    private final int operations;
    private final boolean stepsBack;
    private List<Item> items;
    private int thread;
    private long now;

    public RandomRun(long seed) {
        this(seed, true);
    }

    public RandomRun(long seed, boolean stepsBack) {
        this(seed, stepsBack, 250);
    }

    /** A thread makes up to that many operations. With thousands, its task is divided into lanes. */
    public RandomRun(long seed, boolean stepsBack, int operations) {
        this.operations = operations;
        this.stepsBack = stepsBack;
        random = new Random(seed);
        size = 2 + random.nextInt(4);
        for (int task = 0; task < size; task++) {
            int node = random.nextInt(3);
            long start = 1_000_000_000L * (node + 1) + random.nextInt(50);
            int threads = 1 + random.nextInt(3);
            items = new ArrayList<>();
            for (thread = 0; thread < threads; thread++) {
                addThread(start);
            }
            tasks.add(new Traced("node" + node, start, start + random.nextInt(40), threads, items));
        }
    }

    private void addThread(long start) {
        now = start;
        add(Records.APPLICATION, 1);
        add(Records.MODE, 1);
        if (thread == 0) {
            add(Records.COMMUNICATOR, 1, RunStart.WORLD, size, 0, Records.WORLD, 0);
            add(Records.COMMUNICATOR, 0);
            define(HANDLES[1]);
            define(HANDLES[2]);
        }
        now += 2_000;
        for (int left = random.nextInt(operations); left > 0; left--) {
            addOperation();
        }
        add(Records.APPLICATION, 0);
    }

    /** A duplicate of the world, which only the order of definition tells from the others. */
    private void define(int handle) {
        add(Records.COMMUNICATOR, 1, 0, size, 0, handle, 0);
        for (int member = 0; member < size; member++) {
            add(Records.MEMBER, member);
        }
        add(Records.COMMUNICATOR, 0);
    }

    private void addOperation() {
        int partner = random.nextInt(12) == 0 ? -1 - random.nextInt(2) : random.nextInt(size);
        int tag = random.nextInt(2);
        int request = 100 + random.nextInt(4);
        int choice = random.nextInt(100);
        if (choice < 35) {
            call(choice < 15 ? Records.SEND : Records.ISEND, partner, tag, 0);
        } else if (choice < 50) {
            call(Records.RECV, partner, random.nextInt(20) == 0 ? -1 : tag, 0);
        } else if (choice < 68) {
            call(Records.IRECV, random.nextBoolean() ? -1 : partner, random.nextBoolean() ? -1 : tag, request);
        } else if (choice < 88) {
            add(Records.WAIT, 1);
            addFarStretch();
            add(
                    Records.COMPLETION,
                    random.nextInt(15) == 0 ? 1 : 0,
                    partner,
                    random.nextInt(),
                    random.nextInt(15) == 0 ? -1 : tag,
                    0,
                    request);
            advance();
            add(Records.WAIT, 0);
        } else if (choice < 90) {
            add(Records.CANCELLED, 0, 0, 0, 0, 0, request);
        } else if (choice == 90 && thread == 0 && random.nextInt(3) == 0) {
            define(HANDLES[2]);
        } else {
            add(Records.USER_EVENT, USER_TYPE, random.nextInt(5), 0, 0, 0, 0);
        }
        advance();
    }

    /** Now and then, more records and more time pass within one call than the merger keeps at hand. */
    private void addFarStretch() {
        int choice = random.nextInt(operations * 8 / 5);
        for (int left = choice == 0 ? 12_000 : 0; left > 0; left--) {
            now++;
            add(Records.USER_EVENT, USER_TYPE, left, 0, 0, 0, 0);
        }
        now += choice == 1 ? 5_000_000_000L : 0;
        advance();
    }

    private void call(int type, int partner, int tag, int request) {
        int handle = HANDLES[random.nextInt(HANDLES.length)];
        add(type, 1);
        advance();
        add(type, 0, partner, random.nextInt(5_000), tag, handle, request);
    }

    private void advance() {
        now += random.nextInt(30) == 0 && stepsBack ? -random.nextInt(20) : 5 * random.nextInt(4);
    }

    private void add(int type, long value) {
        add(type, value, 0, 0, 0, 0, 0);
    }

    private void add(int type, long value, int partner, int bytes, int tag, int handle, long aux) {
        items.add(new Item(thread, now, type, value, partner, bytes, tag, handle, aux));
    }

    public Path write(Path folder) throws IOException {
        try (RunFiles files = new RunFiles(folder, RecordFormat.USUAL)) {
            for (int task = 0; task < size; task++) {
                Traced traced = tasks.get(task);
                for (int number = 0; number < traced.threads; number++) {
                    String symbols = number == 0 ? "S " + traced.start + "\nS " + traced.meeting + "\n" : "";
                    try (RecordWriter out = files.addThread(traced.host, task, number, symbols)) {
                        for (Item item : traced.items) {
                            if (item.thread == number) {
                                out.message(item.partner, item.size, item.tag, item.handle)
                                        .aux(item.aux)
                                        .put(item.time, item.type, item.value);
                            }
                        }
                    }
                }
            }
        }
        return folder;
    }
}
