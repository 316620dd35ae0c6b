package mpj2prv.internal.formats.paraver;

import java.util.Map;
import java.util.TreeMap;
import mpj2prv.internal.trace.Header;

/** The first line of a trace, and its communicator lines. */
public final class HeaderText {
    private HeaderText() {}

    public static String of(Header header, String date) {
        StringBuilder text = new StringBuilder("#Paraver (" + date + "):" + header.endTime() + "_ns:" + header.nodes());
        for (int node = 0; node < header.nodes(); node++) {
            text.append(node == 0 ? '(' : ',').append(header.cpusOf(node));
        }
        text.append(header.nodes() == 0 ? ":" : "):")
                .append(header.applications())
                .append(':');
        for (int application = 0, task = 0; application < header.applications(); application++) {
            text.append(header.tasksOf(application));
            for (int i = 0; i < header.tasksOf(application); i++, task++) {
                text.append(i == 0 ? '(' : ',')
                        .append(header.threadsOf(task))
                        .append(':')
                        .append(header.nodeOf(task) + 1);
            }
            text.append("),");
        }
        text.append(header.communicators().size() + header.intercommunicators().size())
                .append('\n');
        // Each application's groups are followed by its intercommunicators.
        Map<Integer, StringBuilder> byApplication = new TreeMap<>();
        for (Header.Communicator group : header.communicators()) {
            StringBuilder lines = byApplication.computeIfAbsent(group.application(), unused -> new StringBuilder());
            lines.append("c:" + group.application() + ":" + group.id() + ":"
                    + group.tasks().size());
            group.tasks().forEach(task -> lines.append(':').append(task));
            lines.append('\n');
        }
        for (Header.Intercommunicator inter : header.intercommunicators()) {
            append(inter, byApplication.computeIfAbsent(inter.application(), unused -> new StringBuilder()));
        }
        byApplication.values().forEach(text::append);
        return text.toString();
    }

    private static void append(Header.Intercommunicator inter, StringBuilder text) {
        text.append("i:" + inter.application() + ":" + inter.id() + ":" + inter.first() + ":" + inter.firstLeader()
                + ":" + inter.second() + ":" + inter.secondLeader() + "\n");
    }
}
