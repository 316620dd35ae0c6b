package mpj2prv.internal.merge.symbols;

import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import mpj2prv.internal.formats.extrae.Mapping;
import mpj2prv.internal.runtime.bytes.ByteText;

/** What addr2line does not tell of a program or library: its segments, its symbols' extents and its instructions. */
public final class Elf {
    public record Symbol(long address, long size, String name) {}

    private record Segment(long offset, long address, long size, boolean code) {}

    private static final int MAGIC = 0x7F454C46;
    private static final int LOADED_SEGMENT = 1;
    private static final int EXECUTABLE = 1;
    private static final int X86_64 = 62;
    /** Those of x86, and of Arm and POWER. */
    private static final int[] PAGE_SIZES = {1 << 12, 1 << 14, 1 << 16};

    private static final int SYMBOL_TABLE = 2;
    private static final int DYNAMIC_SYMBOL_TABLE = 11;
    private static final int DATA_SYMBOL = 1;
    private static final int FUNCTION_SYMBOL = 2;
    /** A function that chooses among several at load time. */
    private static final int INDIRECT_FUNCTION_SYMBOL = 10;

    private final Path path;
    private final boolean wide;
    private final ByteOrder order;
    private final ByteBuffer header;
    private final List<Segment> segments = new ArrayList<>();
    private final Map<Integer, NavigableMap<Long, Symbol>> symbolsByType = new HashMap<>();

    Elf(Path path) throws IOException {
        this.path = path;
        header = read(0, 64).order(ByteOrder.BIG_ENDIAN);
        if (header.getInt(0) != MAGIC) {
            throw new IOException("it is not an ELF file");
        }
        wide = header.get(4) == 2;
        order = header.get(5) == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        header.order(order);
        for (ByteBuffer entry : table(word(header, 32, 28), wide ? 54 : 42)) {
            if (entry.getInt(0) == LOADED_SEGMENT) {
                boolean code = (entry.getInt(wide ? 4 : 24) & EXECUTABLE) != 0;
                segments.add(new Segment(word(entry, 8, 4), word(entry, 16, 8), word(entry, 32, 16), code));
            }
        }
    }

    public Path path() {
        return path;
    }

    /** The address that the linker gave to a byte of the file. */
    public long addressOf(long offset) {
        Segment holder = null;
        for (Segment segment : segments) {
            // A mapping starts on a page, and so perhaps a little before its segment.
            if (offset < segment.offset + segment.size && (holder == null || offset >= segment.offset)) {
                holder = segment;
            }
        }
        return holder == null ? offset : offset - holder.offset + holder.address;
    }

    /** How far from its linked addresses the file lay, given a mapping of its code. No page size is assumed. */
    long displacement(Mapping code) {
        for (Segment segment : segments) {
            if (segment.code && code.offset() < segment.offset + segment.size) {
                return code.start() - code.offset() + segment.offset - segment.address;
            }
        }
        return 0;
    }

    /** Whether the linker gave this address to code. */
    boolean holdsCodeAt(long address) {
        for (Segment segment : segments) {
            if (segment.code && Long.compareUnsigned(address - segment.address, segment.size) < 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether its code, in whole pages of some size, is the range of the file that was mapped as code. */
    boolean hasCodeIn(long mappedStart, long mappedEnd) {
        long start = Long.MAX_VALUE;
        long end = 0;
        for (Segment segment : segments) {
            start = segment.code ? Math.min(start, segment.offset) : start;
            end = segment.code ? Math.max(end, segment.offset + segment.size) : end;
        }
        for (int page : PAGE_SIZES) {
            if ((start & -page) == mappedStart && ((end + page - 1) & -page) == mappedEnd) {
                return true;
            }
        }
        return false;
    }

    /** How many of the offsets are not the last byte of a call instruction. Only x86-64 is examined. */
    int countNonCalls(LongList offsets) throws IOException {
        if (header.getChar(18) != X86_64) {
            return 0;
        }
        ByteBuffer bytes = read(0, Math.min(Integer.MAX_VALUE, Files.size(path)));
        int count = 0;
        for (int i = 0; i < offsets.size(); i++) {
            long end = offsets.getLong(i) + 1;
            count += end < Long.BYTES || end > bytes.limit() || !endsCall(bytes, (int) end) ? 1 : 0;
        }
        return count;
    }

    /**
     * A direct call is E8 and four bytes. An indirect one is FF, a byte whose middle bits are 2, and up to five more.
     */
    private static boolean endsCall(ByteBuffer code, int end) {
        boolean call = code.get(end - 5) == (byte) 0xE8;
        for (int length = 2; length <= 7; length++) {
            call |= code.get(end - length) == (byte) 0xFF && (code.get(end - length + 1) & 0x38) == 0x10;
        }
        return call;
    }

    /** Whether it lacks the table that names all its functions. */
    boolean isStripped() throws IOException {
        return sections().stream().noneMatch(section -> section.getInt(4) == SYMBOL_TABLE);
    }

    private List<ByteBuffer> sections() throws IOException {
        return table(word(header, 40, 32), wide ? 58 : 46);
    }

    public Optional<Symbol> variableAt(long address) {
        return symbolAt(DATA_SYMBOL, address);
    }

    /** Whether the address lies within a function that has a symbol, and not merely after one. */
    boolean isInNamedFunction(long address) {
        return symbolAt(FUNCTION_SYMBOL, address).isPresent()
                || symbolAt(INDIRECT_FUNCTION_SYMBOL, address).isPresent();
    }

    private Optional<Symbol> symbolAt(int type, long address) {
        return Optional.ofNullable(symbols(type).floorEntry(address))
                .map(Map.Entry::getValue)
                .filter(before -> address - before.address < before.size);
    }

    /** By address. A stripped or damaged file has none. */
    public NavigableMap<Long, Symbol> variables() {
        return symbols(DATA_SYMBOL);
    }

    private synchronized NavigableMap<Long, Symbol> symbols(int type) {
        return symbolsByType.computeIfAbsent(type, unused -> {
            try {
                return readSymbols(type);
            } catch (IOException | IndexOutOfBoundsException e) {
                return new TreeMap<>();
            }
        });
    }

    private NavigableMap<Long, Symbol> readSymbols(int type) throws IOException {
        NavigableMap<Long, Symbol> found = new TreeMap<>();
        List<ByteBuffer> sections = sections();
        for (ByteBuffer section : sections) {
            if (section.getInt(4) != SYMBOL_TABLE && section.getInt(4) != DYNAMIC_SYMBOL_TABLE) {
                continue;
            }
            ByteBuffer symbols = contents(section);
            ByteBuffer names = contents(sections.get(section.getInt(wide ? 40 : 24)));
            for (int at = 0; at < symbols.limit(); at += wide ? 24 : 16) {
                long size = word(symbols, at + 16, at + 8);
                if ((symbols.get(at + (wide ? 4 : 12)) & 15) == type && size > 0) {
                    long address = word(symbols, at + 8, at + 4);
                    // addr2line names the functions, of which a large library has hundreds of thousands.
                    String name = type == DATA_SYMBOL ? text(names, symbols.getInt(at)) : "";
                    found.putIfAbsent(address, new Symbol(address, size, name));
                }
            }
        }
        return found;
    }

    private static String text(ByteBuffer names, int start) {
        int end = start;
        while (names.get(end) != 0) {
            end++;
        }
        return ByteText.CHARSET.decode(names.slice(start, end - start)).toString();
    }

    /** The header holds a table's entry size at {@code sizeField}, and its length right after. */
    private List<ByteBuffer> table(long offset, int sizeField) throws IOException {
        int entryBytes = header.getChar(sizeField);
        int count = header.getChar(sizeField + 2);
        if (count > 0 && entryBytes < (wide ? 56 : 32)) {
            throw new IOException("its header is damaged");
        }
        ByteBuffer all = read(offset, (long) entryBytes * count);
        List<ByteBuffer> entries = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            entries.add(all.slice(i * entryBytes, entryBytes).order(order));
        }
        return entries;
    }

    private ByteBuffer contents(ByteBuffer section) throws IOException {
        return read(word(section, 24, 16), word(section, 32, 20)).order(order);
    }

    private long word(ByteBuffer bytes, int wideOffset, int narrowOffset) {
        return wide ? bytes.getLong(wideOffset) : Integer.toUnsignedLong(bytes.getInt(narrowOffset));
    }

    private ByteBuffer read(long offset, long length) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            if (offset < 0 || length < 0 || length > Math.min(Integer.MAX_VALUE, file.size() - offset)) {
                throw new IOException("it is cut short, or not an ELF file");
            }
            return file.map(FileChannel.MapMode.READ_ONLY, offset, length);
        }
    }
}
