package mpj2prv.internal.cli;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.replay.ReplayListener;
import mpj2prv.internal.analysis.report.Analysis;
import mpj2prv.internal.analysis.report.CsvFolder;
import mpj2prv.internal.analysis.report.Question;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.analysis.samples.SampleTypes;
import mpj2prv.internal.engine.Purpose;
import mpj2prv.internal.engine.TraceInput;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Values;
import mpj2prv.internal.trace.segments.Trace;

/** What {@code report} and {@code compare} share. */
abstract class AnalysisCommand extends Command {
    final Set<String> tables = new LinkedHashSet<>();
    boolean whole;
    boolean json;
    final Set<Question.Extra> extras = EnumSet.noneOf(Question.Extra.class);

    AnalysisCommand(String usage, String summary) {
        super(usage, summary);
    }

    List<Option> analysisOptions(String helpOfTables, Option... own) {
        List<Option> all = new ArrayList<>(List.of(own));
        all.add(0, Option.valued("-by", "WHAT", helpOfTables, this::addTables));
        all.add(1, Option.flag("-all", "show every table whole", () -> whole = true));
        all.add(signaturesOption(extras));
        all.add(Option.flag("-json", "write JSON", () -> json = true));
        return withShared(all, withRepair(options.cut.options()));
    }

    static Option signaturesOption(Set<Question.Extra> extras) {
        return Option.flag(
                "-signatures",
                "name C++ functions with their parameters, and Fortran's by their symbols",
                () -> extras.add(Question.Extra.SIGNATURES));
    }

    private void addTables(String text) {
        for (String name : text.split(",", -1)) {
            boolean isNamed = Vocabulary.STANDARD.contains(name) || SampleTypes.TABLES.contains(name);
            if (!isNamed && !name.matches("\\d{1,10}")) {
                throw new IllegalArgumentException(
                        "expected call, caller, function, region, sample, line, path or an event type");
            }
            tables.add(isNamed ? name : Integer.toUnsignedString(Values.eventType(name)));
        }
    }

    /** All ranks call this together, and rank 0 gets the report. */
    Optional<Report> report(InputOptions input, List<String> computed, Optional<CsvFolder> csv, RankContext context) {
        Inputs inputs = new Inputs(options, context);
        TraceInput source = inputs.open(input, computed.isEmpty() ? Purpose.SUMMARISE : Purpose.ANALYSE);
        Trace trace = source.opened().trace();
        Question question = inputs.question(trace.definitions().header(), input, source.span(), computed, csv, extras);
        Optional<Report> report = Analysis.run(trace, question, ReplayListener.NONE);
        inputs.close(source, trace);
        context.progress().clear();
        return report;
    }
}
