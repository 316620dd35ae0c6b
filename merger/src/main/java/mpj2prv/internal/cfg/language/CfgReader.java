package mpj2prv.internal.cfg.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mpj2prv.internal.cfg.semantic.ObjectLevel;
import mpj2prv.internal.cfg.semantic.Statistic;
import mpj2prv.internal.cfg.semantic.WindowUnit;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.text.TextLines;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Reads a {@code .cfg}. Each line takes effect on the latest window or table. */
public final class CfgReader {
    public static final int MOST_COLUMNS = 100_000;

    /** The configurations that come with mpj2prv. */
    public static final List<String> BUILT_IN =
            List.of("useful-duration", "useful-histogram", "mpi-profile", "instructions-ipc");

    private static final Pattern OF_DRAWING = Pattern.compile(
            "window_(id|position_[xy]|width|height|open|comm_lines_enabled|flags_enabled|(min|max)imum_y|compute_y_max|drawmode(_rows)?|pixel_size"
                    + "|labels_to_draw|end_time|synchronize|custom_color_\\w+|gradient_function|number_of_row|object_axis_position|punctual_color_window|semantic_scale_min_at_zero)"
                    + "|analyzer2d\\.([xy]|width|height|accumulat\\w+|calculateall|(code|semantic)?color|colormode|zoom|parameters|(compute|minimum|maximum)gradient|drawmode\\w+|pixelsize"
                    + "|showonlytotals|synchronize|relativetime|num_columns|num_decimals|scientific_notation|thousandsep|units)|configfile\\.\\w+|version|number_of_windows|cfg4d\\w*");

    private final Map<String, Consumer<Setting>> readers = new HashMap<>();
    private final String file;
    private final List<CfgWindow> windows = new ArrayList<>();
    private final List<String> ignored = new ArrayList<>();
    private CfgTable table;
    private boolean isMarked;
    private boolean isInDescription;

    /** Those of window_name and window_type that the latest window has had. A second one begins the next window. */
    private final Set<String> openers = new HashSet<>();

    private CfgReader(String file) {
        this.file = file;
        addWindowKeys();
        addTableKeys();
    }

    /** {@code decoding} must be that of the trace's labels. */
    public static Configuration read(Path path, UnaryOperator<String> decoding) {
        CfgReader reader = new CfgReader(path.toString());
        TextLines.read(path, (text, number) -> reader.readLine(decoding.apply(text), number));
        return reader.finish();
    }

    /** One of {@link #BUILT_IN}. */
    public static Configuration builtIn(String name) {
        try (InputStream in = CfgReader.class.getResourceAsStream(name + ".cfg")) {
            CfgReader reader = new CfgReader(name);
            List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
            IntStream.range(0, lines.size())
                    .forEach(line -> reader.readLine(lines.get(line).strip(), line + 1));
            return reader.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Configuration finish() {
        if (!isMarked || windows.isEmpty()) {
            throw Failure.in(
                    file,
                    isMarked
                            ? "it has no window"
                            : "it is no configuration of Paraver, since it has no line #ParaverCFG",
                    "save it again in Paraver");
        }
        for (CfgWindow window : windows) {
            if (window.settings.containsKey("window_type")
                    && window.settings.get("window_type").value().equalsIgnoreCase("composed") != window.isDerived()) {
                throw window.fault(
                        "must have window_identifiers if, and only if, it is composed", "correct its window_type");
            }
        }
        if (table != null && table.columns.window == null) {
            throw table.fault("has no Analyzer2D.ControlWindow", "add one");
        }
        if (table != null && table.data == null) {
            table.data = table.columns.window;
        }
        return new Configuration(file, windows, Optional.ofNullable(table), ignored).validate();
    }

    private void readLine(String text, int number) {
        String[] parts = text.split("(?<=\\w):\\s*|\\s+", 2);
        String key = parts[0].toLowerCase(Locale.ROOT);
        Setting setting = new Setting(file, number, parts[0], parts.length == 2 ? parts[1] : "");
        isMarked |= key.equals("#paravercfg") || key.equals("configfile.numwindows") || key.equals("number_of_windows");
        if (key.matches("(configfile\\.)?(begin|end)_?description")) {
            isInDescription = key.contains("begin");
        } else if (isInDescription) {
            return;
        } else if (text.matches("(?i)<\\s*NEW\\s+ANALYZER2D\\s*>")) {
            table = new CfgTable(setting);
        } else if (readers.containsKey(key)) {
            readers.get(key).accept(setting);
        } else if (!key.isEmpty()
                && !key.startsWith("#")
                && !key.startsWith("<")
                && !OF_DRAWING.matcher(key).matches()) {
            noteUnknown(setting, key);
        }
    }

    /** Later releases of Paraver add keys, so an unknown one is no fault. But one that is nearly a known one is a slip, which would change the result. */
    private void noteUnknown(Setting setting, String key) {
        readers.keySet().stream()
                .sorted()
                .filter(known -> new LevenshteinDistance(2).apply(known, key) >= 0 && !key.equals("analyzer2d.object"))
                .findFirst()
                .ifPresent(known -> {
                    throw setting.fault("there is no such key", "did you mean " + known + "?");
                });
        ignored.add(file + ", line " + setting.line() + ": "
                + StringUtils.abbreviate(Terminal.printable(setting.key()), 60) + " is not known, and has no effect");
    }

    private void onWindow(String keys, BiConsumer<CfgWindow, Setting> reader) {
        for (String key : keys.split(" ", -1)) {
            readers.put("window_" + key, setting -> {
                if (key.matches("name|type") && (windows.isEmpty() || openers.contains(key) || openers.size() > 1)) {
                    windows.add(new CfgWindow(setting));
                    openers.clear();
                }
                if (windows.isEmpty()) {
                    throw setting.fault("no window has begun", "put window_name before it");
                }
                openers.add(key);
                reader.accept(windows.get(windows.size() - 1), setting);
            });
        }
    }

    private void onTable(String key, BiConsumer<CfgTable, Setting> reader) {
        readers.put(key.toLowerCase(Locale.ROOT), setting -> {
            if (table == null) {
                throw setting.fault("no table has begun", "put < NEW ANALYZER2D > before it");
            }
            reader.accept(table, setting);
        });
    }

    /** Windows count from 1 by their position. */
    private CfgWindow windowNamed(Setting number, int count) {
        int position = number.whole(0, Integer.MAX_VALUE);
        if (position < 1 || position > count) {
            throw number.fault(
                    "window " + position + " does not come before this",
                    "name one of the " + count + " earlier windows, so that none depends on itself");
        }
        return windows.get(position - 1);
    }

    private void addWindowKeys() {
        onWindow("name", (window, it) -> window.name = it.value());
        onWindow(
                "type operation logical_filtered physical_filtered intracomms_enabled intercomms_enabled comm_typeval comm_fromto comm_tagsize",
                (window, it) -> window.settings.put(it.key().toLowerCase(Locale.ROOT), it));
        onWindow(
                "level",
                (window, it) -> window.level = ObjectLevel.named(it.value())
                        .orElseThrow(() -> it.unexpected("thread, task, appl, workload, cpu, node or system")));
        onWindow("units", (window, it) -> window.unit = it.constant(WindowUnit.class));
        onWindow("selected_functions", (window, it) -> window.slots.choose(it, false));
        onWindow("compose_functions", (window, it) -> window.slots.choose(it, true));
        onWindow("semantic_module", (window, it) -> window.slots.setParameters(it));
        onWindow("filter_module", (window, it) -> window.lists.add(it));
        onWindow("zoom_objects", (window, it) -> window.selection.zoom(it));
        onWindow("object", (window, it) -> window.selection.add(it));
        onWindow(
                "identifiers",
                (window, it) -> window.parents = it.words(2).stream()
                        .map(word -> windowNamed(word, windows.size() - 1))
                        .toList());
        onWindow(
                "factors",
                (window, it) ->
                        Arrays.setAll(window.factors, i -> it.words(2).get(i).number()));
        onWindow(
                "shifts",
                (window, it) -> Arrays.setAll(
                        window.shifts, i -> it.words(2).get(i).whole(-Integer.MAX_VALUE, Integer.MAX_VALUE)));
        onWindow("noncolor_mode", (window, it) -> window.hasCodeColours = it.truth());
        onWindow(
                "color_mode",
                (window, it) -> window.hasCodeColours = it.value().equalsIgnoreCase("window_in_code_mode"));
        onWindow("begin_time begin_time_relative", (window, it) -> {
            window.begin = Math.max(0, it.number());
            window.isBeginRelative = Strings.CI.endsWith(it.key(), "relative");
        });
        onWindow("stop_time scale_relative end_time_relative", (window, it) -> {
            window.end = Math.max(0, it.number());
            window.isEndRelative = Strings.CI.endsWith(it.key(), "relative");
        });
    }

    private void addTableKeys() {
        onTable("Analyzer2D.Name", (own, it) -> own.name = it.value());
        onTable("Analyzer2D.ControlWindow", (own, it) -> own.columns.window = windowNamed(it, windows.size()));
        onTable("Analyzer2D.DataWindow", (own, it) -> own.data = windowNamed(it, windows.size()));
        onTable("Analyzer2D.3D_ControlWindow", (own, it) -> own.planes.window = windowNamed(it, windows.size()));
        onTable("Analyzer2D.Statistic", (own, it) -> own.statistic = it.keyword(Statistic.values()));
        onTable(
                "Analyzer2D.AnalysisLimits",
                (own, it) -> own.followsWindow = oneOf(it, "Alltrace", "Region", "Allwindow") == 2);
        onTable("Analyzer2D.Minimum", (own, it) -> own.columns.minimum = it.number());
        onTable("Analyzer2D.Maximum", (own, it) -> own.columns.maximum = it.number());
        onTable("Analyzer2D.Delta", (own, it) -> own.columns.delta = it.number());
        onTable("Analyzer2D.NumColumns", (own, it) -> own.columnCount = OptionalInt.of(it.whole(1, MOST_COLUMNS)));
        onTable("Analyzer2D.UseFixedDelta", (own, it) -> own.usesFixedDelta = it.truth());
        onTable("Analyzer2D.UseCustomDelta", (own, it) -> own.usesFixedDelta = it.truth());
        onTable("Analyzer2D.ComputeYScale", (own, it) -> own.columns.isAutomatic = it.truth());
        onTable("Analyzer2D.ComputeYScaleZero", (own, it) -> own.mayStartAtZero = it.truth());
        onTable("Analyzer3D.ComputeYScale", (own, it) -> own.planes.isAutomatic = it.truth());
        onTable("Analyzer2D.3D_Minimum", (own, it) -> own.planes.minimum = it.number());
        onTable("Analyzer2D.3D_Maximum", (own, it) -> own.planes.maximum = it.number());
        onTable("Analyzer2D.3D_Delta", (own, it) -> own.planes.delta = it.number());
        onTable("Analyzer2D.3D_FixedValue", (own, it) -> own.selectedPlane = it.number());
        onTable("Analyzer2D.HideCols", (own, it) -> own.hidesEmptyColumns = it.truth());
        onTable("Analyzer2D.HorizVert", (own, it) -> own.isVertical = oneOf(it, "Horizontal", "Vertical") == 1);
        onTable("Analyzer2D.SortCols", (own, it) -> own.isSorted = it.truth());
        onTable(
                "Analyzer2D.SortCriteria",
                (own, it) -> own.sortedBy = Arrays.stream(CfgTable.Total.values())
                        .filter(total -> total.label.equalsIgnoreCase(it.value()))
                        .findFirst()
                        .orElseThrow(() -> it.unexpected("Total, Average, Maximum, Minimum, StDev or Avg/Max")));
        onTable("Analyzer2D.SortReverse", (own, it) -> own.isReversed = it.truth());
        onTable("Analyzer2D.ShortHeaderLabels", (own, it) -> own.hasShortLabels = it.truth());
        onTable("Analyzer2D.Objects", (own, it) -> {
            BitSet rows = new BitSet();
            own.objects = it.value().equalsIgnoreCase("All") ? Optional.empty() : Optional.of(rows);
            own.objects.ifPresent(unused -> it.words().forEach(word -> rows.set(word.whole(0, 1 << 26))));
        });
    }

    private static int oneOf(Setting setting, String... words) {
        return IntStream.range(0, words.length)
                .filter(i -> words[i].equalsIgnoreCase(setting.value()))
                .findFirst()
                .orElseThrow(() -> setting.unexpected("one of " + String.join(", ", words)));
    }
}
