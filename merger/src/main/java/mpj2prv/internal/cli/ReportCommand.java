package mpj2prv.internal.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.report.EfficiencyText;
import mpj2prv.internal.analysis.report.Question;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.analysis.report.ReportJson;
import mpj2prv.internal.analysis.report.ReportText;
import mpj2prv.internal.analysis.report.Scaling;
import mpj2prv.internal.engine.StatisticsFile;
import mpj2prv.internal.formats.output.Destination;
import mpj2prv.internal.formats.output.WholeFile;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.text.Json;

final class ReportCommand extends AnalysisCommand {

    private final FigureOutput figures = new FigureOutput();

    private Optional<Path> csv = Optional.empty();

    private Optional<Boolean> weak = Optional.empty();

    ReportCommand() {
        super(
                "report TRACE|RUN_FOLDER... [options]",
                "Says why a run was slow: its efficiency, its waits and their causes; of several runs, the scaling table.");
    }

    @Override
    List<Option> options() {
        return analysisOptions(
                "add a table by call, caller, function, region, sample, line, path or an event type",
                Option.valued("-csv", "FOLDER", "write every table there", text -> csv = Optional.of(Path.of(text))),
                Option.flag(
                        "-weak",
                        "the runs' work grows with their threads (default: tell from the runs)",
                        () -> weak = Optional.of(true)),
                Option.flag("-strong", "the runs' work stays the same", () -> weak = Optional.of(false)),
                Option.flag(
                        "-dimemas-rules",
                        "replay and count as Dimemas does, to compare with published figures",
                        () -> extras.add(Question.Extra.DIMEMAS_RULES)),
                Option.valued(
                        "-figure",
                        "KIND=FILE",
                        "draw the account, flame, delay, iterations, messages or scaling, as .svg or .png",
                        text -> figures.add(text, extras)),
                options.statisticsOption());
    }

    @Override
    void run(Invocation invocation) {
        List<InputOptions> all = inputs("no input given");
        figures.validate(all.size());
        Set<String> computed = new LinkedHashSet<>(tables);
        csv.ifPresent(folder -> computed.addAll(Vocabulary.STANDARD));
        if (whole || json) {
            extras.add(Question.Extra.SIZES);
        }
        onRanks(invocation, (context, ending) -> {
            Runnable statistics = StatisticsFile.begin(options, options.input.namedFiles(), context);
            Optional<CsvOutput> output = csv.map(
                    folder -> new CsvOutput(folder, all.size(), List.copyOf(computed), options.input.namedFiles()));
            if (context.ranks().isRoot()) {
                figures.check(options.input.namedFiles());
                output.ifPresent(files -> ending.begin(files::create, files::discard));
            }
            List<Report> reports = new ArrayList<>();
            for (int i = 0; i < all.size(); i++) {
                int input = i;
                report(all.get(i), List.copyOf(computed), output.map(files -> files.folderOf(input)), context)
                        .ifPresent(reports::add);
            }
            if (context.ranks().isRoot()) {
                Map<Destination, byte[]> drawn = figures.draw(reports, isWeak(reports), options.input.namedFiles());
                if (output.isPresent() || !drawn.isEmpty()) {
                    ending.commit(() -> {
                        output.ifPresent(CsvOutput::publish);
                        drawn.forEach(WholeFile::write);
                    });
                }
                context.terminal().out().print(text(reports));
            }
            statistics.run();
        });
    }

    private boolean isWeak(List<Report> reports) {
        return weak.orElseGet(() -> Scaling.looksWeak(reports));
    }

    private String text(List<Report> reports) {
        if (reports.size() == 1) {
            return json
                    ? Json.of(ReportJson.of(reports.get(0)))
                    : ReportText.of(reports.get(0), List.copyOf(tables), whole);
        }
        boolean isWeak = isWeak(reports);
        if (json) {
            return Json.of(ReportJson.ofSeries(reports, isWeak));
        }
        StringBuilder text = new StringBuilder(EfficiencyText.ofSeries(reports, isWeak));
        for (Report report : whole || !tables.isEmpty() ? reports : List.<Report>of()) {
            text.append('\n').append(ReportText.of(report, List.copyOf(tables), whole));
        }
        return text.toString();
    }
}
