package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the paths of instrumented functions that one thread goes through. Path 0 is outside all functions. */
public final class FunctionTree {
    /** Beyond these limits, a function's time counts for its caller. */
    private static final int MOST_PATHS = 4096;

    private static final int DEEPEST = 64;

    private record Step(int caller, long function) {}

    private final List<Step> paths = new ArrayList<>(List.of(new Step(0, 0)));
    private final Map<Step, Integer> numbers = new HashMap<>(2);

    /** The path after each open function's entry. */
    private final IntArrayList open = new IntArrayList(2);

    private int current() {
        return open.isEmpty() ? 0 : open.topInt();
    }

    /** Returns the path that holds from then on. A function that calls itself stays in its path. */
    int enter(long function) {
        Step step = new Step(current(), function);
        Integer path = paths.get(step.caller).function == function ? Integer.valueOf(step.caller) : numbers.get(step);
        if (path == null
                && paths.size() < MOST_PATHS
                && functionsOf(step.caller).size() < DEEPEST) {
            path = paths.size();
            numbers.put(step, path);
            paths.add(step);
        }
        open.push(path == null ? step.caller : path);
        return current();
    }

    int leave() {
        open.popInt();
        return current();
    }

    /** The keys of the path's functions, the outermost first. */
    public LongList functionsOf(int path) {
        LongList functions = new LongArrayList();
        for (int at = path; at != 0; at = paths.get(at).caller) {
            functions.add(0, paths.get(at).function);
        }
        return functions;
    }
}
