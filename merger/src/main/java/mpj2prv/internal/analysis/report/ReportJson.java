package mpj2prv.internal.analysis.report;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.runtime.text.Json;
import org.apache.commons.lang3.StringUtils;

/** Reports for programs. {@code docs/report.md} gives the shape; fields may be added, but none may change. */
public final class ReportJson {
    private static final int VERSION = 1;

    private ReportJson() {}

    public static Json.Fields of(Report report) {
        return Json.with("version", VERSION).withAll(fields(report));
    }

    public static Json.Fields ofSeries(List<Report> reports, boolean weak) {
        return Json.with("version", VERSION)
                .with("series", weak ? "weak" : "strong")
                .with(
                        "traces",
                        reports.stream()
                                .map(run ->
                                        fields(run).with("scaling", scaling(Scaling.of(run, reports.get(0), weak)))));
    }

    private static Json.Fields fields(Report report) {

        Report.Causes causes = report.causes();
        Json.Fields tables = new Json.Fields();
        report.tables()
                .forEach((name, table) ->
                        tables.with(name, table.lines().stream().map(line -> line(line, table.counters()))));
        Focus focus = report.focus();
        return Json.with("trace", report.trace())
                .with("tasks", report.tasks())
                .with("threads", report.threads())
                .with("from", report.from())
                .with("to", report.to())
                .with("elapsed", report.elapsed())
                .with("efficiency", efficiency(report.efficiency(), report.factors()))
                .with("focus", focus(focus))
                .with("account", account(focus))
                .with("devices", focus.gpus().map(ReportJson::devices))
                .with("io", focus.fileAccesses().stream().map(work -> work(work).with("files", work.files())))
                .with("useful", useful(report.useful(), report.counters()))
                .with("states", report.states().stream().map(ReportJson::state))
                .with("calls", report.calls().stream().map(ReportJson::call))
                .with("lateSenders", causes.lateSenders().map(ReportJson::lateness))
                .with("lateReceivers", causes.lateReceivers().map(ReportJson::lateness))
                .with("collectiveWaits", causes.collectiveWaits().map(ReportJson::lateness))
                .with("idealTime", orNull(causes.idealTime()))
                .with("criticalPath", causes.criticalPath().map(ReportJson::path))
                .with("messages", messages(report.messages()))
                .with("bursts", report.bursts().stream().map(length -> sizeClass(length, "time")))
                .with("iterations", report.iterations().map(ReportJson::iterations))
                .with("tables", tables)
                .with("findings", report.findings().stream().map(ReportJson::finding))
                .with("notes", report.notes());
    }

    private static Json.Fields efficiency(Efficiency overall, Report.Factors factors) {
        return metrics(overall)
                .with("mpi", factors.mpi().map(ReportJson::metrics))
                .with("openmp", factors.threads().map(ReportJson::metrics))
                .with("serialFraction", fraction(factors.serialFraction()));
    }

    private static Json.Fields focus(Focus focus) {
        Optional<Json.Fields> threads = focus.threadFactors()
                .map(factors -> Json.with("parallel", fraction(factors.parallel()))
                        .with("serial", fraction(factors.serial()))
                        .with("balance", fraction(factors.balance()))
                        .with("scheduling", fraction(factors.scheduling()))
                        .with("other", fraction(factors.other())));
        return Json.with("from", focus.from())
                .with("to", focus.to())
                .with(
                        "efficiency",
                        efficiency(focus.efficiency(), focus.factors()).with("threads", threads))
                .with("idealTime", orNull(focus.idealTime()))
                .with("useful", useful(focus.useful(), focus.counters()));
    }

    private static Json.Fields account(Focus focus) {
        Focus.Account account = focus.account();
        return Json.with("from", focus.from())
                .with("to", focus.to())
                .with("total", account.total())
                .with("useful", account.useful())
                .with(
                        "losses",
                        account.losses().stream()
                                .map(lost -> Json.with("kind", lost.kind().word).with("time", lost.time())));
    }

    private static Json.Fields devices(Focus.Gpus gpus) {
        return Json.with("count", gpus.count())
                .with("parallel", fraction(gpus.parallel()))
                .with("loadBalance", fraction(gpus.loadBalance()))
                .with("communication", fraction(gpus.communication()))
                .with("orchestration", fraction(gpus.orchestration()))
                .with("offload", fraction(gpus.offload()))
                .with("work", gpus.work().stream().map(ReportJson::work));
    }

    private static Json.Fields work(Focus.Work work) {
        return Json.with("name", work.name())
                .with("count", work.count())
                .with("time", whole(work.time()))
                .with("bytes", whole(work.bytes()));
    }

    private static Json.Fields state(Report.StateTime state) {
        return Json.with("state", state.state()).with("name", state.name()).with("time", whole(state.time()));
    }

    private static Json.Fields call(Report.CallTime call) {
        return Json.with("name", call.name()).with("count", call.count()).with("time", whole(call.time()));
    }

    private static Json.Fields path(Report.Critical path) {
        return Json.with("time", path.time())
                .with("tasks", shares("task", path.tasks()))
                .with("code", shares("name", path.code()));
    }

    private static Stream<Json.Fields> shares(String key, List<Report.Share> shares) {
        return shares.stream()
                .map(share ->
                        Json.with(key, share.name()).with("time", share.time()).with("inFocus", share.inFocus()));
    }

    private static Json.Fields iterations(Report.Repeating part) {
        Iterations all = part.all();
        return Json.with("count", all.count())
                .with("medianTime", all.time(part.median()))
                .with("leastTime", all.time(part.fastest()))
                .with("mostTime", all.time(part.slowest()))
                .with("first", all.first())
                .with("slowest", part.slowest())
                .with("from", all.begin(all.first()))
                .with("to", all.end(all.last()))
                .with("marked", all.isMarked())
                .with(
                        "calls",
                        all.calls().entrySet().stream()
                                .map(call -> Json.with("name", call.getKey()).with("count", call.getValue())))
                .with("idealTime", orNull(part.idealTime()))
                .with("efficiency", metrics(part.efficiency()));
    }

    private static Json.Fields line(CodeTable.Line line, List<String> names) {
        Json.Fields counters = new Json.Fields();
        IntStream.range(0, names.size())
                .forEach(i -> counters.with(names.get(i), whole(line.counters().get(i))));
        return Json.with("name", line.name())
                .with("count", line.count())
                .with("inclusive", whole(line.inclusive()))
                .with("exclusive", whole(line.exclusive()))
                .with("threads", line.threads())
                .with("least", line.least())
                .with("mean", whole(line.mean()))
                .with("most", line.most())
                .with("mostThread", line.mostThread())
                .with("waiting", whole(line.waiting()))
                .with("ipc", fraction(line.ipc()))
                .with("error", Double.isNaN(line.error()) ? null : whole(line.error()))
                .with("counters", counters);
    }

    private static Json.Fields finding(Finding finding) {
        return Json.with("kind", finding.kind())
                .with("time", whole(finding.time()))
                .with("delay", finding.delay())
                .with("task", StringUtils.defaultIfEmpty(finding.task(), null))
                .with("function", StringUtils.defaultIfEmpty(finding.function(), null))
                .with("site", StringUtils.defaultIfEmpty(finding.site(), null))
                .with("path", finding.path())
                .with("text", finding.text())
                .with(
                        "example",
                        Json.with("thread", finding.view().thread())
                                .with("from", finding.view().example().from())
                                .with("to", finding.view().example().to()))
                .with("from", finding.view().from())
                .with("to", finding.view().to());
    }

    private static Json.Fields metrics(Efficiency efficiency) {
        return Json.with("parallel", fraction(efficiency.parallel()))
                .with("loadBalance", fraction(efficiency.loadBalance()))
                .with("communication", fraction(efficiency.communication()))
                .with("serialisation", fraction(efficiency.serialisation()))
                .with("transfer", fraction(efficiency.transfer()))
                .with("io", fraction(efficiency.io()))
                .with("offload", fraction(efficiency.offload()));
    }

    private static Json.Fields useful(Report.Useful useful, Report.Counters counters) {
        return Json.with("total", whole(useful.total()))
                .with("most", whole(useful.most()))
                .with("mostThread", useful.mostThread())
                .with("least", whole(useful.least()))
                .with("leastThread", useful.leastThread())
                .with("instructions", whole(counters.instructions()))
                .with("cycles", whole(counters.cycles()))
                .with("ipc", fraction(counters.ipc()));
    }

    private static Json.Fields lateness(Report.Lateness late) {
        Stream<Json.Fields> causes = late.culprits().stream()
                .map(one -> Json.with("task", one.task())
                        .with("time", whole(one.time()))
                        .with("site", one.site())
                        .with("siteTime", whole(one.siteTime())));
        return Json.with("calls", late.calls()).with("time", whole(late.time())).with("causes", causes);
    }

    private static Json.Fields messages(Report.Messages messages) {
        return Json.with("count", messages.count())
                .with("bytes", whole(messages.bytes()))
                .with("backwards", messages.backwards())
                .with("sizes", messages.sizes().stream().map(size -> sizeClass(size, "bytes")))
                .with("heaviestPairs", messages.heaviestPairs().stream().map(ReportJson::pair));
    }

    private static Json.Fields sizeClass(Report.SizeClass size, String total) {
        return Json.with("least", size.least())
                .with("most", size.most())
                .with("count", size.count())
                .with(total, whole(size.total()));
    }

    private static Json.Fields pair(Report.Pair pair) {
        return Json.with("sender", pair.sender())
                .with("receiver", pair.receiver())
                .with("count", pair.count())
                .with("bytes", whole(pair.bytes()));
    }

    private static Json.Fields scaling(Scaling scaling) {
        return Json.with("speedup", fraction(scaling.speedup()))
                .with("global", fraction(scaling.global()))
                .with("computation", fraction(scaling.computation()))
                .with("instructions", fraction(scaling.instructions()))
                .with("ipc", fraction(scaling.ipc()))
                .with("frequency", fraction(scaling.frequency()));
    }

    private static BigInteger whole(double sum) {
        return new BigDecimal(sum).toBigInteger();
    }

    private static Double fraction(double value) {
        return Double.isNaN(value) ? null : value;
    }

    private static Long orNull(OptionalLong time) {
        return time.isPresent() ? time.getAsLong() : null;
    }
}
