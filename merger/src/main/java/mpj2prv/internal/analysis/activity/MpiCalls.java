package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Trait;

/** Follows one thread through its code and its MPI calls. As in Paraver, a call lasts until the next event of its type. */
final class MpiCalls {
    /** What an event has said of the call that it came with. */
    private static final class Detail {
        long time = -1;
        long value;

        long since(long begin, long otherwise) {
            return time >= begin ? value : otherwise;
        }
    }

    private final ThreadLog log;
    private final Scope scope;
    private final Vocabulary vocabulary;
    private final Figures figures;
    private final boolean timesCalls;
    private final long[] context;
    private final long[] step = new long[Steps.WIDTH];
    private int outsideContext;

    // By family. Calls of different families may nest, and their time must count once.
    private final long[] openCall;
    private final long[] openedAt;
    private int depth;
    private long outermost;
    private long enteredAt;
    private long timeOfInner;

    private final Detail caller = new Detail();
    private final Detail callerLine = new Detail();
    private final long[] outerFrames;
    private long outerFramesTime = -1;
    private final Detail communicator = new Detail();
    private final Detail root = new Detail();
    private final Detail received = new Detail();

    // Counters are read after the event that ends a call, and its call site is known only by then.
    private final long[] readInCall;
    private final ThreadTable.KeyTime[] lastTallies = new ThreadTable.KeyTime[2];
    private long leftAt = -1;

    MpiCalls(ThreadLog log, Scope scope, Vocabulary vocabulary, Figures figures) {
        this.log = log;
        this.scope = scope;
        this.vocabulary = vocabulary;
        this.figures = figures;
        timesCalls = vocabulary.isAskedFor(Vocabulary.CALL) || vocabulary.isAskedFor(Vocabulary.CALLER);
        context = new long[log.tables.length];
        outerFrames = new long[2 * vocabulary.sites.outerLevels];
        openCall = new long[vocabulary.callTypes.length];
        openedAt = new long[openCall.length];
        readInCall = new long[vocabulary.counters.length];
    }

    private ThreadTable table(int dimension) {
        if (log.tables[dimension] == null) {
            log.tables[dimension] = new ThreadTable(scope, vocabulary.nests(dimension), readInCall.length);
        }
        return log.tables[dimension];
    }

    /** An event of a dimension other than the calls and their sites. */
    void change(int dimension, long time, long value) {
        log.times.regions += dimension == Vocabulary.REGION && value != 0 ? 1 : 0;
        context[dimension] = table(dimension).change(time, value);
        if (depth == 0) {
            logOutside(time);
        } else {
            outsideContext = -1;
        }
    }

    private void logOutside(long time) {
        int number = log.contexts.numberOf(context);
        if (number != outsideContext) {
            outsideContext = number;
            logStep(time, Steps.NO_LENGTH, number, 0);
        }
    }

    private void logStep(long begin, long length, int number, long detail) {
        step[Steps.BEGIN] = begin;
        step[Steps.LENGTH] = length;
        step[Steps.CONTEXT] = number;
        step[Steps.DETAIL] = detail;
        log.steps.add(step);
    }

    void detail(Trait trait, long time, long value) {
        Detail detail = switch (trait) {
            case FIRST_CALLER -> caller;
            case FIRST_CALLER_LINE -> callerLine;
            case COMMUNICATOR -> communicator;
            case ROOT -> root;
            case BYTES_RECEIVED -> received;
            default -> null;
        };
        // What the call does inside, such as input or allocation, may have callers of its own.
        if (detail != null && (depth == 0 || detail.time < enteredAt || time == enteredAt)) {
            detail.time = time;
            detail.value = value;
        }
    }

    void outerFrame(int place, long time, long value) {
        if (depth == 0 || outerFramesTime < enteredAt || time == enteredAt) {
            if (time != outerFramesTime) {
                Arrays.fill(outerFrames, 0);
            }
            outerFramesTime = time;
            outerFrames[place] = value;
        }
    }

    void event(int family, long time, long call) {
        if (openCall[family] != 0) {
            close(family, time);
        }
        openCall[family] = call;
        openedAt[family] = time;
        if (call != 0 && depth++ == 0) {
            enteredAt = time;
            outermost = Vocabulary.callKey(vocabulary.callTypes[family], call);
            timeOfInner = 0;
        }
    }

    private void close(int family, long end) {
        long begin = openedAt[family];
        long time = scope.overlap(begin, end);
        boolean counts = time > 0 || scope.hasTime(begin);
        if (counts) {
            figures.calls.get(family).of(openCall[family]).add(time);
        }
        if (--depth == 0) {
            leave(end);
        } else if (timesCalls && counts) {
            timeOfInner += time;
            tally(Vocabulary.CALL, Vocabulary.callKey(vocabulary.callTypes[family], openCall[family]), time, time);
        }
    }

    private void leave(long end) {
        long time = scope.overlap(enteredAt, end);
        long site = vocabulary.sites.keyOf(
                caller.since(enteredAt, 0),
                callerLine.since(enteredAt, 0),
                outerFramesTime == caller.time ? outerFrames : LongArrays.EMPTY_ARRAY);
        context[Vocabulary.CALL] = outermost;
        context[Vocabulary.CALLER] = site;
        int number = log.contexts.numberOf(context);
        context[Vocabulary.CALL] = 0;
        context[Vocabulary.CALLER] = 0;
        CallKind kind = log.contexts.kind(number);
        logStep(enteredAt, Math.max(0, end - enteredAt), number, kind.isCollective() ? takeCollectiveDetail() : 0);
        if (outsideContext < 0) {
            logOutside(end);
        }

        ThreadTimes times = log.times;
        times.calls++;
        times.inMpi += time;
        times.inMpiAlone += context[Vocabulary.REGION] == 0 ? time : 0;
        times.endOfInit = kind == CallKind.INIT ? end : times.endOfInit;
        times.beginOfFinalize = kind == CallKind.FINALIZE ? enteredAt : times.beginOfFinalize;
        if (time > 0 || scope.hasTime(enteredAt)) {
            log.contexts.noteCall(number, Math.max(enteredAt, scope.from), time, log.thread);
            if (timesCalls) {
                lastTallies[0] = tally(Vocabulary.CALL, outermost, time, Math.max(0, time - timeOfInner));
                lastTallies[1] = site == 0 ? null : tally(Vocabulary.CALLER, site, time, time);
                leftAt = end > enteredAt ? end : -1;
                for (int counter = 0; counter < readInCall.length; counter++) {
                    readAfterCall(counter, readInCall[counter]);
                    readInCall[counter] = 0;
                }
            }
        }
    }

    private long takeCollectiveDetail() {
        long detail = communicator.since(enteredAt, 0) << Steps.FLAG_BITS
                | (root.since(enteredAt, 0) != 0 ? Steps.IS_ROOT : 0)
                | (received.since(enteredAt, 1) == 0 ? Steps.RECEIVES_NOTHING : 0);
        root.time = -1;
        return detail;
    }

    private ThreadTable.KeyTime tally(int dimension, long key, long inclusive, long exclusive) {
        ThreadTable.KeyTime tally = table(dimension).of(key);
        tally.count++;
        tally.inclusive += inclusive;
        tally.exclusive += exclusive;
        return tally;
    }

    void read(long time, int counter, long value) {
        if (!scope.hasTime(time - 1)) {
            return;
        }
        if (depth > 0 && time > enteredAt) {
            readInCall[counter] += value;
        } else if (time == leftAt) {
            readAfterCall(counter, value);
        }
        for (int dimension = Vocabulary.FUNCTION; dimension < log.tables.length; dimension++) {
            if (log.tables[dimension] != null) {
                log.tables[dimension].read(time, counter, value);
            }
        }
    }

    private void readAfterCall(int counter, long value) {
        for (ThreadTable.KeyTime tally : lastTallies) {
            if (tally != null) {
                tally.counters[counter] += value;
            }
        }
    }

    /** Ends the calls and functions that a killed or cut run left open. */
    void closeAll(long time) {
        for (int family = 0; family < openCall.length; family++) {
            event(family, time, 0);
        }
        for (ThreadTable table : log.tables) {
            if (table != null) {
                table.closeAll(time);
            }
        }
    }
}
