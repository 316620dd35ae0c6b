package mpj2prv.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import mpj2prv.support.Prv;

/** The manual's rules for a cut, applied to a whole trace in memory. {@code tasks} are those kept, in rising order. */
record PlainCut(long from, long to, List<Integer> tasks, Set<Long> dropped, boolean keepsMessages) {
    private static final long MODE = 40_000_018;
    /** Of the types in a random run, those whose values last: the user's, the MPI calls, the application, the mode. */
    private static final Set<Long> LASTING = Set.of(7_000L, 50_000_001L, 40_000_001L, MODE);

    List<Object> options() {
        List<Object> options =
                new ArrayList<>(List.of("-from", from + "ns", "-to", to + "ns", "-tasks", joined(tasks)));
        options.addAll(dropped.isEmpty() ? List.of() : List.of("-drop", joined(dropped)));
        options.addAll(keepsMessages ? List.of() : List.of("-no-messages"));
        return options;
    }

    private static String joined(Collection<?> numbers) {
        return numbers.stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    List<Prv.State> states(Prv whole) {
        return whole.states().stream()
                .filter(state -> keeps(state.row()) && clip(state.begin()) < clip(state.end()))
                .map(state ->
                        new Prv.State(renamed(state.row()), clip(state.begin()), clip(state.end()), state.state()))
                .toList();
    }

    List<Prv.Message> messages(Prv whole) {
        return whole.messages().stream()
                .filter(message -> keepsMessages && keeps(message.sender()) && keeps(message.receiver()))
                .filter(message -> holds(message.logicalSend()) && holds(message.physicalReceive()))
                .map(message -> new Prv.Message(
                        renamed(message.sender()),
                        clip(message.logicalSend()),
                        clip(message.physicalSend()),
                        renamed(message.receiver()),
                        clip(message.logicalReceive()),
                        clip(message.physicalReceive()),
                        message.size(),
                        message.tag()))
                .toList();
    }

    List<Prv.Event> events(Prv whole) {
        List<Prv.Event> kept = new ArrayList<>();
        Map<String, Prv.Event> atStart = new HashMap<>();
        Map<String, Prv.Event> atEnd = new HashMap<>();

        for (Prv.Event event : whole.events()) {

            if (!keeps(event.row()) || dropped.contains(event.type()) || event.time() >= to) {
                continue;
            }
            if (LASTING.contains(event.type())) {
                atEnd.put(event.row() + " " + event.type(), event);
            }
            if (LASTING.contains(event.type()) && event.time() <= from && from > 0) {
                atStart.put(event.row() + " " + event.type(), event);
            } else if (holds(event.time())) {
                kept.add(moved(event, event.time(), event.value()));
            }
        }
        Predicate<Prv.Event> open = event -> event.value() != 0;
        atStart.values().stream().filter(open).forEach(event -> kept.add(moved(event, from, event.value())));
        atEnd.values().stream()
                .filter(open.and(event -> event.type() != MODE))
                .forEach(event -> kept.add(moved(event, whole.endTime(), 0)));
        return kept;
    }

    private Prv.Event moved(Prv.Event event, long time, long value) {
        return new Prv.Event(renamed(event.row()), clip(time), event.type(), value);
    }

    private boolean holds(long time) {
        return time >= from && time < to;
    }

    long clip(long time) {
        return Math.max(from, Math.min(to, time)) - from;
    }

    private boolean keeps(String row) {
        return tasks.contains(task(row));
    }

    private String renamed(String row) {
        return "1." + (tasks.indexOf(task(row)) + 1) + row.substring(row.lastIndexOf('.'));
    }

    static int task(String row) {
        return Integer.parseInt(row.split("\\.")[1]);
    }
}
