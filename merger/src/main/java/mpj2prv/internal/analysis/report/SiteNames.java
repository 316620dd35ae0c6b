package mpj2prv.internal.analysis.report;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.Doing;
import mpj2prv.internal.analysis.activity.Largest;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.analysis.activity.Vocabulary;
import org.apache.commons.lang3.Strings;

/** Names the joined contexts. A site that several call paths lead to, such as one in a wrapper, is named with the frame that tells them apart. */
final class SiteNames {
    private final Contexts contexts;
    private final Vocabulary vocabulary;

    /** For each call and site, the outer frames of the contexts that reach it. */
    private final Map<LongList, Set<LongList>> pathsBySite = new HashMap<>();

    private final Map<Integer, String> names = new HashMap<>();

    SiteNames(RunTotals totals, Vocabulary vocabulary) {
        contexts = totals.contexts;
        this.vocabulary = vocabulary;
        IntStream.concat(
                        IntStream.range(0, contexts.count()).filter(site -> totals.books.mpiCalls[site] != null),
                        totals.books.fileAccesses.keySet().longStream().mapToInt(key -> (int) (key >>> Integer.SIZE)))
                .forEach(site -> pathsBySite
                        .computeIfAbsent(keyOf(site), unused -> new HashSet<>())
                        .add(LongArrayList.toList(LongStream.of(vocabulary.outerFrames(contexts.keys(site)))
                                .map(HashCommon::mix))));
    }

    /** A caller and its line often have the same id, and all such keys would have one hash. */
    private LongList keyOf(int site) {
        return LongList.of(
                contexts.keys(site)[Vocabulary.CALL], HashCommon.mix(contexts.keys(site)[Vocabulary.CALLER]));
    }

    /** The innermost outer frame at which the paths to the site differ, if it has a name. */
    private OptionalInt tellingFrame(int site) {
        long[] own = vocabulary.outerFrames(contexts.keys(site));
        Set<LongList> paths = pathsBySite.getOrDefault(keyOf(site), Set.of());
        return IntStream.range(0, own.length)
                .filter(index -> vocabulary
                                .functionOfOuterFrame(contexts.keys(site), index)
                                .isPresent()
                        && paths.stream().anyMatch(path -> path.getLong(index) != HashCommon.mix(own[index])))
                .findFirst();
    }

    /** The call and the line that makes it, or else the region or function. */
    String plain(int site) {
        return vocabulary.site(contexts.keys(site));
    }

    String full(int site) {
        return names.computeIfAbsent(
                site,
                unused -> plain(site)
                        + tellingFrame(site).stream()
                                .mapToObj(index -> ", called from "
                                        + vocabulary.nameOfOuterFrame(contexts.keys(site), index) + ",")
                                .collect(Collectors.joining()));
    }

    /** The same for a table, or for the end of a clause. */
    String closed(int site) {
        return Strings.CS.removeEnd(full(site), ",");
    }

    /** Empty if the trace does not tell. */
    String function(int site) {
        long[] keys = contexts.keys(site);
        OptionalInt frame = tellingFrame(site);
        return (frame.isPresent()
                        ? vocabulary.functionOfOuterFrame(keys, frame.getAsInt())
                        : vocabulary.functionOfPlace(keys))
                .orElse("");
    }

    List<String> path(int site) {
        return vocabulary.path(contexts.keys(site));
    }

    boolean isNamed(int site) {
        return contexts.keys(site)[Vocabulary.CALL] != 0
                || vocabulary.place(contexts.keys(site)).isPresent();
    }

    /** The link to one call or stretch at that site. */
    TimelineLink linkTo(int site, Largest record) {
        boolean isCall = contexts.keys(site)[Vocabulary.CALL] != 0;
        return isCall && contexts.doing(site) == Doing.MPI
                ? record.asCall()
                : isCall ? record.asPause() : record.asWork();
    }
}
