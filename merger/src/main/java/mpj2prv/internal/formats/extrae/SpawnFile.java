package mpj2prv.internal.formats.extrae;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.StringTokenizer;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Limits;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.text.TextLines;

/** A {@code .spawn} file: when an application was spawned, and which communicators lead to other applications. */
public final class SpawnFile {
    private final Map<Integer, Int2IntOpenHashMap> groupsByTask = new HashMap<>();
    private long offset;
    private boolean started;

    /** Of an application that has none. */
    public SpawnFile() {}

    public SpawnFile(Path file, Tally tally) {
        TextLines.read(file, (text, number) -> {
            try {
                add(new StringTokenizer(text));
            } catch (NumberFormatException | NoSuchElementException e) {
                tally.count(Anomaly.UNREADABLE_LINE, file + ", line " + number);
            }
        });
    }

    private void add(StringTokenizer fields) {
        boolean first = !started;
        started = true;
        long number = Long.parseLong(fields.nextToken());
        if (first && !fields.hasMoreTokens() && number >= 0 && number < Limits.RUN_NANOSECONDS) {
            offset = number;
        } else {
            int handle = (int) Long.parseLong(fields.nextToken());
            int group = Integer.parseInt(fields.nextToken());
            groupsByTask
                    .computeIfAbsent((int) number, unused -> new Int2IntOpenHashMap())
                    .putIfAbsent(handle, group);
        }
    }

    /** How long after the first application's start this one was spawned. */
    public long offset() {
        return offset;
    }

    /** The spawn group behind each of a task's linking handles. */
    public Int2IntMap groupsOf(int task) {
        return groupsByTask.getOrDefault(task, new Int2IntOpenHashMap(0));
    }

    /** The tracer names the lists {@code NAME}, {@code NAME-2} and so on. Returns {@code NAME}. */
    public static String familyOf(String listStem) {
        int dash = listStem.lastIndexOf('-');
        String digits = listStem.substring(dash + 1);
        boolean numbered = dash > 0 && !digits.isEmpty() && digits.length() <= 4;
        for (int i = 0; i < digits.length(); i++) {
            numbered &= digits.charAt(i) >= '0' && digits.charAt(i) <= '9';
        }
        return numbered ? listStem.substring(0, dash) : listStem;
    }

    /** A list's own group, given the name of the first application's list. */
    public static int groupOf(String listStem, String firstStem) {
        String family = familyOf(listStem);
        boolean first = family.equals(listStem) || (listStem.equals(firstStem) && !family.isEmpty());
        return first ? 1 : Integer.parseInt(listStem.substring(family.length() + 1));
    }
}
