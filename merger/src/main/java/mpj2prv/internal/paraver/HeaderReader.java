package mpj2prv.internal.paraver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Limits;

/**
 * Parses the first line and the communicator lines after it:
 *
 * <pre>#Paraver (DATE):END_ns:NODES(CPUS,...):APPLICATIONS:TASKS(THREADS:NODE,...),COMMUNICATORS</pre>
 *
 * Extrae parts applications with commas and counts communicators once; other tools use colons and count after each.
 */
final class HeaderReader {
    private static final int MAX_LINE_BYTES = 32 << 20;
    private static final Pattern OPENING = Pattern.compile("(?:\u00ef\u00bb\u00bf)?\\s*#Paraver ?\\([^)]*\\):");
    private static final int OPENING_BYTES = 256;

    private final Path path;
    private final InputStream in;
    private final Header header = new Header();
    private long offset;
    private long lines;
    private String text = "";
    private int at;

    /** {@code in} must support marks. */
    HeaderReader(Path path, InputStream in) {
        this.path = path;
        this.in = in;
    }

    long bodyOffset() {
        return offset;
    }

    long lines() {
        return lines;
    }

    Header read() throws IOException {
        in.mark(OPENING_BYTES);
        Matcher opening = OPENING.matcher(new String(in.readNBytes(OPENING_BYTES), StandardCharsets.ISO_8859_1));
        if (!opening.lookingAt()) {
            throw Failure.atLine(
                    path, 1, "it does not start with a #Paraver header", "give the .prv or .prv.gz of a merged trace");
        }
        in.reset();
        do {
            nextLine();
        } while (!text.contains("#"));
        at = text.indexOf("):") + 2;
        readEndTime();
        readNodes();
        readApplications();
        for (int first; (first = peek()) > 0 && "ci#\r\n".indexOf(first) >= 0; ) {
            nextLine();
            if (skip("c:")) {
                readCommunicator();
            } else if (skip("i:")) {
                readBridge();
            } else if (!text.isEmpty() && first != '#') {
                throw fault("expected c: or i:");
            }
        }
        return header;
    }

    private void readEndTime() {
        header.ticks = number("the end time", 0, Records.MAX_TIME);
        header.nanosecondsPerTick = skip("_ns") ? 1 : skip("_ms") ? 1_000_000 : 1_000;
        if (header.nanosecondsPerTick == 1_000) {
            skip("_us");
        }
        if (header.ticks > Records.MAX_TIME / header.nanosecondsPerTick) {
            throw fault("the end time is too large");
        }
        expect(":");
    }

    private void readNodes() {
        int nodes = count("the number of nodes", 0, Limits.TASKS);
        IntArrayList firstCpus = IntArrayList.of(0);
        for (int node = 0; node < nodes; node++) {
            expect(node == 0 ? "(" : ",");
            firstCpus.add(firstCpus.topInt() + count("a node's CPUs", 0, Integer.MAX_VALUE - firstCpus.topInt()));
        }
        if (nodes > 0) {
            expect(")");
        } else {
            skip("()");
        }
        expect(":");
        header.firstCpuOfNode = firstCpus.toIntArray();
    }

    private void readApplications() {
        int applications = count("the number of applications", 1, Limits.APPLICATIONS);
        IntArrayList firstTasks = IntArrayList.of(0);
        IntArrayList firstThreads = IntArrayList.of(0);
        IntArrayList nodes = new IntArrayList();
        for (int application = 0; application < applications; application++) {
            if (application == 0 || !skip(",")) {
                expect(":");
            }
            int tasks = count("the number of tasks", 1, Limits.TASKS - nodes.size());
            for (int task = 0; task < tasks; task++) {
                expect(task == 0 ? "(" : ",");
                int room = Math.min(Limits.VIRTUAL_THREADS, Limits.THREADS - firstThreads.topInt());
                firstThreads.add(firstThreads.topInt() + count("a task's threads", 1, room));
                expect(":");
                boolean placed = header.nodes() > 0;
                nodes.add(count("a task's node", placed ? 1 : 0, placed ? header.nodes() : Limits.TASKS) - 1);
            }
            expect(")");
            firstTasks.add(nodes.size());
            readCommunicatorCount();
        }
        expectEnd();
        header.firstTaskOfApplication = firstTasks.toIntArray();
        header.firstThreadOfTask = firstThreads.toIntArray();
        header.nodeOfTask = nodes.toIntArray();
        header.taskOfThread = new int[firstThreads.topInt()];
        for (int task = 0; task < nodes.size(); task++) {
            Arrays.fill(header.taskOfThread, firstThreads.getInt(task), firstThreads.getInt(task + 1), task);
        }
    }

    private void readCommunicatorCount() {
        int start = at;
        if (skip(",")) {
            int count = count("the number of communicators", 0, Integer.MAX_VALUE);
            if (skip("(")) {
                at = start; // It was the next application's number of tasks.
            } else {
                header.announcedCommunicators += count;
            }
        }
    }

    private void readCommunicator() {
        int application = count("the application", 0, Integer.MAX_VALUE);
        int id = field("the communicator's id");
        int size = field("the communicator's size");
        IntArrayList tasks = new IntArrayList();
        while (tasks.size() < size) {
            tasks.add(field("a task"));
        }
        expectEnd();
        tasks.trim();
        header.communicators.add(new Header.Communicator(lines, application, id, tasks));
    }

    private void readBridge() {
        header.bridges.add(new Header.Bridge(
                lines,
                count("the application", 0, Integer.MAX_VALUE),
                field("the communicator's id"),
                field("the first communicator"),
                field("the first leader"),
                field("the second communicator"),
                field("the second leader")));
        expectEnd();
    }

    private int peek() throws IOException {
        in.mark(1);
        int next = in.read();
        in.reset();
        return next;
    }

    private void nextLine() throws IOException {
        StringBuilder line = new StringBuilder();
        lines++;
        at = 0;
        for (int next = 0; next != '\n' && (next = in.read()) >= 0; offset++) {
            if (line.length() == MAX_LINE_BYTES) {
                throw fault("the line is longer than the limit of " + MAX_LINE_BYTES + " bytes");
            }
            line.append((char) next);
        }
        text = line.toString().strip();
    }

    private int field(String what) {
        if (!skip(":")) {
            throw fault("expected ':' and " + what);
        }
        return count(what, 0, Integer.MAX_VALUE);
    }

    private int count(String what, int least, int most) {
        return (int) number(what, least, most);
    }

    private long number(String what, long least, long most) {
        int start = at;
        long value = 0;
        for (; at < text.length() && Character.isDigit(text.charAt(at)) && value <= most / 10; at++) {
            value = 10 * value + (text.charAt(at) - '0');
        }
        if (at == start
                || value < least
                || value > most
                || (at < text.length() && Character.isDigit(text.charAt(at)))) {
            at = start;
            throw fault("expected " + what + ", from " + least + " to " + most);
        }
        return value;
    }

    private boolean skip(String word) {
        boolean there = text.startsWith(word, at);
        at += there ? word.length() : 0;
        return there;
    }

    private void expect(String word) {
        if (!skip(word)) {
            throw fault("expected '" + word + "'");
        }
    }

    private void expectEnd() {
        if (at < text.length()) {
            throw fault("expected the end of the line");
        }
    }

    private Failure fault(String cause) {
        return Failure.atLine(path, lines, "bad header at column " + (at + 1) + ": " + cause, "merge the trace again");
    }
}
