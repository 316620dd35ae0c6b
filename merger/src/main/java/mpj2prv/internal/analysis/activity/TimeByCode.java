package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import mpj2prv.internal.runtime.ranks.Ranks;

/**
 * Adds up parts of threads' time by the code that they ran. Outside MPI that is the function or, where none is traced,
 * the stretch before the next call or parallel region.
 */
public final class TimeByCode {
    // How the names of code without a function begin.
    public static final String BEFORE = "before ";
    public static final String AFTER = "after ";

    /** Says how much counts of a part of a phase. It is asked in order of time. */
    public interface Weight {
        long of(Phases phase, long from, long to);

        /** No part that is still to come counts before this time. */
        default long nextTime() {
            return 0;
        }
    }

    /** {@code function} is empty where the trace does not tell. */
    public record Code(String name, String function) implements Comparable<Code>, Serializable {
        @Override
        public int compareTo(Code other) {
            return name.equals(other.name) ? function.compareTo(other.function) : name.compareTo(other.name);
        }
    }

    /** The time of one piece of code, with the phase that added most to it within the focus. */
    public static final class Part implements Serializable {
        public long time;
        public long inFocus;
        public final Largest longest = new Largest();

        public void add(Part other) {
            time += other.time;
            inFocus += other.inFocus;
            longest.offer(other.longest);
        }
    }

    /** Time outside calls that is no work is named after what the thread does. */
    private static final Map<Doing, String> PAUSES = Map.of(
            Doing.FLUSH,
            "the tracer's flushes",
            Doing.IO,
            "I/O",
            Doing.POLLING,
            "polls that find nothing",
            Doing.LOCK,
            "waiting for a lock",
            Doing.BARRIER,
            "waiting for other threads",
            Doing.SCHEDULING,
            "waiting for other threads",
            Doing.NOT_CREATED,
            "before the task began");

    private final Map<Code, Part> parts = new TreeMap<>();

    /** In order of name. */
    public Map<Code, Part> parts() {
        return parts;
    }

    /** Adds the thread's phases, and returns their weight in all. Only time within the scope may have weight. */
    public long add(ThreadLog log, Activity activity, Scope scope, Scope focus, Weight weight) {
        OfThread sums = new OfThread(log, scope, focus, weight);
        for (Phases phase = activity.phasesOf(log);
                phase.next() && (phase.begin < scope.to || sums.unnamed.time > 0); ) {
            sums.add(phase);
        }
        sums.byName(activity.vocabulary).forEach(this::add);
        return sums.total;
    }

    /** The sums of one thread. Its contexts get their names only in the end. */
    private static final class OfThread {
        private final ThreadLog log;
        private final Scope scope;
        private final Scope focus;
        private final Weight weight;

        /** The key is a context's number, or its complement for the code that runs before that context. */
        private final Int2ObjectOpenHashMap<Part> byContext = new Int2ObjectOpenHashMap<>();

        private final Map<String, Part> byPause = new HashMap<>();

        private final Map<Code, Part> named = new TreeMap<>();

        /** The code since the latest call or region, which is named after the next. */
        private Part unnamed = new Part();

        private long total;

        OfThread(ThreadLog log, Scope scope, Scope focus, Weight weight) {
            this.log = log;
            this.scope = scope;
            this.focus = focus;
            this.weight = weight;
        }

        void add(Phases phase) {
            long from = Math.min(phase.end, Math.max(phase.begin, focus.from));
            long to = Math.max(from, Math.min(phase.end, focus.to));
            long before = from > phase.begin ? weight.of(phase, phase.begin, from) : 0;
            long inFocus = weight.of(phase, from, to);
            long time = before + inFocus + (phase.end > to ? weight.of(phase, to, phase.end) : 0);
            if (time + unnamed.time == 0) {
                phase.skipTo(Math.min(scope.to, weight.nextTime()));
                return;
            }
            boolean isLandmark = phase.isCall || log.contexts.isParallel(phase.context);
            if (isLandmark && unnamed.time > 0) {
                partOf(~phase.context).add(unnamed);
                unnamed = new Part();
            }
            if (time > 0) {
                Part part = partOf(phase, isLandmark);
                total += time;
                part.time += time;
                part.inFocus += inFocus;
                part.longest.offer(inFocus, log.thread, from, to);
            }
        }

        private Part partOf(Phases phase, boolean isLandmark) {
            String pause = phase.isCall || phase.doing == Doing.WORK || (phase.doing == Doing.SCHEDULING && isLandmark)
                    ? null
                    : PAUSES.get(phase.doing);
            if (pause != null) {
                return byPause.computeIfAbsent(pause, name -> partOf(new Code(name, "")));
            }
            return isLandmark || log.contexts.keys(phase.context)[Vocabulary.FUNCTION] != 0
                    ? partOf(phase.context)
                    : unnamed;
        }

        private Part partOf(int context) {
            return byContext.computeIfAbsent(context, (IntFunction<Part>) unused -> new Part());
        }

        private Part partOf(Code code) {
            return named.computeIfAbsent(code, unused -> new Part());
        }

        Map<Code, Part> byName(Vocabulary vocabulary) {
            named.put(new Code(AFTER + "the last call or region", ""), unnamed);
            byContext.forEach(
                    (context, part) -> partOf(codeOf(context, log, vocabulary)).add(part));
            return named;
        }
    }

    private static Code codeOf(int context, ThreadLog log, Vocabulary vocabulary) {
        long[] keys = log.contexts.keys(context < 0 ? ~context : context);
        String function = vocabulary.function(keys).orElse("");
        if (context < 0) {
            return new Code(BEFORE + vocabulary.site(keys), keys[Vocabulary.CALL] == 0 ? "" : function);
        }
        return new Code(keys[Vocabulary.CALL] == 0 && !function.isEmpty() ? function : vocabulary.site(keys), function);
    }

    private synchronized void add(Code code, Part part) {
        if (part.time > 0) {
            parts.computeIfAbsent(code, unused -> new Part()).add(part);
        }
    }

    /** Leaves the sums of all ranks on rank 0. All ranks call this together. */
    public void gather(Ranks ranks) {
        ranks.sendToRoot(parts, more -> more.forEach(this::add));
    }
}
