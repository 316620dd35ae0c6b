package mpj2prv.internal.runtime.job;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.runtime.diagnostics.Progress;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.CpuMeter;

/** The stages that one rank has gone through, and what it spent in each. */
public final class Stages {
    /** {@code waiting} is the part spent in messages, and so also the wait for slower ranks. */
    public record Stage(String name, long nanoseconds, long waiting, long messages, CpuMeter.Reading cpu)
            implements Serializable {}

    private final Ranks ranks;
    private final CpuMeter cpu;
    private final Progress progress;
    private final List<Stage> done = new ArrayList<>();

    /** The totals at the begin of the current stage, with its name. Null before the first. */
    private Stage current;

    private long readBytes;

    Stages(Ranks ranks, CpuMeter cpu, Progress progress) {
        this.ranks = ranks;
        this.cpu = cpu;
        this.progress = progress;
    }

    /** Before the first stage. From now on processor time is measured too, and all that came before is the stage {@code start}. */
    public void measureWork() {
        cpu.start();
        current = new Stage("start", System.nanoTime() - cpu.read().serial(), 0, 0, CpuMeter.Reading.ZERO);
    }

    public void begin(String name) {
        Stage now = totals(name);
        if (current != null) {
            done.add(currentUntil(now));
        }
        current = now;
        progress.begin(name);
    }

    private Stage totals(String name) {
        return new Stage(name, System.nanoTime(), ranks.waitedNanos(), ranks.sentMessages(), cpu.read());
    }

    private Stage currentUntil(Stage now) {
        return new Stage(
                current.name,
                now.nanoseconds - current.nanoseconds,
                now.waiting - current.waiting,
                now.messages - current.messages,
                now.cpu.since(current.cpu));
    }

    /** With the current one as far as it has come. */
    public List<Stage> soFar() {
        List<Stage> all = new ArrayList<>(done);
        all.add(currentUntil(totals("")));
        return all;
    }

    public void noteRead(long bytes) {
        readBytes += bytes;
    }

    /** Of all inputs. */
    public long readBytes() {
        return readBytes;
    }
}
