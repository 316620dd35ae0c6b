package mpj2prv.internal.analysis.report;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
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

    /** For each call and site, the callers of the contexts that reach it. */
    private final Map<LongList, Set<List<Vocabulary.StackFrame>>> pathsBySite = new HashMap<>();

    private final Map<Integer, String> names = new HashMap<>();

    SiteNames(RunTotals totals, Vocabulary vocabulary) {
        contexts = totals.contexts;
        this.vocabulary = vocabulary;
        IntStream.concat(
                        IntStream.range(0, contexts.count()).filter(site -> totals.books.mpiCalls[site] != null),
                        totals.books.fileAccesses.keySet().longStream().mapToInt(key -> (int) (key >>> Integer.SIZE)))
                .forEach(site -> pathsBySite
                        .computeIfAbsent(keyOf(site), unused -> new HashSet<>())
                        .add(callersOf(site)));
    }

    /** A caller and its line often have the same id, and all such keys would have one hash. */
    private LongList keyOf(int site) {
        return LongList.of(
                contexts.keys(site)[Vocabulary.CALL], HashCommon.mix(contexts.keys(site)[Vocabulary.CALLER]));
    }

    /** The frames outside the one that names the site. If that is the user's own, so are these. */
    private List<Vocabulary.StackFrame> callersOf(int site) {
        List<Vocabulary.StackFrame> stack = vocabulary.stack(contexts.keys(site));
        boolean hasOwn = stack.stream().anyMatch(Vocabulary.StackFrame::isOwn);
        return stack.stream()
                .filter(frame -> frame.isOwn() || !hasOwn)
                .skip(vocabulary.function(contexts.keys(site)).isPresent() ? 1 : 0)
                .toList();
    }

    /** The innermost caller at which the paths to the site differ. A path that ends because no more levels were recorded does not differ. */
    private Optional<Vocabulary.StackFrame> tellingFrame(int site) {
        List<Vocabulary.StackFrame> own = callersOf(site);
        Set<List<Vocabulary.StackFrame>> paths = pathsBySite.getOrDefault(keyOf(site), Set.of());
        return IntStream.range(0, own.size())
                .filter(index -> paths.stream()
                        .anyMatch(
                                path -> index < path.size() && !path.get(index).equals(own.get(index))))
                .mapToObj(own::get)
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
                        + tellingFrame(site)
                                .map(frame -> ", called from " + frame.place() + ",")
                                .orElse(""));
    }

    /** The same for a table, or for the end of a clause. */
    String closed(int site) {
        return Strings.CS.removeEnd(full(site), ",");
    }

    /** Empty if the trace does not tell. */
    String function(int site) {
        return tellingFrame(site)
                .map(Vocabulary.StackFrame::function)
                .or(() -> vocabulary.functionOfPlace(contexts.keys(site)))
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
