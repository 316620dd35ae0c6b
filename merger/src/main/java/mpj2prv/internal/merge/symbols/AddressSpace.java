package mpj2prv.internal.merge.symbols;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mpj2prv.internal.formats.extrae.Mapping;
import mpj2prv.internal.formats.extrae.SymbolFile;

/** What lay where in one task. */
public final class AddressSpace {
    private final List<Mapping> mappings;
    private final String program;
    private final Modules modules;
    private final Map<Long, Place> named = new HashMap<>();

    /** {@code program} may be empty. */
    public AddressSpace(List<Mapping> mappings, String program, Modules modules) {
        this.mappings = mappings;
        this.program = program;
        this.modules = modules;
    }

    public void addNames(SymbolFile symbols) {
        for (SymbolFile.NamedAddress name : symbols.addresses) {
            named.putIfAbsent(name.address(), new Place(name.function(), name.file(), name.line()));
        }
    }

    /** A return address lies after its call, perhaps on the next line, so the byte before it is taken. */
    public Site siteOf(long recorded, boolean isReturn) {
        long address = isReturn ? recorded - 1 : recorded;
        Place name = named.getOrDefault(address, Place.UNKNOWN);
        if (name.hasLine()) {
            return new Site("", 0, false, false, name);
        }
        for (Mapping mapping : mappings) {
            if (mapping.contains(address)) {
                return new Site(mapping.path(), address - mapping.start() + mapping.offset(), false, isReturn, name);
            }
        }
        return new Site(mappings.isEmpty() ? program : "", address, true, isReturn, name);
    }

    /** The program's static variable that holds the address. */
    public Optional<Elf.Symbol> variableAt(long address) {
        Optional<Elf> file = program.isEmpty() ? Optional.empty() : modules.find(program);
        if (file.isEmpty()) {
            return Optional.empty();
        }
        for (Mapping mapping : mappings) {
            if (mapping.path().equals(program)) {
                return file.get().variableAt(address - file.get().displacement(mapping));
            }
        }
        return file.get().variableAt(address);
    }
}
