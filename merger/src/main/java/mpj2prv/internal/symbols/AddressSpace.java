package mpj2prv.internal.symbols;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mpj2prv.internal.extrae.Mapping;
import mpj2prv.internal.extrae.SymbolFile;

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

    public Site siteOf(long address) {
        if (named.containsKey(address)) {
            return new Site("", 0, false, named.get(address));
        }
        for (Mapping mapping : mappings) {
            if (mapping.contains(address)) {
                return new Site(mapping.path(), address - mapping.start() + mapping.offset(), false, Place.UNKNOWN);
            }
        }
        return mappings.isEmpty() && !program.isEmpty()
                ? new Site(program, address, true, Place.UNKNOWN)
                : Site.NOWHERE;
    }

    /** The program's static variable that holds the address. */
    public Optional<Elf.Variable> variableAt(long address) {
        Optional<Elf> file = program.isEmpty() ? Optional.empty() : modules.find(program);
        if (file.isEmpty()) {
            return Optional.empty();
        }
        for (Mapping mapping : mappings) {
            if (mapping.path().equals(program)) {
                long lastByte = mapping.offset() + Math.min(mapping.end() - mapping.start(), 4096) - 1;
                long moved = mapping.start()
                        + (lastByte - mapping.offset())
                        - file.get().addressOf(lastByte);
                return file.get().variableAt(address - moved);
            }
        }
        return file.get().variableAt(address);
    }
}
