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

/** What a merge's {@code -stats} wrote. */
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

    /** Over the ranks, of their sums over the stages. */
    DoubleSummaryStatistics ofAllStages(String name) {
        return IntStream.range(0, ranks.size())
                .mapToDouble(rank -> ranks.get(rank).getAsJsonObject("stages").keySet().stream()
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
