package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.Serializable;
import java.util.Comparator;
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

    /** Says how much of a step counts. */
    public interface Weight {
        long of(Steps step);
    }

    /** {@code function} is empty where the trace does not tell. */
    public record Code(String name, String function) implements Serializable {}

    /** The time of one piece of code, with the step that added most to it. */
    public static final class Part implements Serializable {
        public long time;
        public int threads;
        public final Largest longest = new Largest();

        public void add(Part other) {
            time += other.time;
            threads += other.threads;
            longest.offer(other.longest);
        }
    }

    private static final Comparator<Code> BY_NAME =
            Comparator.comparing(Code::name).thenComparing(Code::function);

    private final Map<Code, Part> parts = new TreeMap<>(BY_NAME);

    /** In order of name. */
    public Map<Code, Part> parts() {
        return parts;
    }

    /** Adds the thread's steps, and returns their weight in all. Only time within the scope may have weight. */
    public long add(ThreadLog log, Vocabulary vocabulary, Scope scope, Weight weight) {
        // The key is a context's number, or its complement for the code that runs before that context.
        Int2ObjectOpenHashMap<Part> byContext = new Int2ObjectOpenHashMap<>();
        Part unnamed = new Part();

        long total = 0;
        for (Steps step = log.steps(); step.next() && (step.begin < scope.to || unnamed.time > 0); ) {
            long time = weight.of(step);
            if (time + unnamed.time == 0) {
                continue;
            }
            long[] keys = log.contexts.keys(step.context);
            boolean isLandmark = step.isCall || keys[Vocabulary.REGION] != 0;
            if (isLandmark && unnamed.time > 0) {
                partOf(byContext, ~step.context).add(unnamed);
                unnamed.time = 0;
                unnamed.longest.size = -1;
            }
            if (time > 0) {
                Part part = isLandmark || keys[Vocabulary.FUNCTION] != 0 ? partOf(byContext, step.context) : unnamed;
                total += time;
                part.time += time;
                part.longest.offer(time, log.thread, Math.max(step.begin, scope.from), Math.min(step.end, scope.to));
            }
        }
        addByName(byContext, unnamed, log, vocabulary);
        return total;
    }

    private void addByName(Map<Integer, Part> byContext, Part unnamed, ThreadLog log, Vocabulary vocabulary) {
        Map<Code, Part> own = new HashMap<>();
        own.put(new Code(AFTER + "the last call or region", ""), unnamed);
        byContext.forEach((context, part) -> own.computeIfAbsent(codeOf(context, log, vocabulary), unused -> new Part())
                .add(part));
        own.forEach((code, part) -> {
            part.threads = 1;
            add(code, part);
        });
    }

    private static Part partOf(Int2ObjectOpenHashMap<Part> byContext, int context) {
        return byContext.computeIfAbsent(context, (IntFunction<Part>) unused -> new Part());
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
        ranks.sendToRoot(new HashMap<>(parts), more -> more.forEach(this::add));
    }
}
