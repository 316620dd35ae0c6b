package mpj2prv.internal.edit.clocks;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.Tuples;

/** Finds the forward shifts in one sweep over the messages. It takes sends and receives in an order that respects cause and effect,
 * so each is moved only once: a task goes through its own in order of time, and stops at a receive until the matching send is taken.
 * For example, a message that leaves at 100 and arrives at 90 moves the receive to 100, and with it the receiver's later sends.
 *
 * <p>The messages must come sorted by the earlier of their two times. Memory holds only those under way, and those of stopped tasks. */
final class CausalSweep {
    // The columns of a message, in the order that messages are sorted by.
    private static final int EARLIER_END = 0;
    private static final int SENDER = 1;
    private static final int SENT = 2;
    private static final int RECEIVER = 3;
    private static final int RECEIVED = 4;
    static final int WIDTH = 5;

    // The columns of a jump that was found.
    static final int TASK = 0;
    static final int TIME = 1;
    static final int HEIGHT = 2;
    static final int JUMP_WIDTH = 3;

    private static final long NOT_YET = -1;
    private static final int LEAST_BETWEEN_SEARCHES = 1 << 10;

    private static final class Message {
        Timeline sender;
        Timeline receiver;
        long sent;
        long received;
        long movedSend = NOT_YET;
    }

    /** At one time receives come first, since they move the sends of that time too. */
    private record End(long time, boolean sends, long number, Message message) implements Comparable<End> {
        @Override
        public int compareTo(End other) {
            int order = Long.compare(time, other.time);
            order = order != 0 ? order : Boolean.compare(sends, other.sends);
            return order != 0 ? order : Long.compare(number, other.number);
        }
    }

    /** One task's ends that have not been taken. */
    private static final class Timeline {
        final int task;
        final PriorityQueue<End> ends = new PriorityQueue<>(2);
        long height;
        /** The message whose send it waits for, or null. */
        Message awaited;

        long lastSearch;

        Timeline(int task) {
            this.task = task;
        }
    }

    private final Timeline[] timelines;
    private final TupleSorter jumps;
    private final long[] jump = new long[JUMP_WIDTH];
    /** Ends that lie at or after the frontier. Before it, all are known. */
    private final PriorityQueue<End> ahead = new PriorityQueue<>();

    private final Deque<Timeline> ready = new ArrayDeque<>();
    private final Set<Timeline> waiting = new LinkedHashSet<>();
    private long held;
    private long searches;

    /** Each task's jumps are added to {@code jumps} in their order. */
    CausalSweep(int tasks, TupleSorter jumps) {
        timelines = new Timeline[tasks];
        Arrays.setAll(timelines, Timeline::new);
        this.jumps = jumps;
    }

    static long[] describe(int sender, long sent, int receiver, long received) {
        return new long[] {Math.min(sent, received), sender, sent, receiver, received};
    }

    void run(Tuples messages) {
        long number = 0;
        long searchAt = LEAST_BETWEEN_SEARCHES;
        for (long[] row; (row = messages.next()) != null; number++) {
            advanceTo(row[EARLIER_END]);
            Message message = new Message();
            message.sender = timelines[(int) row[SENDER]];
            message.receiver = timelines[(int) row[RECEIVER]];
            message.sent = row[SENT];
            message.received = row[RECEIVED];
            ahead.add(new End(message.sent, true, number, message));
            ahead.add(new End(message.received, false, number, message));
            // Tasks that wait for each other would let ends pile up. Cycles are searched for only when the pile
            // has doubled, which costs little.
            if (held > searchAt) {
                breakCycles();
                searchAt = 2 * held + LEAST_BETWEEN_SEARCHES;
            }
        }
        advanceTo(Long.MAX_VALUE);
        breakCycles();
    }

    private void advanceTo(long frontier) {
        while (!ahead.isEmpty() && ahead.peek().time < frontier) {
            End end = ahead.poll();
            Timeline timeline = end.sends ? end.message.sender : end.message.receiver;
            timeline.ends.add(end);
            held++;
            ready.add(timeline);
        }
        drain();
    }

    private void drain() {
        for (Timeline timeline; (timeline = ready.poll()) != null; ) {
            while (timeline.awaited == null && !timeline.ends.isEmpty()) {
                take(timeline, timeline.ends.peek());
            }
        }
    }

    private void take(Timeline timeline, End end) {
        Message message = end.message;
        if (end.sends) {
            release(message, Jumps.moved(end.time, timeline.height));
        } else if (message.movedSend == NOT_YET) {
            timeline.awaited = message;
            waiting.add(timeline);
            return;
        } else if (message.movedSend > Jumps.moved(end.time, timeline.height)) {
            timeline.height = Jumps.heightOf(end.time, message.movedSend - end.time);

            jump[TASK] = timeline.task;
            jump[TIME] = end.time;
            jump[HEIGHT] = timeline.height;
            jumps.add(jump);
        }
        timeline.ends.poll();
        held--;
    }

    private void release(Message message, long movedSend) {
        message.movedSend = movedSend;
        if (message.receiver.awaited == message) {
            message.receiver.awaited = null;
            waiting.remove(message.receiver);
            ready.add(message.receiver);
        }
    }

    /** Each waiting task waits for one other, so following them finds every cycle. */
    private void breakCycles() {
        for (List<Timeline> cycles = findCycles(); !cycles.isEmpty(); cycles = findCycles()) {
            for (Timeline member : cycles) {
                release(weakestLink(member), 0);
            }
            drain();
        }
    }

    /** Returns one task of each cycle. */
    private List<Timeline> findCycles() {
        List<Timeline> cycles = new ArrayList<>();
        long first = searches + 1;
        for (Timeline start : waiting) {
            Timeline at = start;
            for (searches++; at.awaited != null && at.lastSearch < first; at = at.awaited.sender) {
                at.lastSearch = searches;
            }
            if (at.awaited != null && at.lastSearch == searches) {
                cycles.add(at);
            }
        }
        return cycles;
    }

    /** Chooses the message of a cycle whose order is given up. If every task of the cycle sends at the very time that it receives, the latest message can go first at no cost. Otherwise a message was paired wrongly, most likely the one that runs backwards furthest. */
    private static Message weakestLink(Timeline member) {
        Message latest = member.awaited;
        Message mostBackward = member.awaited;
        boolean simultaneous = true;
        Timeline at = member;
        do {
            Message message = at.awaited;
            simultaneous &= message.sent == message.sender.awaited.received;
            latest = arrival(message) > arrival(latest) ? message : latest;
            boolean worse = message.sent - message.received > mostBackward.sent - mostBackward.received;
            mostBackward = worse ? message : mostBackward;
            at = message.sender;
        } while (at != member);
        return simultaneous ? latest : mostBackward;
    }

    private static long arrival(Message message) {
        return Jumps.moved(message.received, message.receiver.height);
    }
}
