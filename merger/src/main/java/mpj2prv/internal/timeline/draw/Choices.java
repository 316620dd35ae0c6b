package mpj2prv.internal.timeline.draw;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import mpj2prv.internal.cfg.language.Configuration;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.numbers.NumberRanges;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.trace.CutOptions;
import org.apache.commons.lang3.StringUtils;

/** What the command line asks to see. In the page, all but the tasks can be changed afterwards. */
public final class Choices {
    public static final String ALL_MARKS = "all";
    public static final String NO_MARKS = "none";

    public long from;
    public long to = CutOptions.NO_END;
    public final NumberRanges tasks = new NumberRanges();
    public boolean arrows = true;
    public RowLevel fold = RowLevel.THREAD;
    /** The id of a {@link Colouring}. */
    public String colouring = Colouring.STATE;
    /** An event type, or one of the two words above. */
    public String marks = ALL_MARKS;
    /** What the user calls the trace. */
    public String title = "";
    /** What names the input in a command, quoted for a shell. */
    public String arguments = "";

    /** The numbers of the thread to show and mark, or empty. */
    public String thread = "";

    /** Only source files under these are shown. */
    public List<Path> sourceFolders = List.of();

    /** Whether a saved page holds the source around the trace's lines. */
    public boolean savesSource;

    /** The menu of configurations: those of the command line, and in a served page the built-in ones. */
    public final List<Configuration> configurations = new ArrayList<>();

    /** Those that have been evaluated, by id. */
    public final Map<String, Configured> evaluated = new ConcurrentSkipListMap<>();

    /** Those of the trace, and then those of the configurations. */
    public List<Colouring> colourings(TraceIndex index) {
        return Stream.concat(
                        Colouring.all(index).stream(),
                        evaluated.values().stream().flatMap(one -> one.colouring().stream()))
                .toList();
    }

    public Colouring colouring(TraceIndex index, String id) {
        return Optional.ofNullable(evaluated.get(id))
                .flatMap(Configured::colouring)
                .orElseGet(() -> Colouring.named(index, id));
    }

    /** The index of that thread, or -1. */
    public int markedThread(TraceIndex index) {
        long[] numbers = Arrays.stream(StringUtils.split(thread, '.'))
                .mapToLong(Long::parseLong)
                .toArray();
        return thread.isEmpty() ? -1 : index.definitions().header().thread(numbers[0], numbers[1], numbers[2]);
    }

    /** Refuses what this trace does not have. */
    public Choices validate(TraceIndex index) {
        if (from >= lastTime(index)) {
            throw Failure.usage("-from: the trace ends at " + Units.time(index.endTime()));
        }
        tasks.chooseTasks(index.definitions().header().tasks());
        if (!thread.isEmpty()
                && (markedThread(index) < 0 || !rows(index, RowLevel.THREAD).shows(markedThread(index)))) {
            throw Failure.usage(
                    "-thread " + thread + ": there is no such thread" + (tasks.isEmpty() ? "" : " among -tasks"));
        }
        try {
            colouring(index, colouring);
        } catch (IllegalArgumentException e) {
            throw Failure.usage("-colour " + colouring + ": " + e.getMessage());
        }
        try {
            markedLayers(index, marks);
        } catch (IllegalArgumentException e) {
            throw Failure.usage("-marks " + marks + ": " + e.getMessage());
        }
        return this;
    }

    /** Whether the bars would show the states of a trace that has none. */
    public boolean isBlank(TraceIndex index) {
        return colouring.equals(Colouring.STATE) && index.states().records() == 0;
    }

    /** Even a trace of one instant needs some width. */
    public static long lastTime(TraceIndex index) {
        return Math.max(1, index.endTime());
    }

    public long to(TraceIndex index) {
        return Math.min(to, lastTime(index));
    }

    public RowMap rows(TraceIndex index, RowLevel wanted) {
        return new RowMap(
                index.definitions(),
                wanted,
                tasks.chooseTasks(index.definitions().header().tasks()));
    }

    public static List<Layer> markedLayers(TraceIndex index, String marks) {
        List<Layer> layers = index.events().stream()
                .filter(layer -> marks.equals(ALL_MARKS) || marks.equals(String.valueOf(layer.id())))
                .toList();
        if (layers.isEmpty() && !marks.equals(ALL_MARKS) && !marks.equals(NO_MARKS)) {
            throw new IllegalArgumentException("expected all, none, " + Colouring.listOfTypes(index));
        }
        return layers;
    }
}
