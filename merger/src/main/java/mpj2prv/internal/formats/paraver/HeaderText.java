package mpj2prv.internal.formats.paraver;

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
        int inter = 0;
        for (Header.Communicator group : header.communicators()) {
            for (;
                    inter < header.intercommunicators().size()
                            && header.intercommunicators().get(inter).application() < group.application();
                    inter++) {
                append(header.intercommunicators().get(inter), text);
            }
            text.append("c:")
                    .append(group.application())
                    .append(':')
                    .append(group.id())
                    .append(':')
                    .append(group.tasks().size());
            for (int i = 0; i < group.tasks().size(); i++) {
                text.append(':').append(group.tasks().getInt(i));
            }
            text.append('\n');
        }
        for (; inter < header.intercommunicators().size(); inter++) {
            append(header.intercommunicators().get(inter), text);
        }
        return text.toString();
    }

    private static void append(Header.Intercommunicator inter, StringBuilder text) {
        text.append("i:" + inter.application() + ":" + inter.id() + ":" + inter.first() + ":" + inter.firstLeader()
                + ":" + inter.second() + ":" + inter.secondLeader() + "\n");
    }
}
