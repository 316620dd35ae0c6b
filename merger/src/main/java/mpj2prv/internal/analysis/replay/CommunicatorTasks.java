package mpj2prv.internal.analysis.replay;

import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.trace.Header;

/** The tasks of the trace's communicators. All sections of a replay share it. */
final class CommunicatorTasks {
    /** A negative id stands for all tasks of an application. This one serves where the trace defines no such communicator. */
    static final int OF_WORLD = -3;

    /** A communicator's tasks within the scope. It {@code isPartial} if it has others too. */
    @SuppressWarnings("ArrayRecordComponent") // Members are never compared.
    record Members(int[] tasks, boolean isPartial) {}

    private final Scope scope;
    private final Header header;
    private final Long2ObjectMap<IntList> defined = new Long2ObjectOpenHashMap<>();

    /** Those that have been asked for, by key. All tasks of an application are under the complement of its number. */
    private final Map<Long, Members> members = new ConcurrentHashMap<>();

    /** The two sides of an intercommunicator have different ids, so each side is matched separately. */
    CommunicatorTasks(Scope scope) {
        this.scope = scope;
        header = scope.header;
        header.communicators().forEach(group -> defined.put(key(group.application() - 1, group.id()), group.tasks()));
        header.intercommunicators()
                .forEach(inter -> defined.put(
                        key(inter.application() - 1, inter.id()),
                        defined.get(key(inter.application() - 1, inter.first()))));
    }

    /** Applications count from 0, here and below. */
    static long key(int application, long id) {
        return (application + 1L) << Integer.SIZE | (id & 0xFFFF_FFFFL);
    }

    boolean isEmpty() {
        return defined.isEmpty();
    }

    boolean isDefined(int application, long id) {
        return defined.get(key(application, id)) != null;
    }

    /** The id of a communicator that holds all tasks of the application. */
    long worldOf(int application) {
        return header.communicators().stream()
                .filter(group ->
                        group.application() == application + 1 && group.tasks().size() == header.tasksOf(application))
                .mapToLong(Header.Communicator::id)
                .findFirst()
                .orElse(OF_WORLD);
    }

    /** The id must be defined or negative. */
    Members membersOf(int application, long id) {
        return id < 0
                ? members.computeIfAbsent(
                        (long) ~application,
                        unused -> find(application, IntStream.rangeClosed(1, header.tasksOf(application))))
                : members.computeIfAbsent(
                        key(application, id),
                        unused -> find(
                                application, defined.get(key(application, id)).intStream()));
    }

    private Members find(int application, IntStream taskNumbers) {
        int[] all = taskNumbers
                .filter(number -> number >= 1 && number <= header.tasksOf(application))
                .map(number -> header.firstTaskOf(application) + number - 1)
                .distinct()
                .toArray();
        int[] chosen = Arrays.stream(all).filter(scope::hasTask).toArray();
        return new Members(chosen, chosen.length < all.length);
    }
}
