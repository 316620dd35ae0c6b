package mpj2prv.internal.merge.unify;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import mpj2prv.internal.formats.paraver.PcfWriter;
import mpj2prv.internal.merge.symbols.Elf;
import mpj2prv.internal.merge.translate.Catalog;
import mpj2prv.internal.merge.translate.CounterTypes;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.LabelCollector;
import mpj2prv.internal.merge.translate.Translation;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.trace.Reference;

/** The labels of a merged run: of every event type that the trace uses or the user named. */
record RunLabels(Translation translation, JoinedDefinitions joined, LabelCollector labels) {
    private static final int VARIABLES_TYPE = 41_000_000;

    /** {@code tables} holds the labels of the ids that the merger handed out. The types that share one come last. */
    List<PcfWriter.Section> sections(Map<Reference, Map<Long, String>> tables, Tally tally) {
        addBuiltIn();
        if (translation.job().options().listDataSymbols) {
            addVariables();
        }
        List<PcfWriter.Section> sections = new ArrayList<>();
        Map<Reference, PcfWriter.Section> sharing = new EnumMap<>(Reference.class);
        for (Map.Entry<Integer, LabelCollector.Entry> known : labels.entries().entrySet()) {
            LabelCollector.Entry entry = known.getValue();
            countUnshown(known.getKey(), entry, tally);
            PcfWriter.Type type = new PcfWriter.Type(known.getKey(), entry.colour(), entry.title(known.getKey()));
            if (tables.containsKey(entry.holds())) {
                sharing.putIfAbsent(entry.holds(), new PcfWriter.Section(new ArrayList<>(), tables.get(entry.holds())));
                sharing.get(entry.holds()).types().add(type);
            } else {
                Map<Long, String> values = new TreeMap<>();
                entry.values().forEach((value, label) -> values.put(value, label.text()));
                sections.add(new PcfWriter.Section(List.of(type), values));
            }
        }
        sections.addAll(sharing.values());
        return sections;
    }

    /** Paraver reads the numbers of a .pcf as signed 32-bit ones. */
    private static void countUnshown(int type, LabelCollector.Entry entry, Tally tally) {
        int unshown = type < 0 ? 1 : 0;
        for (long value : entry.values().keySet()) {
            unshown += type < 0 || value < 0 || value > Integer.MAX_VALUE ? 1 : 0;
        }
        if (unshown > 0) {
            tally.add(Anomaly.UNSHOWN_LABEL, unshown);
            tally.describe(Anomaly.UNSHOWN_LABEL, "type " + Integer.toUnsignedString(type));
        }
    }

    private void addBuiltIn() {
        Catalog catalog = translation.catalog();
        Map<Integer, String> counters =
                translation.counterTypes().titles(translation.job().options().absoluteCounters);
        for (int number : joined.usedTypes) {
            EventType type = catalog.type(number);
            if (type == null) {
                labels.addBuiltIn(number, counters.get(number), CounterTypes.COLOUR, Reference.NONE);
                continue;
            }
            labels.addBuiltIn(number, type.title(), type.colour(), type.holds());
            for (Map.Entry<Long, String> value : type.values().entrySet()) {
                labels.addBuiltInValue(number, value.getKey(), value.getValue());
            }
            for (long value = 1; value <= joined.all.largestValues().getOrDefault(number, 0L); value++) {
                labels.addBuiltInValue(number, value, type.countedLabel(value));
            }
        }
        for (int index = 0; index < catalog.rows().size(); index++) {
            EventEntry row = catalog.rows().get(index);
            if (joined.all.saw(index) && row.code() != 0 && joined.usedTypes.contains(row.type())) {
                labels.addBuiltInValue(row.type(), row.code(), row.label());
            }
        }
    }

    private void addVariables() {
        String program =
                translation.plan().tasks().get(0).symbols(0, new Tally()).executable();
        Optional<Elf> file = translation.modules().find(program);
        if (file.isEmpty()) {
            throw Failure.in(
                    ByteText.toFileName(program),
                    "-dump-symtab needs the program, which is not there",
                    "name its copy with -e");
        }
        labels.addBuiltIn(VARIABLES_TYPE, "Object addresses for task 1.1", 0, Reference.NONE);
        int number = 0;
        for (Elf.Symbol variable : file.get().variables().values()) {
            String range = "0x" + Long.toHexString(variable.address()) + "-0x"
                    + Long.toHexString(variable.address() + variable.size() - 1);
            labels.addBuiltInValue(VARIABLES_TYPE, ++number, variable.name() + " [" + range + "]");
        }
    }
}
