package mpj2prv.configurations;

import java.nio.file.Path;
import mpj2prv.support.Disk;

/** Writes configurations. */
final class Cfg {
    private Cfg() {}

    static Path write(Path file, String body) {
        Disk.write(file, "#ParaverCFG\nConfigFile.Version: 3.4\n" + body);
        return file;
    }

    /** Of the event types 10 and 20, in nanoseconds. */
    static String window(String function, String parameters) {
        return "window_name w\nwindow_type single\nwindow_units Nanoseconds\nwindow_selected_functions { 2, { {thread, "
                + function + "}, {evt_type, =} } }\nwindow_filter_module evt_type 2 10 20\n"
                + module("thread", function, parameters);
    }

    static String module(String slot, String function, String parameters) {
        return parameters.isEmpty()
                ? ""
                : "window_semantic_module %s %s { %d, { %s } }\n"
                        .formatted(slot, function, parameters.split(",").length, parameters);
    }

    static String compose(String function, String parameters) {
        return "window_compose_functions { 1, { {topcompose1, " + function + "} } }\n"
                + module("topcompose1", function, parameters);
    }

    static String derived(String operation, String parents) {
        return "window_name d\nwindow_type composed\nwindow_units Nanoseconds\nwindow_operation " + operation
                + "\nwindow_identifiers " + parents + "\n";
    }

    /** With a column for each value from 0 to 7. */
    static String table(String statistic, int data) {
        return """
   < NEW ANALYZER2D >
   Analyzer2D.ControlWindow: 1
   Analyzer2D.DataWindow: %d
   Analyzer2D.Statistic: %s
   Analyzer2D.ComputeYScale: False
   Analyzer2D.Minimum: 0
   Analyzer2D.Maximum: 7
   Analyzer2D.Delta: 1
   """.formatted(data, statistic);
    }
}
