package mpj2prv.internal.analysis.report;

import java.util.List;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.trace.Span;

/**
 * One cause of lost time. Texts that the trace does not give are empty.
 *
 * @param kind the word of a {@link Loss}, or {@link #SLOW_ITERATION}
 * @param time what all threads lose together
 * @param delay how long the cause itself lasts
 * @param path the named functions that lead to the site, the outermost first
 * @param view what shows its worst case
 */
public record Finding(
        String kind,
        double time,
        long delay,
        String task,
        String function,
        String site,
        List<String> path,
        String text,
        View view) {
    /** The one kind of finding that is no loss of its own: its time also stands under those that make the iteration slow. */
    static final String SLOW_ITERATION = "slowIteration";

    /** The worst case, on the thread of that name. {@code from} and {@code to} give a stretch of time around it, and the command shows that. */
    public record View(TimelineLink link, String thread, Span example, long from, long to, String command) {}
}
