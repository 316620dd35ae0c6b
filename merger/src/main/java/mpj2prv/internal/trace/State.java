package mpj2prv.internal.trace;

import java.util.List;
import java.util.Optional;

/** Paraver's thread states, with the labels and colours that its users know. */
public enum State {
    IDLE(0, "Idle", 117, 195, 255),
    RUNNING(1, "Running", 0, 0, 255),
    NOT_CREATED(2, "Not created", 255, 255, 255),
    WAITING_MESSAGE(3, "Waiting a message", 255, 0, 0),
    BLOCKING_SEND(4, "Blocking Send", 255, 0, 174),
    SYNCHRONIZATION(5, "Synchronization", 179, 0, 0),
    PROBE(6, "Test/Probe", 0, 255, 0),
    SCHEDULING(7, "Scheduling and Fork/Join", 255, 255, 0),
    WAIT(8, "Wait/WaitAll", 235, 0, 0),
    BLOCKED(9, "Blocked", 0, 162, 0),
    IMMEDIATE_SEND(10, "Immediate Send", 255, 0, 255),
    IMMEDIATE_RECEIVE(11, "Immediate Receive", 100, 100, 177),
    IO(12, "I/O", 172, 174, 41),
    COLLECTIVE(13, "Group Communication", 255, 144, 26),
    NOT_TRACING(14, "Tracing Disabled", 2, 255, 177),
    OTHERS(15, "Others", 192, 224, 0),
    SEND_RECEIVE(16, "Send Receive", 66, 66, 66),
    MEMORY_TRANSFER(17, "Memory transfer", 255, 0, 96),
    PROFILING(18, "Profiling", 169, 169, 169),
    ONLINE_ANALYSIS(19, "On-line analysis", 169, 0, 0),
    REMOTE_ACCESS(20, "Remote memory access", 0, 109, 255),
    ATOMIC(21, "Atomic memory operation", 200, 61, 68),
    MEMORY_ORDERING(22, "Memory ordering operation", 200, 66, 0),
    LOCKING(23, "Distributed locking", 0, 41, 0),
    OVERHEAD(24, "Overhead", 139, 121, 177),
    ONE_SIDED(25, "One-sided op", 116, 116, 116),
    STARTUP_LATENCY(26, "Startup latency", 200, 50, 89),
    WAITING_LINKS(27, "Waiting links", 255, 171, 98),
    DATA_COPY(28, "Data copy", 0, 68, 189),
    ROUND_TRIP(29, "RTT", 52, 43, 0),
    ALLOCATING(30, "Allocating memory", 255, 46, 0),
    FREEING(31, "Freeing memory", 100, 216, 32),
    CONFIGURING_ACCELERATOR(32, "Configuring accelerator", 118, 185, 0),
    STREAM_REGISTRATION(33, "Stream Registration", 80, 185, 160);

    private static final List<State> BY_NUMBER = List.of(values());

    private final int number;
    private final String label;
    private final int rgb;

    State(int number, String label, int red, int green, int blue) {
        this.number = number;
        this.label = label;
        this.rgb = (red << 16) | (green << 8) | blue;
    }

    public static Optional<State> numbered(int number) {
        return number >= 0 && number < BY_NUMBER.size() ? Optional.of(BY_NUMBER.get(number)) : Optional.empty();
    }

    public int number() {
        return number;
    }

    public String label() {
        return label;
    }

    public int rgb() {
        return rgb;
    }
}
