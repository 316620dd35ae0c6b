package mpj2prv.internal.cfg.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.cfg.semantic.Keyword;
import mpj2prv.internal.cfg.semantic.ObjectLevel;
import mpj2prv.internal.cfg.semantic.Parameters;
import mpj2prv.internal.runtime.diagnostics.Failure;
import org.apache.commons.lang3.StringUtils;

/** The functions that a window has chosen, by their slot. A name is looked up only when its slot is used, so an unused one may hold any. */
final class Slots {
    private static final Pattern PAIR = Pattern.compile("\\{\\s*(\\w+)\\s*,([^{}]*)}");
    private static final Pattern MODULE = Pattern.compile("(\\w+)\\s+([^{]*)(\\{.*)");
    private static final String EXTRA = "extratopcompose1";
    private static final Map<String, String> OTHER_NAMES = Map.of(
            "compose1",
            "topcompose1",
            "compose2",
            "topcompose2",
            "topcompose",
            "topcompose2",
            "ptask",
            "appl",
            "compose_ptask",
            "compose_appl");
    private static final Pattern KNOWN =
            Pattern.compile("(compose_)?(thread|task|appl|workload|cpu|node|system)|topcompose[12]|" + EXTRA
                    + "|evt_type|evt_value|from_obj|to_obj|(tag|size|bw)_msg");

    private final Map<String, Setting> names = new HashMap<>();
    private final Map<String, Setting> parameters = new HashMap<>();

    /** The slots of the composes that follow the two on top. */
    final List<String> extras = new ArrayList<>();

    private int extrasWithParameters;

    private static String slotOf(Setting setting, String word) {
        String slot = word.toLowerCase(Locale.ROOT);
        slot = OTHER_NAMES.getOrDefault(slot, slot);
        if (!KNOWN.matcher(slot).matches()) {
            throw setting.part(word).unexpected("a level, a compose or a filter's field");
        }
        return slot;
    }

    /** Reads {@code { N, { {slot, Name}, ... } }}. In a list of composes, a bare level stands for that level's compose. */
    void choose(Setting setting, boolean ofComposes) {
        String list = StringUtils.substringAfter(setting.value(), ',');
        if (!PAIR.matcher(list).replaceAll("").matches("[\\s,]*\\{[\\s,]*}[\\s,]*}")) {
            throw setting.unexpected("{ N, { {slot, function}, ... } }");
        }
        PAIR.matcher(list).results().forEach(pair -> {
            String slot = slotOf(setting, pair.group(1));
            slot = ofComposes && ObjectLevel.named(slot).isPresent() ? "compose_" + slot : slot;
            if (slot.equals(EXTRA)) {
                slot = EXTRA + extras.size();
                extras.add(slot);
            }
            names.put(slot, setting.part(pair.group(2)));
            parameters.remove(slot);
        });
    }

    /** Reads {@code SLOT Name { P, { n v1 ... vn, ... } }}. It counts only if that is the slot's function. */
    void setParameters(Setting setting) {
        Matcher parts = MODULE.matcher(setting.value());
        if (!parts.matches()) {
            throw setting.unexpected("a slot, a function and its parameters");
        }
        String slot = slotOf(setting, parts.group(1));
        Predicate<String> holdsIt = some -> names.containsKey(some)
                && StringUtils.normalizeSpace(names.get(some).value())
                        .equalsIgnoreCase(StringUtils.normalizeSpace(parts.group(2)));
        while (slot.equals(EXTRA)
                && extrasWithParameters < extras.size()
                && !holdsIt.test(extras.get(extrasWithParameters))) {
            extrasWithParameters++;
        }
        slot = slot.equals(EXTRA) ? EXTRA + extrasWithParameters++ : slot;
        if (holdsIt.test(slot)) {
            parameters.put(slot, setting.part(parts.group(3)));
        }
    }

    <K extends Keyword> K function(String slot, K[] all, K otherwise) {
        return names.containsKey(slot) ? names.get(slot).keyword(all) : otherwise;
    }

    Failure fault(String slot, String cause, String remedy) {
        return names.get(slot).fault(cause, remedy);
    }

    Parameters parameters(String slot, Parameters defaults) {
        Setting setting = parameters.get(slot);
        if (setting == null || defaults.lists().length == 0) {
            return defaults;
        }
        List<Setting> words = setting.words();
        List<double[]> lists = new ArrayList<>();
        for (int at = 1; at < words.size(); at += 1 + lists.get(lists.size() - 1).length) {
            lists.add(words.subList(at + 1, at + 1 + words.get(at).whole(0, words.size() - at - 1)).stream()
                    .mapToDouble(Setting::number)
                    .toArray());
        }
        Parameters given = new Parameters(lists.toArray(double[][]::new));
        if (!given.fit(defaults)) {
            throw setting.unexpected(
                    defaults.lists().length == 1
                            ? "one parameter with at least one value"
                            : "two parameters with equally many values");
        }
        return given;
    }
}
