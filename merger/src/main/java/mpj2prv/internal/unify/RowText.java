package mpj2prv.internal.unify;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.base.ByteText;
import mpj2prv.internal.plan.Layout;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.plan.Task;
import mpj2prv.internal.plan.ThreadFiles;

/** The {@code .row} file: the names of CPUs, nodes and threads. */
final class RowText {
    private RowText() {}

    static String write(Plan plan, boolean taskView) {
        Layout layout = plan.layout();
        int[] cpusPerNode = layout.cpusPerNode();
        int cpus = 0;
        for (int count : cpusPerNode) {
            cpus += count;
        }
        List<String> hosts = new ArrayList<>(layout.hosts());
        hosts.replaceAll(ByteText::ofFileName);
        StringBuilder text = new StringBuilder("LEVEL CPU SIZE " + cpus + "\n");
        for (int node = 0, cpu = 1; node < cpusPerNode.length; node++) {
            for (int i = 0; i < cpusPerNode[node]; i++) {
                String number = String.valueOf(cpu++);
                text.append("0".repeat(String.valueOf(cpus).length() - number.length()));
                text.append(number).append('.').append(hosts.get(node)).append('\n');
            }
        }
        text.append("\nLEVEL NODE SIZE ").append(cpusPerNode.length).append('\n');
        text.append(String.join("\n", hosts)).append('\n');
        if (!taskView) {
            text.append("\nLEVEL THREAD SIZE ").append(cpus).append('\n');
            for (Task task : plan.tasks()) {
                // Under -tasks a row keeps the name that it has in the whole trace.
                for (ThreadFiles thread : layout.keeps(task.index()) ? task.threads() : List.<ThreadFiles>of()) {
                    text.append(thread.name().isEmpty() ? "THREAD " + thread.number() : thread.name())
                            .append('\n');
                }
            }
        }
        return text.toString();
    }
}
