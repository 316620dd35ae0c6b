package mpj2prv.benchmarks;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** What a command's {@code -stats} wrote. */
record StatsFile(List<JsonObject> ranks) {
    /** In the others, rank 0 has no more to do than any rank. */
    private static final List<String> STAGES_OF_RANK_ZERO = List.of("plan", "unify", "publish");

    static StatsFile read(Path file) throws IOException {
        return new StatsFile(
                JsonParser.parseString(Files.readString(file))
                        .getAsJsonObject()
                        .getAsJsonArray("ranks")
                        .asList()
                        .stream()
                        .map(JsonElement::getAsJsonObject)
                        .toList());
    }

    /** Over the ranks. */
    DoubleSummaryStatistics volume(String name) {
        return ranks.stream().mapToDouble(rank -> rank.get(name).getAsDouble()).summaryStatistics();
    }

    double ofStage(int rank, String stage, String name) {
        return ranks.get(rank)
                .getAsJsonObject("stages")
                .getAsJsonObject(stage)
                .get(name)
                .getAsDouble();
    }

    List<String> stages() {
        return List.copyOf(ranks.get(0).getAsJsonObject("stages").keySet());
    }

    /** Of one rank's job, with the collector's pauses. */
    double work() {
        return ofAllStages("cpuSeconds").getSum() + ofAllStages("pauseSeconds").getSum();
    }

    double span() {
        return ofAllStages("spanSeconds").getMax();
    }

    /** Over the ranks, of their sums over the stages. */
    DoubleSummaryStatistics ofAllStages(String name) {
        return ofStages(stages(), name);
    }

    /** The same without Java's start, which ranks in one JVM share. */
    DoubleSummaryStatistics afterStart(String name) {
        return ofStages(stages().subList(1, stages().size()), name);
    }

    private DoubleSummaryStatistics ofStages(List<String> stages, String name) {
        return IntStream.range(0, ranks.size())
                .mapToDouble(rank -> stages.stream()
                        .mapToDouble(stage -> ofStage(rank, stage, name))
                        .sum())
                .summaryStatistics();
    }

    /** The processor time that rank 0 spends beyond the other ranks' mean. It takes two ranks to tell. */
    double secondsAlone() {
        double alone = 0;
        for (String stage : STAGES_OF_RANK_ZERO) {
            double others = IntStream.range(1, ranks.size())
                    .mapToDouble(rank -> ofStage(rank, stage, "cpuSeconds"))
                    .average()
                    .orElse(Double.NaN);
            alone += Math.max(0, ofStage(0, stage, "cpuSeconds") - others);
        }
        return alone;
    }
}
