package mpj2prv.internal.merge.translate;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import mpj2prv.internal.formats.extrae.SymbolFile;
import mpj2prv.internal.merge.plan.Application;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.trace.Roles;
import org.apache.commons.codec.digest.MurmurHash2;

/** The event type of each hardware counter that the applications' symbol files name. */
public final class CounterTypes {
    public static final int ACTIVE_SET = 41_999_999;
    public static final int ABSOLUTE_OFFSET = 1_000_000;
    public static final int COLOUR = 7;

    public static final int PRESETS = 42_000_000;
    /** That of an uncore counter's absolute value. */
    public static final int LAST = 47_999_999;

    private static final int NATIVE = 44_000_000;
    private static final int UNCORE = 46_000_000;
    private static final int HASHES = 1_000_000;
    private static final String INFINIBAND = "infiniband:::mlx";

    private final Map<Application, Int2IntOpenHashMap> typesByCode = new HashMap<>();
    private final Map<Integer, String> names = new HashMap<>();
    private final SortedMap<Integer, String> titles = new TreeMap<>();

    private final boolean keepsAll;

    /** Unless it {@code keepsAll}, only the readings of the {@link Roles.KnownCounter}s are stored. */
    public CounterTypes(List<Application> applications, boolean keepsAll) {
        this.keepsAll = keepsAll;
        for (Application application : applications) {
            Int2IntOpenHashMap types = new Int2IntOpenHashMap();
            for (SymbolFile.Counter counter : application.symbols().counters) {
                String text = counter.text().strip();
                String name = text.split(" ", -1)[0];
                int type = counter.code() < 0 ? byCode(counter.code()) : byName(name);
                types.putIfAbsent(counter.code(), type);
                titles.putIfAbsent(type, text.contains("[") ? name + " " + text.substring(text.indexOf('[')) : text);
            }
            typesByCode.put(application, types);
        }
    }

    /** Presets have the sign bit, and the same code everywhere. */
    static int byCode(int code) {
        return (code < 0 ? PRESETS : NATIVE) + (code & 0xFFFF);
    }

    /** A native counter's code differs from run to run, so Paraver's views know it by a hash of its name. */
    private int byName(String given) {
        int device = INFINIBAND.length();
        String name = given.startsWith(INFINIBAND) && given.length() > device + 1
                ? INFINIBAND + "_" + given.substring(device + 1)
                : given;
        String lowerCase = name.toLowerCase(Locale.ROOT);
        int base = lowerCase.contains("unc_") || lowerCase.contains("uncore") ? UNCORE : NATIVE;
        for (String hashed = name; ; ) {
            byte[] bytes = hashed.getBytes(ByteText.CHARSET);
            int type = base + Integer.remainderUnsigned(MurmurHash2.hash32(bytes, bytes.length, 0), HASHES);
            names.putIfAbsent(type, name);
            if (names.get(type).equals(name)) {
                return type;
            }
            hashed = name + type;
        }
    }

    /** 0 if the application does not name the counter. */
    int typeOf(Application application, int code) {
        return typesByCode.get(application).get(code);
    }

    /** By type, with or without those of {@code -absolute-counters}. */
    public SortedMap<Integer, String> titles(boolean absolute) {
        SortedMap<Integer, String> all = new TreeMap<>(titles);
        if (absolute) {
            for (Map.Entry<Integer, String> title : titles.entrySet()) {
                all.putIfAbsent(title.getKey() + ABSOLUTE_OFFSET, "Absolute " + title.getValue());
            }
        }
        return all;
    }

    boolean isKept(int type) {
        return keepsAll || Roles.KnownCounter.isAny(type, titles.getOrDefault(type, ""));
    }
}
