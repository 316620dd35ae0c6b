package mpj2prv.internal.cfg.language;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.trace.Labels;
import org.apache.commons.lang3.StringUtils;

/**
 * A configuration file. Its result is its last table or, without one, its last window.
 *
 * @param ignored says which lines have keys that are not known
 */
public record Configuration(String file, List<CfgWindow> windows, Optional<CfgTable> table, List<String> ignored) {
    /** A derived window may use each of its parents' trees twice, which doubles the work at every step. */
    private static final int MOST_USES = 256;

    /** The window whose timeline stands for it. */
    public CfgWindow shown() {
        return table.map(it -> it.columns.window).orElse(windows.get(windows.size() - 1));
    }

    public String title() {
        return StringUtils.firstNonBlank(table.map(it -> it.name).orElse(""), shown().name, file);
    }

    /** The windows that its result needs, each after its parents. */
    public List<CfgWindow> used() {
        List<CfgWindow> used = new ArrayList<>();
        table.map(CfgTable::windows).orElse(List.of(shown())).forEach(window -> addUses(window, used, 0));
        return used.stream().distinct().toList();
    }

    private static void addUses(CfgWindow window, List<CfgWindow> used, int depth) {
        if (used.size() + depth >= MOST_USES) {
            throw window.fault("is part of a tree of more than the limit of " + MOST_USES + " windows", "derive fewer");
        }
        window.parents.forEach(parent -> addUses(parent, used, depth + 1));
        used.add(window);
    }

    /** Refuses all that can be refused without the trace. */
    Configuration validate() {
        for (CfgWindow window : windows) {
            window.lists.validate();
        }
        for (CfgWindow window : used()) {
            window.kind();
            window.events(Labels.NONE);
            window.messages();
            if (window.isDerived()) {
                window.operation();
                if (!window.parents.stream().allMatch(parent -> parent.level.encloses(window.base()))
                        || window.levels().get(0) != window.base()) {
                    throw window.fault(
                            "has a level that does not follow from those of its parents",
                            "choose levels that enclose each other");
                }
            }
        }
        table.ifPresent(Configuration::validate);
        return this;
    }

    private static void validate(CfgTable table) {
        CfgWindow control = table.columns.window;
        if (!table.statistic.isOfMessages() && !table.data.level.encloses(control.level)) {
            throw table.fault("has a data window that is finer than its control window", "give both one level");
        }
        if (table.planes.window != null && !control.level.encloses(table.planes.window.level)) {
            throw table.fault("has a third window that is coarser than its control window", "give both one level");
        }
        if (table.statistic.isOfMessages()
                && (control.isDerived()
                        || !control.level.isLocal()
                        || (table.planes.window != null && table.planes.window.level != control.level))) {
            throw table.fault(
                    "counts messages, which is supported only for windows of threads or of tasks that are not derived",
                    "choose such a control window");
        }
    }
}
