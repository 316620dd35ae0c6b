package mpj2prv.internal.merge.symbols;

import java.io.Serializable;
import java.util.List;

/** A static variable, or the call stack that allocated a block. With neither, it is unknown. */
public record MemoryObject(String variable, List<Site> callers) implements Serializable {}
