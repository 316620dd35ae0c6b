package mpj2prv.internal.timeline.index;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/** A trace whose intervals range from instants to nearly its whole length, and the same intervals as plain lists. */
final class RandomTrace {
    /** {@code other} is a message's receiver, and otherwise the thread again. */
    record Interval(int thread, int other, long begin, long end, long value) {}

    private record Line(long time, String text) {}

    static final long TYPE = 500;

    final int threads;
    final long end;
    final Map<Long, List<Interval>> layers =
            Map.of(Layer.STATES, new ArrayList<>(), Layer.MESSAGES, new ArrayList<>(), TYPE, new ArrayList<>());
    private final List<Line> lines = new ArrayList<>();
    private final Random random;

    RandomTrace(Random random) {
        this.random = random;
        threads = 1 + random.nextInt(20);
        end = 2_000L << random.nextInt(30);
        for (int thread = 0; thread < threads; thread++) {
            long[] times = times();
            for (int i = 0; i + 1 < times.length; i++) {
                addState(thread, times[i], times[i + 1]);
            }
            times = times();
            for (int i = 0; i < times.length; i++) {
                addEvent(thread, times[i], i + 1 < times.length ? times[i + 1] : end);
            }
            for (long time : times()) {
                addMessage(thread, time);
            }
        }
        // mpi2prv leaves some traces out of order.
        if (random.nextInt(4) == 0) {
            Collections.shuffle(lines, random);
        } else {
            lines.sort(Comparator.comparingLong(Line::time));
        }
    }

    /** Half of all threads crowd their records into a small part of the run. */
    private long[] times() {
        long length = random.nextBoolean() ? end : end / 100;
        long start = random.nextLong(end - length + 1);
        return random.longs(2 + random.nextInt(400), start, start + length)
                .sorted()
                .distinct()
                .toArray();
    }

    private void addState(int thread, long begin, long until) {
        int state = 1 + random.nextInt(3);
        layers.get(Layer.STATES).add(new Interval(thread, thread, begin, until, state));
        lines.add(new Line(begin, "1:" + place(thread) + begin + ":" + until + ":" + state));
    }

    private void addEvent(int thread, long time, long next) {
        int value = random.nextInt(5);
        layers.get(TYPE).add(new Interval(thread, thread, time, next, value));
        lines.add(new Line(time, "2:" + place(thread) + time + ":" + TYPE + ":" + value));
    }

    private void addMessage(int sender, long sent) {
        int receiver = random.nextInt(threads);
        long received =
                random.nextInt(20) == 0 ? random.nextLong(end) : Math.min(end, sent + random.nextLong(end / 500));
        int bytes = random.nextInt(1 << 20);
        layers.get(Layer.MESSAGES)
                .add(new Interval(sender, receiver, Math.min(sent, received), Math.max(sent, received), bytes));
        lines.add(new Line(
                sent,
                "3:" + place(sender) + sent + ":" + sent + ":" + place(receiver) + received + ":" + received + ":"
                        + bytes + ":0"));
    }

    private static String place(int thread) {
        return "1:1:1:" + (thread + 1) + ":";
    }

    Path write(Path file) throws IOException {
        return Files.writeString(
                file,
                "#Paraver (01/01/2024 at 00:00):" + end + "_ns:1(1):1:1(" + threads + ":1),0\n"
                        + lines.stream().map(line -> line.text + "\n").collect(Collectors.joining()));
    }
}
