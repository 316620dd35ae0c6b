package mpj2prv.internal.merge.translate;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.formats.extrae.Mapping;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.formats.extrae.SymbolFile;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.merge.plan.Part;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.symbols.AddressSpace;
import mpj2prv.internal.merge.symbols.Modules;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.trace.Reference;

/** What a task's symbol and map files say, and the placeholders for its addresses and file names. */
public final class TaskSymbols {
    private final Task task;
    private final RankDefinitions findings;
    private final AddressSpace space;
    private final int releases;

    private final Long2IntOpenHashMap files = new Long2IntOpenHashMap(0);
    private final Int2ObjectOpenHashMap<Reference> addressTypes = new Int2ObjectOpenHashMap<>(0);

    TaskSymbols(Task task, RankDefinitions findings, Modules modules, MergeOptions options, Tally tally) {
        this.task = task;
        this.findings = findings;

        files.defaultReturnValue(-1);
        SymbolFile first = task.symbols(0, tally);
        List<Mapping> mappings = task.mappings(first, tally);
        releases = Releases.of(first, task.threads().get(0).has(Part.MAPS), Releases.exactVersion(mappings));
        if (first.clockPoints.isEmpty() && first.mappings.isEmpty() && !options.input.salvage) {
            tally.count(Anomaly.CLOCK_FROM_RECORDS);
        }
        String program = first.executable().isEmpty() && !mappings.isEmpty()
                ? mappings.get(0).path()
                : first.executable();
        program = program.isEmpty() ? ByteText.ofFileName(task.application().program()) : program;
        modules.addProgram(program, task.application());
        findings.addProgram(program, task);
        space = new AddressSpace(mappings, program, modules);
        SymbolFile global = task.application().symbols();
        add(global);
        if (task.number() == 0) {
            findings.labels().add(global, LabelCollector.GLOBAL_FILE + task.index(), tally);
        }
        for (int thread = 0; thread < task.threads().size(); thread++) {
            SymbolFile own = thread == 0 ? first : task.symbols(thread, tally);
            add(own);
            findings.labels().add(own, task.firstRow() + thread, tally);
        }
    }

    private void add(SymbolFile symbols) {
        space.addNames(symbols);
        for (Map.Entry<Long, String> file : symbols.openedFiles.entrySet()) {
            files.putIfAbsent(file.getKey().longValue(), findings.numberFile(file.getValue()));
        }
        for (SymbolFile.TypeLabel type : symbols.types) {
            if (type.holds() != SymbolFile.Holds.NUMBERS) {
                addressTypes.put(type.type(), LabelCollector.referenceFor(type.holds()));
            }
        }
    }

    RankDefinitions findings() {
        return findings;
    }

    int releases() {
        return releases;
    }

    public AddressSpace space() {
        return space;
    }

    /** {@code sites} are those that the caller's lane has met. */
    int siteOf(long address, boolean isReturn, Long2IntOpenHashMap sites) {
        long key = isReturn ? ~address : address;
        int site = sites.getOrDefault(key, -1);
        if (site < 0) {
            site = findings.numberSite(space.siteOf(address, isReturn), task);
            sites.put(key, site);
        }
        return site;
    }

    /** The placeholder for the task's own number of a file; negative if it lists none such. */
    public int fileOf(long ownNumber) {
        return files.get(ownNumber);
    }

    /** Notes that a user's type holds addresses. */
    public void declare(int type, Reference holds) {
        addressTypes.put(type, holds);
        findings.labels().declare(type, holds);
    }

    Reference heldBy(int type) {
        return addressTypes.getOrDefault(type, Reference.NONE);
    }
}
