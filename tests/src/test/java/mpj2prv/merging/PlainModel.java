package mpj2prv.merging;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.benchmarks.Records;
import mpj2prv.support.Prv;

/** What a {@link RandomRun} means, worked out in memory in the most obvious way. */
final class PlainModel {
    private record Call(int state, int code) {}

    private record Change(long time, int state) {}

    private record Send(int task, String row, int receiver, int context, int tag, long logical, long physical) {}

    private static final class Receive {
        int task;
        int context;
        long logical;
        int sender = -1;
        String row;
        RandomRun.Item end;
        long physical;
    }

    private static final Map<Integer, Call> CALLS = Map.of(
            Records.SEND,
            new Call(4, 1),
            Records.RECV,
            new Call(3, 2),
            Records.ISEND,
            new Call(10, 3),
            Records.IRECV,
            new Call(11, 4),
            Records.WAIT,
            new Call(8, 5));

    final List<Prv.State> states = new ArrayList<>();
    final List<Prv.Event> events = new ArrayList<>();
    final List<Prv.Message> messages = new ArrayList<>();
    long endTime;

    private final Map<String, List<Change>> changes = new HashMap<>();
    private final List<Send> sends = new ArrayList<>();
    private final List<Receive> receives = new ArrayList<>();

    PlainModel(RandomRun run) {
        Map<String, Long> meetings = new HashMap<>();
        run.tasks.forEach(task -> meetings.merge(task.host(), task.meeting(), Math::max));
        long origin = run.tasks.stream()
                .mapToLong(task -> task.start() - meetings.get(task.host()))
                .min()
                .orElseThrow();
        for (int task = 0; task < run.tasks.size(); task++) {
            translate(
                    task,
                    inReadingOrder(run.tasks.get(task)),
                    -meetings.get(run.tasks.get(task).host()) - origin);
        }
        changes.forEach(this::addStates);
        sends.forEach(this::pair);
    }

    /** Threads take turns by time, but each keeps its own order where it steps back. */
    private static List<RandomRun.Item> inReadingOrder(RandomRun.Traced task) {
        Map<RandomRun.Item, Long> turns = new IdentityHashMap<>();
        long[] latest = new long[task.threads()];
        for (RandomRun.Item item : task.items()) {
            latest[item.thread()] = Math.max(latest[item.thread()], item.time());
            turns.put(item, latest[item.thread()]);
        }
        return task.items().stream().sorted(Comparator.comparing(turns::get)).toList();
    }

    private void translate(int task, List<RandomRun.Item> items, long shift) {
        Map<Integer, Integer> contexts = new HashMap<>();
        Map<Long, Receive> posted = new HashMap<>();
        Map<String, Long> began = new HashMap<>();
        int definitions = 0;
        for (RandomRun.Item item : items) {
            String row = "1." + (task + 1) + "." + (item.thread() + 1);
            long time = item.time() + shift;
            endTime = Math.max(endTime, time);
            show(item, row, time);
            int type = item.type();
            if (type == Records.COMMUNICATOR && item.value() == 1) {
                contexts.put(item.handle(), definitions++);
            } else if (CALLS.containsKey(type) && item.value() == 1) {
                began.put(row, time);
            } else if (type == Records.SEND || type == Records.ISEND) {
                sends.add(new Send(
                        task, row, item.partner(), contexts.get(item.handle()), item.tag(), began.get(row), time));
            } else if (type == Records.RECV) {
                complete(post(task, contexts.get(item.handle()), began.get(row)), item, row, time);
            } else if (type == Records.IRECV) {
                posted.put(item.aux(), post(task, contexts.get(item.handle()), time));
            } else if (type == Records.COMPLETION || type == Records.CANCELLED) {
                Receive receive = posted.remove(item.aux());
                if (receive != null && type == Records.COMPLETION && item.value() == 0 && item.tag() >= 0) {
                    complete(receive, item, row, time);
                }
            }
        }
    }

    private void show(RandomRun.Item item, String row, long time) {
        int outside = item.thread() == 0 ? 1 : 0;
        boolean begins = item.value() == 1;
        Call call = CALLS.get(item.type());
        if (call != null) {
            change(row, time, begins ? call.state : outside);
            events.add(new Prv.Event(row, time, 50_000_001, begins ? call.code : 0));
        } else if (item.type() == Records.USER_EVENT) {
            events.add(new Prv.Event(row, time, item.value(), item.partner()));
        } else if (item.type() == Records.MODE) {
            change(row, time, outside);
            events.add(new Prv.Event(row, time, Records.MODE, 1));
        } else if (item.type() == Records.APPLICATION) {
            change(row, time, begins ? 2 : 0);
            events.add(new Prv.Event(row, time, Records.APPLICATION, item.value()));
            events.add(new Prv.Event(row, time, 40_000_050, item.time()));
        }
    }

    private void change(String row, long time, int state) {
        List<Change> own = changes.computeIfAbsent(row, unused -> new ArrayList<>(List.of(new Change(0, 2))));
        if (own.get(own.size() - 1).state != state) {
            own.add(new Change(time, state));
        }
    }

    private void addStates(String row, List<Change> own) {
        for (int i = 0; i + 1 < own.size(); i++) {
            if (own.get(i).state != 0 && own.get(i + 1).time > own.get(i).time) {
                states.add(new Prv.State(row, own.get(i).time, own.get(i + 1).time, own.get(i).state));
            }
        }
    }

    private Receive post(int task, int context, long logical) {
        Receive receive = new Receive();
        receive.task = task;
        receive.context = context;
        receive.logical = logical;
        receives.add(receive);
        return receive;
    }

    private static void complete(Receive receive, RandomRun.Item end, String row, long time) {
        receive.sender = end.partner();
        receive.end = end;
        receive.row = row;
        receive.physical = time;
    }

    /** Each send takes the earliest posted receive that fits. */
    private void pair(Send send) {
        for (Receive receive : receives) {
            if (receive.sender == send.task
                    && receive.task == send.receiver
                    && receive.context == send.context
                    && (receive.end.tag() == send.tag || receive.end.tag() == -1)) {
                messages.add(new Prv.Message(
                        send.row,
                        send.logical,
                        send.physical,
                        receive.row,
                        receive.logical,
                        receive.physical,
                        Integer.toUnsignedLong(receive.end.size()),
                        Integer.toUnsignedLong(receive.end.tag())));
                receives.remove(receive);
                return;
            }
        }
    }
}
