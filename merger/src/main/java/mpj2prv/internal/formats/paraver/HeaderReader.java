package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Limits;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Records;

/**
 * Parses the first line and the communicator lines after it:
 *
 * <pre>#Paraver (DATE):END_ns:NODES(CPUS,...):APPLICATIONS:TASKS(THREADS:NODE,...),COMMUNICATORS</pre>
 *
 * Extrae parts applications with commas and counts communicators once; other tools use colons and count after each.
 * Whatever Paraver's reader takes is taken here too. That reader cuts the line at each delimiter that it expects, and reads
 * the number at the start of each field. So any words may stand before the date, and anything between a number and its
 * delimiter, as in nsys2prv's {@code 2:(} and in {@code 2(1,1,)} from older Dimemas. {@code check} names a
 * number that is lost in this way.
 */
final class HeaderReader {
    private static final int MAX_LINE_BYTES = 32 << 20;
    private static final Pattern OPENING =
            Pattern.compile("(?:\u00ef\u00bb\u00bf)?\\s*(?:new format\r?\n)?[^)\n]*\\).[ \t]*\\+?\\.?\\d");
    private static final Pattern END_TIME = Pattern.compile(
            "[ \t]*\\+?0{0,64}(\\d{1,64}(?:\\.\\d{0,64})?|\\.\\d{1,64})([eE][-+]?\\d{1,2})?[^_:]*(_[^:]*)?");
    private static final int OPENING_BYTES = 1 << 12;

    private final Path path;
    private final InputStream in;
    private final IntArrayList cpusPerNode = new IntArrayList();
    private final IntArrayList tasksPerApplication = new IntArrayList();
    private final IntArrayList threadsPerTask = new IntArrayList();
    private final IntArrayList nodeOfTask = new IntArrayList();
    private final List<Header.Communicator> communicators = new ArrayList<>();
    private final List<Header.Intercommunicator> intercommunicators = new ArrayList<>();
    private final List<String> oddities = new ArrayList<>();
    private long endTime;
    private long nanosecondsPerTick;
    private long announcedCommunicators;
    private int communicatorLines;
    private long offset;
    private long lines;
    private String text = "";
    private int at;
    private boolean hasOddText;
    private long comments;
    private boolean isCut;

    /** {@code in} must support marks. */
    HeaderReader(Path path, InputStream in) {
        this.path = path;
        this.in = in;
    }

    FileHeader read() throws IOException {
        in.mark(OPENING_BYTES);
        Matcher opening = OPENING.matcher(new String(in.readNBytes(OPENING_BYTES), StandardCharsets.ISO_8859_1));
        if (!opening.lookingAt()) {
            throw Failure.atLine(
                    path, 1, "it does not start with a #Paraver header", "give the .prv or .prv.gz of a merged trace");
        }
        in.reset();
        do {
            nextLine();
        } while (!text.contains(")"));
        if (text.strip().contains("\r")) {
            throw Failure.atLine(path, 1, "its lines end in carriage returns alone", "turn those into line feeds");
        }
        at = text.indexOf(')') + 2;
        readEndTime();
        readNodes();
        readApplications();
        for (int first; (first = peek()) > 0 && "cCiI#\r\n".indexOf(first) >= 0; ) {
            nextLine();
            if (!text.isEmpty() && first != '#') {
                readCommunicatorLine(Character.toLowerCase(first) == 'c');
            }
            comments += first == '#' ? 1 : 0;
            isCut |= text.contains(":CUTTER:");
        }
        Header header = new Header(
                endTime,
                cpusPerNode.toIntArray(),
                tasksPerApplication.toIntArray(),
                threadsPerTask.toIntArray(),
                nodeOfTask.toIntArray(),
                communicators,
                intercommunicators);
        return new FileHeader(
                header,
                nanosecondsPerTick,
                announcedCommunicators,
                communicatorLines,
                oddities,
                offset,
                lines,
                comments,
                isCut);
    }

    private void readEndTime() {
        Matcher end = END_TIME.matcher(text).region(at, text.length());
        if (!end.lookingAt()) {
            throw fault("expected the end time");
        }
        String unit = Objects.requireNonNullElse(end.group(3), "");
        nanosecondsPerTick = unit.equals("_ns") ? 1 : unit.equals("_ms") ? 1_000_000 : 1_000;
        BigDecimal ticks = new BigDecimal(end.group(1) + Objects.requireNonNullElse(end.group(2), ""))
                .setScale(0, RoundingMode.CEILING);
        if (ticks.compareTo(BigDecimal.valueOf(Records.MAX_TIME / nanosecondsPerTick)) > 0) {
            throw fault("the end time is too large");
        }
        endTime = ticks.longValue() * nanosecondsPerTick;
        at = end.end();
        expect(":");
    }

    private void readNodes() {
        // Paraver looks no further than a first 0, and then takes the trace to have no nodes.
        if (text.startsWith("0", at)) {
            at = Math.max(at, text.indexOf(':', at));
            expect(":");
            return;
        }
        int nodes = count("the number of nodes", 0, Limits.TASKS);
        int open = text.indexOf('(', at);
        boolean listed = open >= 0 && open < text.indexOf(':', at);
        skipPast(listed ? '(' : ':');
        for (int node = 0, allCpus = 0; node < nodes; node++) {
            cpusPerNode.add(listed ? count("a node's CPUs", 0, Integer.MAX_VALUE - allCpus) : 1);
            allCpus += cpusPerNode.topInt();
            if (listed) {
                skipPast(node < nodes - 1 ? ',' : ')');
            }
        }
        at += listed ? 1 : 0;
    }

    private void readApplications() {
        int applications = count("the number of applications", 1, Limits.APPLICATIONS);
        skipPast(':');
        int threads = 0;
        for (int application = 0; application < applications; application++) {
            at += application > 0 ? 1 : 0;
            int tasks = count("the number of tasks", 1, Limits.TASKS - nodeOfTask.size());
            skipPast('(');
            for (int task = 0; task < tasks; task++) {
                int room = Math.min(Limits.VIRTUAL_THREADS, Limits.THREADS - threads);
                threadsPerTask.add(count("a task's threads", 1, room));
                threads += threadsPerTask.topInt();
                skipPast(':');
                nodeOfTask.add(count("a task's node", cpusPerNode.isEmpty() ? 0 : 1, Limits.TASKS) - 1);
                skipPast(task < tasks - 1 ? ',' : ')');
            }
            tasksPerApplication.add(tasks);
            readCommunicatorCount();
        }
        if (!text.substring(Math.min(at, text.length()))
                .replace(',', ' ')
                .replace(':', ' ')
                .isBlank()) {
            oddities.add("line " + lines + ": the header goes on after column " + at);
        }
        addUndeclaredNodes();
    }

    private void addUndeclaredNodes() {
        int declared = cpusPerNode.size();
        int used = nodeOfTask.intStream().max().orElseThrow() + 1;
        if (declared > 0 && used > declared) {
            oddities.add("line " + lines + ": a task is on node " + used + " of " + declared);
            cpusPerNode.size(used);
        }
    }

    private void readCommunicatorCount() {
        int start = at;
        if ((skip(",") || skip(":")) && at < text.length() && Character.isDigit(text.charAt(at))) {
            int count = count("the number of communicators", 0, Integer.MAX_VALUE);
            if (!text.startsWith("(", at) && !text.startsWith(":(", at)) {
                announcedCommunicators += count;
                return;
            }
        }
        at = start; // What follows is the next application, or nothing.
    }

    /** Paraver does not look into these lines, so one that makes no sense must not keep the trace from opening. */
    private void readCommunicatorLine(boolean isGroup) {
        communicatorLines++;
        at = 1;
        try {
            expect(":");
            if (isGroup) {
                readCommunicator();
            } else {
                readIntercommunicator();
            }
        } catch (Failure unreadable) {
            oddities.add("line " + lines + ": the communicator cannot be read from column " + (at + 1));
        }
    }

    private void readCommunicator() {
        int application = count("the application", 0, Integer.MAX_VALUE);
        int id = field("the communicator's id");
        int size = field("the communicator's size");
        IntArrayList tasks = new IntArrayList();
        for (int member = 0; member < size; member++) {
            // Old tracers list the null process, which is no task.
            if (skip(":-")) {
                count("a task", 0, Integer.MAX_VALUE);
            } else {
                tasks.add(field("a task"));
            }
        }
        expectEnd();
        tasks.trim();
        communicators.add(new Header.Communicator(lines, application, id, tasks));
    }

    private void readIntercommunicator() {
        intercommunicators.add(new Header.Intercommunicator(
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
        skipBlanks();
        skip("+");
        int count = (int) number(what, least, most);
        skipBlanks();
        return count;
    }

    private void skipBlanks() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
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

    /** Moves behind the next delimiter. The line's end stands for one. */
    private void skipPast(char delimiter) {
        int found = text.indexOf(delimiter, at);
        int end = found < 0 ? text.length() : found;
        if (!hasOddText && (found < 0 || text.substring(at, end).chars().anyMatch(Character::isDigit))) {
            hasOddText = true;
            oddities.add("line " + lines + ": '" + delimiter + "' is expected at column " + (at + 1));
        }
        at = Math.min(end + 1, text.length());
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
        skip(":");
        if (at < text.length()) {
            throw fault("expected the end of the line");
        }
    }

    private Failure fault(String cause) {
        return Failure.atLine(
                path,
                lines,
                "bad header at column " + (at + 1) + ": " + cause,
                "correct the header, or write the trace again");
    }
}
