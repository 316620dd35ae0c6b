package mpj2prv.internal.analysis.samples;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.CallSites;

/**
 * The work that makes a task late. It is found among the work that leads up to the late calls, and not in the whole run, where any
 * function may happen to have the right excess.
 *
 * @param path the outermost function first
 * @param telling the index of the path's innermost function that sets it apart from other paths to the same function
 * @param own the index of its innermost function in the user's own code, or else of its last
 */
public record LateWork(List<String> path, int telling, int own) {
    /** A function must explain this share of the delay. */
    private static final double LEAST_SHARE = 1.0 / 3;

    /** A path with less than this share of another's time does not make their common function ambiguous. */
    private static final double NEGLIGIBLE = 0.05;

    /** By how much the task's time exceeds that of the others, and the variance of that. */
    private static final class Surplus {
        double time;
        double variance;
    }

    public static LateWork in(String function) {
        return new LateWork(List.of(function), 0, 0);
    }

    /** The function with the largest excess, of those whose excess is beyond the sampling's error and does not lie in one callee. */
    public static Optional<LateWork> find(
            Profile profile, int[] sites, IntPredicate threadsOfTask, int tasks, double delay) {
        Map<List<String>, Surplus> byPath = new TreeMap<>(Comparator.comparing(List::toString));
        for (int site : sites) {
            int callers = profile.pathsBefore(site).values().stream()
                    .mapToInt(row -> row.threads)
                    .max()
                    .orElse(0);
            profile.pathsBefore(site).forEach((path, row) -> {
                Surplus surplus = byPath.computeIfAbsent(path, unused -> new Surplus());
                // Where only the late task makes the call, as a lone sender does, it is compared with the others over
                // the whole focus.
                surplus.time += callers > 1
                        ? excessOf(row, threadsOfTask, callers)
                        : Math.min(
                                excessOf(row, threadsOfTask, 1),
                                excessOf(profile.paths().get(path), threadsOfTask, tasks));
                surplus.variance += 2 * row.inclusiveVariance.value() / row.threads;
            });
        }
        // A stack that was recorded only in part gives one function several paths.
        Map<String, List<List<String>>> byFunction = byPath.keySet().stream()
                .filter(path -> path.indexOf(last(path)) == path.size() - 1)
                .collect(Collectors.groupingBy(LateWork::last, TreeMap::new, Collectors.toList()));
        Map<List<String>, Double> candidates = new LinkedHashMap<>();
        byFunction.forEach((function, paths) -> {
            double time =
                    paths.stream().mapToDouble(path -> byPath.get(path).time).sum();
            double error = Profile.Row.errorOf(paths.stream()
                    .mapToDouble(path -> byPath.get(path).variance)
                    .sum());
            if (time > Math.max(error, LEAST_SHARE * delay)
                    && !function.equals(CallSites.NO_NAME)
                    && !function.equals(Profile.TRACING)) {
                candidates.put(Collections.max(paths, Comparator.comparingDouble(path -> byPath.get(path).time)), time);
            }
        });
        return candidates.keySet().stream()
                .filter(path -> candidates.keySet().stream()
                        .noneMatch(other -> !other.equals(path) && other.contains(last(path))))
                .max(Comparator.comparingDouble(candidates::get))
                .map(path -> of(path, profile));
    }

    /** Over the mean of the other threads, of which there are {@code threads} with the late one. */
    private static double excessOf(Profile.Row row, IntPredicate threadsOfTask, int threads) {
        double own = (double) row.mostInclusive.size;
        return threadsOfTask.test(row.mostInclusive.thread)
                ? own - (row.inclusive.value() - own) / Math.max(1, Math.max(threads, row.threads) - 1)
                : 0;
    }

    private static LateWork of(List<String> path, Profile profile) {
        double least = NEGLIGIBLE * profile.paths().get(path).inclusive.value();
        int shared = profile.paths().entrySet().stream()
                .filter(other -> other.getValue().inclusive.value() > least)
                .mapToInt(other -> sharedEnd(path, other.getKey()))
                .max()
                .orElse(0);
        int own = IntStream.range(0, path.size())
                .filter(index -> profile.ownFunctions.contains(path.get(index)))
                .max()
                .orElse(path.size() - 1);
        return new LateWork(path, Math.min(own, path.size() - 1 - shared), own);
    }

    private static String last(List<String> path) {
        return path.get(path.size() - 1);
    }

    /** How many functions two paths share before they differ, from the innermost on. It is 0 if one is only the other cut short. */
    private static int sharedEnd(List<String> a, List<String> b) {
        return IntStream.range(0, Math.min(a.size(), b.size()))
                .filter(inner -> !a.get(a.size() - 1 - inner).equals(b.get(b.size() - 1 - inner)))
                .findFirst()
                .orElse(0);
    }

    public String function() {
        return path.get(telling);
    }

    /** As {@code chemistry > kernel}, where kernel has other callers too. */
    public String name() {
        return String.join(Profile.BETWEEN_FRAMES, path.subList(telling, own + 1));
    }
}
