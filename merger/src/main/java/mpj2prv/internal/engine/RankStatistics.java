package mpj2prv.internal.engine;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.job.Stages;
import mpj2prv.internal.runtime.os.Machine;
import mpj2prv.internal.runtime.text.Json;

/** What one rank spent in each stage, and how many bytes it moved. */
record RankStatistics(
        String host,
        int threads,
        long memory,
        long read,
        long written,
        long sent,
        long spilled,
        long spillFile,
        List<Stages.Stage> stages)
        implements Serializable {
    private static final double BILLION = 1e9;

    /** Returns those of all ranks on rank 0. All ranks call this together. */
    static List<RankStatistics> collect(RankContext context, long written) {
        return context.ranks()
                .collect(new RankStatistics(
                        Machine.name(),
                        context.budget().threads(),
                        context.budget().bytes(),
                        context.stages().readBytes(),
                        written,
                        context.ranks().sentBytes(),
                        context.store().spilledBytes(),
                        context.store().spillFileBytes(),
                        context.stages().soFar()));
    }

    /** Stages of one name, as for several inputs, are added up. */
    Json.Fields json() {
        Json.Fields byName = new Json.Fields();
        stages.stream()
                .collect(Collectors.groupingBy(Stages.Stage::name, LinkedHashMap::new, Collectors.toList()))
                .forEach((name, alike) -> byName.with(name, json(alike)));
        return Json.with("host", host)
                .with("threads", threads)
                .with("memoryBytes", memory)
                .with("readBytes", read)
                .with("writtenBytes", written)
                .with("sentBytes", sent)
                .with("spilledBytes", spilled)
                .with("spillFileBytes", spillFile)
                .with("stages", byName);
    }

    private static Json.Fields json(List<Stages.Stage> alike) {
        return Json.with("seconds", seconds(alike, Stages.Stage::nanoseconds))
                .with("messageSeconds", seconds(alike, Stages.Stage::waiting))
                .with("cpuSeconds", seconds(alike, stage -> stage.cpu().work()))
                .with("spanSeconds", seconds(alike, stage -> stage.cpu().leastTime()))
                .with("pauseSeconds", seconds(alike, stage -> stage.cpu().paused()))
                .with("turnSeconds", seconds(alike, stage -> stage.cpu().inTurns()))
                .with("writeSeconds", seconds(alike, stage -> stage.cpu().writing()))
                .with(
                        "messages",
                        alike.stream().mapToLong(Stages.Stage::messages).sum());
    }

    private static double seconds(List<Stages.Stage> alike, ToLongFunction<Stages.Stage> nanoseconds) {
        return alike.stream().mapToLong(nanoseconds).sum() / BILLION;
    }
}
