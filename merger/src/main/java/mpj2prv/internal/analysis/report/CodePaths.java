package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import mpj2prv.internal.analysis.account.Books;
import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.analysis.account.Ledger;
import mpj2prv.internal.analysis.activity.TimeByCode;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.samples.Profile;
import mpj2prv.internal.runtime.numbers.Sum;

/**
 * The focus by call path.
 *
 * @param useful by the samples, or else by the instrumented functions, or else by the calls that the work leads up to
 * @param delay the lost time, by the path of its cause
 * @param stretches the useful time of each stretch of code, which is named after its function or region, or else after the next call
 */
public record CodePaths(Flame useful, Flame delay, SortedMap<String, Double> stretches) {
    private static final String UNNAMED = "(no function recorded)";

    static CodePaths of(
            RunTotals totals,
            Vocabulary vocabulary,
            SiteNames names,
            Profile profile,
            Map<Ledger.Entry, List<String>> pathsOfWork) {
        CodePaths paths = new CodePaths(
                new Flame(profile.samples > 0 ? "Useful time, by samples" : "Useful time"),
                new Flame("Lost time, by its cause"),
                new TreeMap<>());
        Sum all = new Sum();
        totals.books.work.keySet().longStream().sorted().forEach(key -> {
            Books.Calls work = totals.books.work.get(key);
            int site = (int) (key < 0 ? ~key : key);
            String name = key == ~0
                    ? TimeByCode.AFTER + "the last call or region"
                    : key < 0
                            ? TimeByCode.BEFORE + names.closed(site)
                            : vocabulary
                                    .functionOfPlace(totals.contexts.keys(site))
                                    .orElse(UNNAMED);
            paths.stretches.merge(name, work.time.value(), Double::sum);
            all.add(work.time);
            if (profile.paths().isEmpty()) {
                List<String> path = new ArrayList<>(key < 0 ? names.path(site) : List.of());
                path.add(key == ~0 || key >= 0 ? name : TimeByCode.BEFORE + callOrPlace(totals, vocabulary, site));
                paths.useful.add(path, work.time, Optional.of(work.longest.asWork())).place =
                        key < -1 ? names.plain(site) : "";
            }
        });
        if (!profile.paths().isEmpty()) {
            paths.addProfile(profile, profile.samples > 0 ? profile.sampledTime : all);
        }
        totals.books.ledger.entries().stream()
                .sorted(Comparator.comparingLong((Ledger.Entry entry) -> entry.example.record.from)
                        .thenComparingInt(entry -> entry.example.record.thread))
                .forEach(entry -> {
                    int site = entry.key.cause() == Cause.OTHER_STATE ? 0 : entry.key.site();
                    List<String> path = new ArrayList<>(pathsOfWork.getOrDefault(entry, names.path(site)));
                    path.add(entry.cause().loss.title
                            + (totals.contexts.keys(site)[Vocabulary.CALL] == 0
                                    ? ""
                                    : ": " + callOrPlace(totals, vocabulary, site)));
                    Flame leaf = paths.delay.add(
                            path,
                            entry.time,
                            Optional.of(Diagnosis.linkTo(entry, names))
                                    .filter(unused -> entry.example.record.size >= 0));
                    // Calls on several lines of one function share a frame, which is placed where its link leads.
                    leaf.place = leaf.link.equals(Optional.of(Diagnosis.linkTo(entry, names))) && names.isNamed(site)
                            ? names.plain(site)
                            : leaf.place;
                });
        return paths;
    }

    private static String callOrPlace(RunTotals totals, Vocabulary vocabulary, int site) {
        long[] keys = totals.contexts.keys(site);
        return keys[Vocabulary.CALL] == 0
                ? vocabulary.site(keys)
                : vocabulary.name(Vocabulary.CALL, keys[Vocabulary.CALL]);
    }

    /** Instrumented functions may leave some of the useful time outside. */
    private void addProfile(Profile profile, Sum total) {
        profile.paths().entrySet().stream()
                .sorted(Comparator.comparing(path -> path.getKey().toString()))
                .forEach(path -> useful.add(
                                        path.getKey(),
                                        path.getValue().exclusive,
                                        Optional.of(path.getValue().most.asWork()))
                                .place =
                        path.getValue().busiestLine().orElse(""));
        Sum outside = new Sum();
        outside.add(profile.samples > 0 ? 0 : (long) Math.max(0, total.value() - useful.time()));
        useful.add(List.of(UNNAMED), outside, Optional.empty());
    }
}
