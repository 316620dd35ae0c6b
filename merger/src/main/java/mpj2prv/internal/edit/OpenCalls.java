package mpj2prv.internal.edit;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.runs.Actor;
import mpj2prv.internal.runs.Reference;
import mpj2prv.internal.runs.TaskOutput;
import mpj2prv.internal.translate.Catalog;
import mpj2prv.internal.translate.CounterTypes;
import mpj2prv.internal.translate.EventType.Shape;

/** The calls and values that are in force on each of a task's rows: at the start of a cut, and at its end. */
final class OpenCalls {
    /** Deeper than real calls nest. It keeps a type whose ends are lost from growing with the trace. */
    private static final int DEEPEST = 1024;

    /** One type on one row. */
    private static final class Stack {
        final LongArrayList values = new LongArrayList(2);
        long key = -1;
        int type;
        Shape shape;
        long actor;
        Reference reference;

        /** Null until the first event after the start. */
        LongArrayList atStart;
    }

    private final Catalog catalog;
    private final Long2ObjectOpenHashMap<Stack> stacks = new Long2ObjectOpenHashMap<>();
    private final List<Stack> inOrder = new ArrayList<>();
    private Stack latest = new Stack();

    OpenCalls(Catalog catalog) {
        this.catalog = catalog;
    }

    void clear() {
        stacks.clear();
        inOrder.clear();
        latest = new Stack();
    }

    /** Returns whether the type is one whose values last. */
    boolean note(long actor, int type, long value, Reference reference, boolean early) {
        int row = Actor.virtualThread(actor) == 0 ? Actor.thread(actor) + 1 : Actor.virtualThread(actor);
        long key = ((long) row << 32) | Integer.toUnsignedLong(type);
        Stack stack = latest.key == key ? latest : find(key, type);
        if (stack.shape == Shape.POINT) {
            return false;
        }
        latest = stack;
        stack.actor = actor;
        if (!early && stack.atStart == null) {
            stack.atStart = stack.values.clone();
        }
        boolean opens = value != 0 || reference != Reference.NONE || stack.shape == Shape.SETTING;
        int depth = stack.values.size();
        if (depth > 0 && (!opens || stack.shape != Shape.NESTED || depth == DEEPEST)) {
            stack.values.popLong();
        }
        if (opens) {
            stack.values.add(value);
            stack.reference = reference;
        }
        return true;
    }

    private Stack find(long key, int type) {
        Stack stack = stacks.get(key);
        if (stack == null) {
            stack = new Stack();
            stack.key = key;
            stack.type = type;
            stack.shape = shapeOf(type);
            stacks.put(key, stack);
            inOrder.add(stack);
        }
        return stack;
    }

    /** Of the types that no model declares, counters and statistics are readings, and the rest are the user's. */
    private Shape shapeOf(int type) {
        boolean reading =
                (type > CounterTypes.ACTIVE_SET && type < 48_000_000) || (type >= 54_000_000 && type <= 54_000_200);
        return catalog.type(type) != null ? catalog.type(type).shape() : reading ? Shape.POINT : Shape.LEVEL;
    }

    void reopen(TaskOutput output) {
        for (Stack stack : inOrder) {
            LongArrayList open = stack.atStart == null ? stack.values : stack.atStart;
            for (int i = 0; i < open.size(); i++) {
                output.event(stack.actor, 0, stack.type, open.getLong(i), stack.reference);
            }
        }
    }

    void close(TaskOutput output, long time) {
        for (Stack stack : inOrder) {
            for (int i = 0; i < stack.values.size() && stack.shape != Shape.SETTING; i++) {
                output.event(stack.actor, time, stack.type, 0, Reference.NONE);
            }
        }
    }
}
