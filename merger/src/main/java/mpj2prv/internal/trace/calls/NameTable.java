package mpj2prv.internal.trace.calls;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.trace.Labels;
import org.apache.commons.lang3.StringUtils;

/** Numbers the names that occur, from 0, so that each is worded and written once. A name is that of a type's value. */
public final class NameTable {
    private static final int RECENT_BITS = 8;

    /** Words a name. */
    public interface Wording {
        String of(int type, long value);
    }

    private record Named(int type, long value, int number) {}

    private record Key(int type, long value) {}

    private final Wording wording;
    private final Map<Key, Named> known = new HashMap<>();
    private final Named[] recent = new Named[1 << RECENT_BITS];
    private final List<String> texts = new ArrayList<>();

    /** Values with the same label share a number: Arrow misreads a dictionary that repeats a text. */
    private final Map<String, Integer> numbers = new HashMap<>();

    public NameTable(Wording wording) {
        this.wording = wording;
    }

    /** Names calls by their value's label, as the report does. Where that label is only "Begin", the type's label is the name. */
    public static Wording ofCalls(Labels labels) {
        return (type, value) -> labels.valueLabel(type, value)
                .map(label -> label.equalsIgnoreCase("Begin") ? typeName(labels, type) : label)
                .orElse(Integer.toUnsignedString(type) + "=" + Long.toUnsignedString(value));
    }

    /** Names a function or a source line by its short label. */
    public static Wording ofCode(Labels labels) {
        return (type, value) -> Labels.brief(labels.valueName(type, value));
    }

    public static String typeName(Labels labels, int type) {
        return labels.typeLabel(type).orElse("Type " + Integer.toUnsignedString(type));
    }

    /** The first word of the counter's label, such as PAPI_TOT_INS. */
    public static String counterName(Labels labels, int type) {
        return StringUtils.substringBefore(typeName(labels, type), ' ');
    }

    public int numberOf(int type, long value) {
        int slot = ((31 * type + (int) value) * 0x9E3779B9) >>> -RECENT_BITS;
        Named named = recent[slot];
        return named != null && named.value == value && named.type == type ? named.number : lookUp(type, value, slot);
    }

    private int lookUp(int type, long value, int slot) {
        recent[slot] = known.computeIfAbsent(new Key(type, value), this::add);
        return recent[slot].number;
    }

    private Named add(Key key) {
        int number = numbers.computeIfAbsent(wording.of(key.type, key.value), text -> {
            texts.add(text);
            return texts.size() - 1;
        });
        return new Named(key.type, key.value, number);
    }

    /** The names, indexed by their numbers. */
    public List<String> texts() {
        return texts;
    }

    /** Forgets all names and numbers from 0 again, so that a type whose values never repeat cannot fill the memory. */
    public void clear() {
        known.clear();
        texts.clear();
        numbers.clear();
        Arrays.fill(recent, null);
    }
}
