package mpj2prv.internal.analysis.report;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.runtime.numbers.Sum;

/** One frame of a flame graph: a function, with the time of all paths that lead through it. The root stands for all paths. */
public final class Flame {
    public final String name;

    /** The function with its busiest line, or empty. */
    public String place = "";

    /** Where the timeline shows a case of it. */
    public Optional<TimelineLink> link = Optional.empty();

    private final Sum time = new Sum();
    private final SortedMap<String, Flame> callees = new TreeMap<>();

    /** The time of the path that the link is of. */
    private double linked;

    Flame(String name) {
        this.name = name;
    }

    /** Adds the time that is spent at the end of a path, and returns the frame there. Each frame links to the largest path through it. */
    Flame add(List<String> path, Sum more, Optional<TimelineLink> example) {
        time.add(more);
        if (example.isPresent() && more.value() > linked) {
            linked = more.value();
            link = example;
        }
        return path.isEmpty()
                ? this
                : callees.computeIfAbsent(path.get(0), Flame::new).add(path.subList(1, path.size()), more, example);
    }

    public double time() {
        return time.value();
    }

    /** In order of name, without those that have less time than {@code least}. */
    public List<Flame> callees(double least) {
        return callees.values().stream()
                .filter(callee -> callee.time() >= least && callee.time() > 0)
                .toList();
    }
}
