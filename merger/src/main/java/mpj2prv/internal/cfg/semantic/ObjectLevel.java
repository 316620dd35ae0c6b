package mpj2prv.internal.cfg.semantic;

import java.util.Locale;
import java.util.Optional;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;
import org.apache.commons.lang3.EnumUtils;

/** What a window's rows stand for. Objects count from 0 within their level. There are two chains: that of the program, and that of the machine. */
public enum ObjectLevel {
    THREAD,
    TASK,
    APPL,
    WORKLOAD,
    CPU,
    NODE,
    SYSTEM;

    public static Optional<ObjectLevel> named(String word) {
        return word.equalsIgnoreCase("ptask")
                ? Optional.of(APPL)
                : Optional.ofNullable(EnumUtils.getEnumIgnoreCase(ObjectLevel.class, word));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The level whose objects this one combines. */
    public ObjectLevel below() {
        return switch (this) {
            case THREAD, TASK, CPU -> THREAD;
            case APPL -> TASK;
            case WORKLOAD -> APPL;
            case NODE -> CPU;
            case SYSTEM -> NODE;
        };
    }

    public boolean isOfMachine() {
        return compareTo(CPU) >= 0;
    }

    /** Whether one rank has all the records of an object. */
    public boolean isLocal() {
        return this == THREAD || this == TASK;
    }

    /** Whether each object of the other level lies in one of this level. */
    public boolean encloses(ObjectLevel other) {
        return isOfMachine() == other.isOfMachine() && compareTo(other) >= 0;
    }

    public int count(Header header) {
        return switch (this) {
            case THREAD -> header.threads();
            case TASK -> header.tasks();
            case APPL -> header.applications();
            case CPU -> header.cpus();
            case NODE -> header.nodes();
            case WORKLOAD, SYSTEM -> 1;
        };
    }

    /** The first object of a level that this one encloses which lies in this object. Given the count of this level, it returns that of the other. */
    public int firstWithin(Header header, int object, ObjectLevel finer) {
        if (this == finer) {
            return object;
        }
        int child = switch (this) {
            case TASK -> header.firstThreadOf(object);
            case APPL -> header.firstTaskOf(object);
            case NODE -> header.cpusBefore(object);
            default -> object * below().count(header);
        };
        return below().firstWithin(header, child, finer);
    }

    /** The object of this level that an object of an enclosed level lies in. */
    public int around(Header header, int object, ObjectLevel finer) {
        if (this == finer) {
            return object;
        }
        int child = below().around(header, object, finer);
        return switch (this) {
            case TASK -> header.taskOf(child);
            case APPL -> header.applicationOf(child);
            case NODE -> header.nodeOfCpu(child);
            default -> 0;
        };
    }

    /** {@code cpu} counts from 1. The result is -1 where the trace does not say. */
    int objectOfThread(Header header, int thread, long cpu) {
        return !isOfMachine()
                ? around(header, thread, THREAD)
                : cpu < 1 || cpu > header.cpus() ? -1 : around(header, (int) cpu - 1, CPU);
    }

    /** As {@code 1.2.1}. The one object of the top levels has no numbers. */
    public String numbers(Header header, int object) {
        return switch (this) {
            case THREAD -> header.threadName(object);
            case TASK -> header.taskName(object);
            case APPL, NODE -> String.valueOf(object + 1);
            case CPU ->
                (header.nodeOfCpu(object) + 1) + "." + (object - header.cpusBefore(header.nodeOfCpu(object)) + 1);
            case WORKLOAD, SYSTEM -> "";
        };
    }

    public String label(Definitions trace, int object) {
        return trace.rowNames()
                .name(name(), object)
                .orElseGet(() -> (name() + " " + numbers(trace.header(), object)).strip());
    }
}
