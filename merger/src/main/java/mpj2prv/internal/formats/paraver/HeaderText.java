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
        text.append(header.communicators().size() + header.bridges().size()).append('\n');
        // Each application's groups are followed by its bridges.
        int bridge = 0;
        for (Header.Communicator group : header.communicators()) {
            for (;
                    bridge < header.bridges().size()
                            && header.bridges().get(bridge).application() < group.application();
                    bridge++) {
                append(header.bridges().get(bridge), text);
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
        for (; bridge < header.bridges().size(); bridge++) {
            append(header.bridges().get(bridge), text);
        }
        return text.toString();
    }

    private static void append(Header.Bridge bridge, StringBuilder text) {
        text.append("i:" + bridge.application() + ":" + bridge.id() + ":" + bridge.first() + ":" + bridge.firstLeader()
                + ":" + bridge.second() + ":" + bridge.secondLeader() + "\n");
    }
}
