package mpj2prv.configurations;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.internal.cfg.semantic.ThreadFunction;
import mpj2prv.support.Disk;

/**
 * A random trace of three tasks with two threads each, and a plain model of the thread functions: the value at one time, found by looking at all records. No two records have one time, so the model needs no rules for ties.
 */
final class PlainTrace {
    static final int THREADS = 6;
    static final int END = 3000;

    record State(int thread, int begin, int end, int state) {}

    record Event(int thread, int time, int type, int value) {}

    record Message(int sender, int receiver, int sent, int posted, int arrived, int size) {
        int completion() {
            return Math.max(posted, arrived);
        }
    }

    record Interval(int begin, int end, double value) {}

    final List<State> states = new ArrayList<>();
    final List<Event> events = new ArrayList<>();
    final List<Message> messages = new ArrayList<>();

    PlainTrace(int seed) {
        Random random = new Random(seed);
        List<Integer> free = new ArrayList<>(IntStream.range(1, END).boxed().toList());
        Collections.shuffle(free, random);
        Iterator<Integer> times = free.iterator();
        for (int thread = 0; thread < THREADS; thread++) {
            int[] bounds = IntStream.generate(times::next).limit(20).sorted().toArray();
            for (int i = 1; i < bounds.length; i++) {
                if (random.nextInt(5) > 0) {
                    states.add(new State(thread, bounds[i - 1], bounds[i], 1 + 2 * random.nextInt(3)));
                }
            }
            for (int i = 0; i < 30; i++) {
                events.add(new Event(
                        thread, times.next(), 10 + 10 * random.nextInt(3), Math.max(0, random.nextInt(6) - 1)));
            }
            for (int i = 0; i < 8; i++) {
                messages.add(new Message(
                        thread,
                        (thread + 1 + random.nextInt(THREADS - 1)) % THREADS,
                        times.next(),
                        times.next(),
                        times.next(),
                        1000 << random.nextInt(4)));
            }
        }
    }

    private static String place(int thread) {
        return (thread + 1) + ":1:" + (thread / 2 + 1) + ":" + (thread % 2 + 1);
    }

    /** Its lines are not sorted. Threads 1 to 4 are on the first node. */
    Path write(Path file) {
        StringBuilder text =
                new StringBuilder("#Paraver (01/01/2024 at 00:00):" + END + "_ns:2(4,2):1:3(2:1,2:1,2:2)\n");
        states.forEach(it -> text.append("1:%s:%d:%d:%d\n".formatted(place(it.thread), it.begin, it.end, it.state)));
        events.forEach(it -> text.append("2:%s:%d:%d:%d\n".formatted(place(it.thread), it.time, it.type, it.value)));
        messages.forEach(it -> text.append("3:%s:%d:%d:%s:%d:%d:%d:1\n"
                .formatted(place(it.sender), it.sent, it.sent, place(it.receiver), it.posted, it.arrived, it.size)));
        Disk.write(file, text.toString());
        return file;
    }

    private Stream<Event> eventsOf(int thread) {
        return events.stream().filter(it -> it.thread == thread && it.type != 30);
    }

    /** With the parameters that {@link #parametersOf} gives. */
    double value(ThreadFunction function, int thread, int time) {
        Optional<State> in = states.stream()
                .filter(it -> it.thread == thread && it.begin <= time && time < it.end)
                .findAny();
        int state = in.map(State::state).orElse(0);
        boolean hasBegun = states.stream().anyMatch(it -> it.thread == thread && it.begin <= time);
        Optional<Event> last = eventsOf(thread).filter(it -> it.time <= time).max(Comparator.comparingInt(Event::time));
        Optional<Event> next = eventsOf(thread).filter(it -> it.time > time).min(Comparator.comparingInt(Event::time));
        int value = last.map(Event::value).orElse(0);
        int from = last.map(Event::time).orElse(0);
        int gap = next.map(it -> it.time - from).orElse(0);
        IntPredicate between = at -> last.isPresent() && at > from && at < from + gap;
        List<Message> sent = messages.stream().filter(it -> it.sender == thread).toList();
        List<Message> received =
                messages.stream().filter(it -> it.receiver == thread).toList();
        Predicate<Message> flies = it -> it.sent <= time && time < it.completion();
        double sentBytes = sum(sent, it -> between.test(it.sent), Message::size);
        return switch (function) {
            case STATE_AS_IS -> state;
            case USEFUL -> state == 1 ? 1 : 0;
            case GIVEN_STATE -> state == 1 ? 0 : state;
            case NOT_IN_STATE -> hasBegun && state != 3 && state != 5 ? 1 : 0;
            case STATE_DURATION -> state < 3 ? 0 : in.get().end - in.get().begin;
            case LAST_VALUE -> value;
            case NEXT_VALUE -> next.map(Event::value).orElse(0);
            case LAST_RATE -> gap == 0 ? 0 : 100.0 * value / gap;
            case NEXT_RATE -> gap == 0 ? 0 : 100.0 * next.get().value / gap;
            case BETWEEN_EVENTS -> last.isPresent() ? gap : 0;
            case IN_VALUES -> last.isPresent() && (value == 0 || value == 2) ? 1 : 0;
            case NOT_IN_VALUES -> last.isPresent() && value != 0 && value != 2 ? 1 : 0;
            case IN_RANGE -> value == 2 || value == 3 ? 1 : 0;
            case EVENT_SENT_BYTES -> sentBytes;
            case EVENT_BYTES ->
                sentBytes
                        + sum(received, it -> between.test(it.posted), Message::size)
                        + sum(received, it -> it.arrived > it.posted && between.test(it.arrived), Message::size);
            case SEND_BANDWIDTH -> sum(sent, flies, it -> it.size / 2.0 / (it.completion() - it.sent));
            case RECEIVE_BANDWIDTH -> sum(received, flies, it -> it.size / 2.0 / (it.completion() - it.sent));
            case SENT_MESSAGES -> sum(sent, flies, it -> 1);
            case RECEIVED_MESSAGES -> sum(received, flies, it -> 1);
            case SENT_BYTES -> sum(sent, flies, Message::size);
            case RECEIVED_BYTES -> sum(received, flies, Message::size);
            case NEGATIVE_MESSAGES -> sum(received, it -> it.completion() <= time && time < it.sent, it -> 1);
            case PARTNER ->
                sent.stream()
                        .filter(it -> it.sent <= time)
                        .max(Comparator.comparingInt(Message::sent))
                        .map(it -> it.receiver + 1)
                        .orElse(0);
            case RECEIVE_PARTNER ->
                received.stream().noneMatch(it -> it.posted <= time)
                                && received.stream().noneMatch(it -> it.completion() <= time)
                        ? 0
                        : received.stream()
                                .filter(it -> it.completion() > time)
                                .min(Comparator.comparingInt(Message::completion))
                                .map(it -> it.sender + 1)
                                .orElse(0);
            case THREAD_ID -> thread + 1;
            case NODE_ID -> hasBegun || last.isPresent() ? thread / 4 + 1 : 0;
        };
    }

    static String parametersOf(ThreadFunction function) {
        return switch (function) {
            case GIVEN_STATE, NOT_IN_STATE, STATE_DURATION -> "2 3 5";
            case LAST_RATE, NEXT_RATE -> "1 100";
            case IN_VALUES, NOT_IN_VALUES -> "2 0 2";
            case IN_RANGE -> "1 2, 1 3";
            case SEND_BANDWIDTH, RECEIVE_BANDWIDTH -> "1 2";
            default -> "";
        };
    }

    private static double sum(List<Message> some, Predicate<Message> test, ToDoubleFunction<Message> amount) {
        return some.stream().filter(test).mapToDouble(amount).sum();
    }

    /** Of Last Evt Val or State As Is. */
    List<Interval> intervals(ThreadFunction function, int thread) {
        Stream<Integer> changes = function == ThreadFunction.LAST_VALUE
                ? eventsOf(thread).map(Event::time)
                : states.stream().filter(it -> it.thread == thread).flatMap(it -> Stream.of(it.begin, it.end));
        List<Integer> bounds =
                Stream.concat(changes, Stream.of(0, END)).distinct().sorted().toList();
        return IntStream.range(1, bounds.size())
                .mapToObj(
                        i -> new Interval(bounds.get(i - 1), bounds.get(i), value(function, thread, bounds.get(i - 1))))
                .toList();
    }
}
