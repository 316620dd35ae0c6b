package mpj2prv.internal.merge.symbols;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Unpacker;

/** A static variable, or the call stack that allocated a block. With neither, it is unknown. */
public record MemoryObject(String variable, List<Site> callers) {
    public void pack(Packer out) {
        out.putString(variable).putInt(callers.size());
        for (Site caller : callers) {
            caller.pack(out);
        }
    }

    public static MemoryObject unpack(Unpacker in) {
        String variable = in.getString();
        List<Site> callers = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            callers.add(Site.unpack(in));
        }
        return new MemoryObject(variable, callers);
    }
}
