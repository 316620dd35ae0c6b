package mpj2prv.internal.analysis.report;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Plays a random MPI program with functions, counters, late partners and collectives of parts of the world, and gives its trace. */
final class RandomProgram {
    static final int TASKS = 4;
    private static final int POINT_TO_POINT = 50000001;
    private static final int COLLECTIVE = 50000002;
    private static final int OTHER = 50000003;
    private static final int ONE_SIDED = 50000004;
    private static final int FUNCTION = 60000019;
    private static final int[][] COMMUNICATORS = {{0, 1, 2, 3}, {0, 1}, {2, 3}, {1, 2}};

    private final Random random;
    private final int threads;
    private final StringBuilder lines = new StringBuilder();
    private final long[] now = new long[TASKS];
    private final int[] depth = new int[TASKS];

    /** A {@code hybrid} program has MPI_Init and no immediate collectives, so its replay is cut into sections. It also has regions, I/O, polls and windows. */
    RandomProgram(Random random, boolean isHybrid) {
        this.random = random;
        threads = isHybrid ? 3 : 1;
        long pattern = random.nextLong();
        if (isHybrid) {
            together(OTHER, 31);
        }
        for (int iteration = 0; iteration < (isHybrid ? 1500 : 150); iteration++) {
            Random choice = new Random(random.nextInt(10) == 0 ? random.nextLong() : pattern);
            for (int step = 0; step < 12; step++) {
                int task = choice.nextInt(TASKS);
                switch (choice.nextInt(6)) {
                    case 0, 1 -> message(task, (task + 1 + choice.nextInt(TASKS - 1)) % TASKS, choice.nextBoolean());
                    case 2 -> immediateMessage(task, (task + 1) % TASKS);
                    case 3 -> collective(choice.nextInt(COMMUNICATORS.length), 7 + choice.nextInt(4));
                    case 4 -> {
                        if (!isHybrid) {
                            immediateBarrier(choice.nextInt(COMMUNICATORS.length));
                        }
                    }
                    default -> enterOrLeave(task);
                }
                if (isHybrid) {
                    addHybridStep(task, choice.nextInt(12));
                }
            }
            if (isHybrid) {
                collective(0, 10);
            }
        }
        if (isHybrid) {
            together(OTHER, 32);
        }
    }

    private void addHybridStep(int task, int choice) {
        switch (choice) {
            case 0, 1 -> region(task);
            case 2 -> pause(task, 40000004, 2);
            case 3 -> pause(task, 40000003, 1);
            case 4 -> together(ONE_SIDED, 68);
            case 5 -> poll(task, (task + 1) % TASKS);
            case 6 -> largeImmediateSend(task, (task + 2) % TASKS);
            case 7 -> lock(task, (task + 1) % TASKS);
            default -> work(task);
        }
    }

    private void together(int type, int call) {
        long last = IntStream.range(0, TASKS).mapToLong(this::work).max().orElseThrow();
        IntStream.range(0, TASKS).forEach(task -> call(task, type, call, last));
    }

    private void pause(int task, int type, int value) {
        work(task);
        events(task, type, value, 40000011, 4096);
        stay(task, 12, now[task] + 1 + random.nextInt(2000));
        events(task, type, 0);
    }

    /** The workers may wait for a lock first. */
    private void region(int task) {
        long begin = work(task);
        long end = begin;
        for (int thread = 2; thread <= threads; thread++) {
            String place = ":" + (task + 1) + ":1:" + (task + 1) + ":" + thread + ":";
            long locked = begin + 1 + random.nextInt(300);
            long done = locked + 1 + random.nextInt(1500);
            lines.append("2" + place + begin + ":60000018:7:60000007:3\n1" + place + begin + ":" + locked + ":5\n2"
                    + place + locked + ":60000007:0\n");
            lines.append("1" + place + locked + ":" + done + ":1\n2" + place + done + ":60000018:0\n");
            end = Math.max(end, done);
        }
        events(task, 60000018, 7);
        work(task);
        events(task, 60000018, 0);
        stay(task, 7, Math.max(end, now[task]) + 5);
    }

    private void poll(int sender, int receiver) {
        work(receiver);
        long posted = call(receiver, POINT_TO_POINT, 4, 0);
        long sent = work(sender);
        long left = call(sender, POINT_TO_POINT, 1, 0);
        long since = work(receiver);
        events(receiver, 50000304, 0);
        stay(receiver, 1, Math.max(since, left) + 10);
        events(receiver, 50000305, (now[receiver] - since) / 2, 50000304, 3);
        line(sender, sent, left, receiver, posted, call(receiver, OTHER, 39, 0), 8);
    }

    private void largeImmediateSend(int sender, int receiver) {
        long sent = work(sender);
        long left = call(sender, POINT_TO_POINT, 3, 0);
        long posted = work(receiver);
        work(sender);
        line(
                sender,
                sent,
                left,
                receiver,
                posted,
                call(receiver, POINT_TO_POINT, 2, call(sender, POINT_TO_POINT, 5, posted)),
                100_000);
    }

    private void lock(int holder, int waiter) {
        long unlocked = work(holder);
        call(holder, ONE_SIDED, 75, 0);
        work(waiter);
        call(waiter, ONE_SIDED, 74, unlocked);
    }

    long end() {
        return Arrays.stream(now).max().orElseThrow();
    }

    String text() {
        StringBuilder text = new StringBuilder("#Paraver (01/01/2024 at 00:00):" + end()
                + "_ns:1(4):1:4(T:1,T:1,T:1,T:1),4\n".replace("T", String.valueOf(threads)));
        for (int id = 0; id < COMMUNICATORS.length; id++) {
            text.append("c:1:" + (id + 1) + ":" + COMMUNICATORS[id].length);
            Arrays.stream(COMMUNICATORS[id]).forEach(task -> text.append(':').append(task + 1));
            text.append('\n');
        }
        return text.append(lines).toString();
    }

    private static String place(int task) {
        return ":" + (task + 1) + ":1:" + (task + 1) + ":1:";
    }

    private void events(int task, Object... typesAndValues) {
        lines.append("2" + place(task) + now[task]);
        Arrays.stream(typesAndValues).forEach(field -> lines.append(':').append(field));
        lines.append('\n');
    }

    private void stay(int task, int state, long until) {
        lines.append("1" + place(task) + now[task] + ":" + until + ":" + state + "\n");
        now[task] = until;
    }

    private long work(int task) {
        stay(task, 1, now[task] + 1 + random.nextInt(random.nextInt(50) == 0 ? 20_000 : 1000));
        events(task, 42000050, random.nextInt(900), 42000059, random.nextInt(900));
        return now[task];
    }

    private void enterOrLeave(int task) {
        work(task);
        boolean leaves = depth[task] > random.nextInt(4);
        depth[task] += leaves ? -1 : 1;
        events(task, FUNCTION, leaves ? 0 : 1 + random.nextInt(3));
    }

    private long call(int task, int type, int call, long awaited) {
        events(task, type, call, 70000001, 1 + call % 3, 80000001, call);
        stay(task, 3, Math.max(now[task], awaited) + 1 + random.nextInt(50));
        events(task, type, 0, 42000050, 5, 42000059, 7);
        return now[task];
    }

    private void line(int sender, long sent, long left, int receiver, long posted, long arrived, int bytes) {
        lines.append("3" + place(sender) + sent + ":" + left + place(receiver) + posted + ":" + arrived + ":" + bytes
                + ":0\n");
    }

    private void message(int sender, int receiver, boolean isLarge) {
        long sent = work(sender);
        long posted = work(receiver);
        long left = call(sender, POINT_TO_POINT, 1, isLarge ? posted : 0);
        line(sender, sent, left, receiver, posted, call(receiver, POINT_TO_POINT, 2, left), isLarge ? 100_000 : 8);
    }

    private void immediateMessage(int sender, int receiver) {
        work(receiver);
        long posted = call(receiver, POINT_TO_POINT, 4, 0);
        long sent = work(sender);
        long left = call(sender, POINT_TO_POINT, 3, 0);
        work(receiver);
        line(sender, sent, left, receiver, posted, call(receiver, POINT_TO_POINT, 5, left), 64);
    }

    /** The calls are MPI_Bcast, MPI_Barrier, MPI_Reduce and MPI_Allreduce. The first member is the root. */
    private void collective(int id, int call) {
        int[] members = COMMUNICATORS[id];
        long last = Arrays.stream(members).mapToLong(this::work).max().orElseThrow();
        long ofRoot = now[members[0]];
        for (int task : members) {
            boolean isRoot = task == members[0];
            events(task, 50100004, id + 1, 50100003, isRoot ? 1 : 0);
            call(task, COLLECTIVE, call, call == 7 ? ofRoot : call == 9 && !isRoot ? 0 : last);
        }
    }

    private void immediateBarrier(int id) {
        long last = Arrays.stream(COMMUNICATORS[id]).mapToLong(this::work).max().orElseThrow();
        for (int task : COMMUNICATORS[id]) {
            events(task, 50100004, id + 1);
            call(task, COLLECTIVE, 156, 0);
            work(task);
            call(task, POINT_TO_POINT, 5, last);
        }
    }
}
