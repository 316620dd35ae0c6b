package mpj2prv.internal.merge.unify;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.merge.plan.Layout;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.plan.ThreadFiles;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.trace.RowNames;

/** The names of a merged run's CPUs, nodes and threads, as {@link ByteText}. */
final class RunRowNames {
    private RunRowNames() {}

    static RowNames of(Plan plan, boolean taskView) {
        Layout layout = plan.layout();
        List<String> hosts = new ArrayList<>(layout.hosts());
        hosts.replaceAll(ByteText::ofFileName);
        RowNames names = new RowNames();
        names.add(RowNames.CPU, RowNames.ofCpus(layout.cpusPerNode(), hosts));
        names.add(RowNames.NODE, hosts);
        if (!taskView) {
            List<ThreadFiles> threads = new ArrayList<>();
            for (Task task : plan.tasks()) {
                threads.addAll(task.threads());
            }
            names.add(RowNames.THREAD, RowNames.onDemand(threads.size(), index -> nameOf(threads.get(index))));
        }
        return names;
    }

    private static String nameOf(ThreadFiles thread) {
        return thread.name().isEmpty() ? "THREAD " + thread.number() : thread.name();
    }
}
