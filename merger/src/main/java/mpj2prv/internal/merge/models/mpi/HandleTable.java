package mpj2prv.internal.merge.models.mpi;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;
import mpj2prv.internal.merge.plan.Application;
import mpj2prv.internal.merge.translate.Communicator;
import mpj2prv.internal.merge.translate.TracedTask;

/**
 * Gives defined handles their meaning. Duplicates of a communicator share an id, but messages do not cross between
 * them, so each also gets a context: a hash of its members and of how many like it came before. All members define
 * them in the same order, and so agree without any exchange.
 */
final class HandleTable {
    private final TracedTask task;
    private final List<Handle> all;
    private final Int2IntMap spawnGroups;
    private final Int2ObjectOpenHashMap<Handle> byHandle = new Int2ObjectOpenHashMap<>(4);
    private final Long2IntOpenHashMap earlierAlike = new Long2IntOpenHashMap(4);

    /** Each new handle is added to {@code all}. */
    HandleTable(TracedTask task, List<Handle> all) {
        this.task = task;
        this.all = all;
        spawnGroups = task.plan().application().spawn().groupsOf(task.plan().number());
    }

    Handle get(int handle) {
        return byHandle.get(handle);
    }

    /** Returns null for a definition that lacks its members or groups. */
    Handle define(DefinitionReader.Definition definition) {
        Communicator communicator = Communicator.of(definition.members);
        long identity = 0;
        if (definition.leaders.isEmpty()) {
            for (int i = 0; i < definition.members.size(); i++) {
                identity = mix(identity, definition.members.getInt(i));
            }
        } else {
            // The peer communicator matters only to the leaders, so the others may pass any handle.
            IntArrayList local = membersOf(definition.localHandle);
            IntArrayList peers = membersOf(definition.peerHandle);
            communicator = new Communicator(local, peers.isEmpty() ? local : peers, definition.leaders);
            identity = ofPair(-1, definition.leaders.getInt(0), definition.leaders.getInt(1));
        }
        if (communicator.members().isEmpty()) {
            return null;
        }
        Handle handle = create(definition.handle, communicator, mix(identity, earlierAlike.addTo(identity, 1)));
        byHandle.put(definition.handle, handle);
        return handle;
    }

    Handle undefined(int handle) {
        return create(handle, null, Handle.COMMON_CONTEXT);
    }

    private IntArrayList membersOf(int handle) {
        return get(handle) == null
                ? new IntArrayList()
                : get(handle).communicator.members();
    }

    private Handle create(int handle, Communicator communicator, long context) {
        Application own = task.plan().application();
        Application partners = own;
        if (spawnGroups.containsKey(handle)) {
            for (Application other : task.translation().plan().inventory().applications()) {
                partners = partners == own && other.spawnGroup() == spawnGroups.get(handle) ? other : partners;
            }
        }
        Handle created = new Handle(
                all.size(),
                communicator,
                communicator == null ? 0 : task.findings().numberCommunicator(communicator),
                partners,
                partners == own ? context : ofPair(-2, own.firstTask(), partners.firstTask()),
                partners != own || communicator == null || communicator.isIntercommunicator());
        all.add(created);
        return created;
    }

    private static long ofPair(long kind, int a, int b) {
        return mix(mix(kind, Math.min(a, b)), Math.max(a, b));
    }

    private static long mix(long hash, int value) {
        return HashCommon.murmurHash3(31 * hash + value + 1);
    }
}
