package mpj2prv.internal.formats.perfetto;

import mpj2prv.internal.trace.calls.NameTable;

/** Texts that a sequence spells out once, and then names by an id. Ids must be asked for before a packet is begun. */
final class Interned {
    private static final int MOST_REMEMBERED = 1 << 16;

    /** The ids up to this are left to texts that every sequence has. */
    private static final int RESERVED_IDS = 20;

    private final Packets packets;
    private final int list;
    private final NameTable names;
    private final long tables;
    private final long table;
    private long forgotten;
    private int spelt;

    /** Several may share a {@code list} of Perfetto's. This one is number {@code table} of so many {@code tables}. */
    Interned(Packets packets, int list, int table, int tables, NameTable.Wording wording) {
        this.packets = packets;
        this.list = list;
        this.table = table;
        this.tables = tables;
        names = new NameTable(wording);
    }

    long idOf(int type, long value) {
        int number = names.numberOf(type, value);
        long id = (forgotten + number) * tables + table + RESERVED_IDS + 1;
        if (number == spelt) {
            spell(packets, list, id, names.texts().get(spelt));
            if (++spelt == MOST_REMEMBERED) {
                forgotten += spelt;
                spelt = 0;
                names.clear();
            }
        }
        return id;
    }

    static void spell(Packets packets, int list, long id, String text) {
        int data = packets.begin().open(Proto.INTERNED);
        int entry = packets.open(list);
        packets.number(Proto.ID, id)
                .label(Proto.TEXT, text)
                .close(entry)
                .close(data)
                .end();
    }
}
