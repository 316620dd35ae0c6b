package mpj2prv.internal.analysis.report;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.runtime.text.Json;
import org.apache.commons.lang3.StringUtils;

/** Reports for programs. {@code docs/report.md} gives the shape; fields may be added, but none may change. */
public final class ReportJson {
    private static final int VERSION = 1;

    private final JsonWriter out;

    private ReportJson(JsonWriter out) {
        this.out = out;
    }

    public static void write(JsonWriter out, Report report) throws IOException {
        out.beginObject().name("version").value(VERSION);
        new ReportJson(out).fields(report);
        out.endObject();
    }

    public static void writeSeries(JsonWriter out, List<Report> reports, boolean weak) throws IOException {
        ReportJson json = new ReportJson(out);
        out.beginObject().name("version").value(VERSION);
        out.name("series").value(weak ? "weak" : "strong");
        json.list("traces", reports, report -> {
            json.fields(report);
            json.scaling(Scaling.of(report, reports.get(0), weak));
        });
        out.endObject();
    }

    private void fields(Report report) throws IOException {
        out.name("trace").value(report.trace());
        out.name("tasks").value(report.tasks());
        out.name("threads").value(report.threads());
        out.name("from").value(report.from());
        out.name("to").value(report.to());
        out.name("elapsed").value(report.elapsed());
        out.name("efficiency").beginObject();
        metrics(report.efficiency());
        factor("mpi", report.factors().mpi());
        factor("openmp", report.factors().threads());
        fraction("serialFraction", report.factors().serialFraction());
        out.endObject();
        useful(report.useful(), report.counters());
        list("states", report.states(), state -> {
            out.name("state").value(state.state());
            out.name("name").value(state.name());
            whole("time", state.time());
        });
        list("calls", report.calls(), call -> {
            out.name("name").value(call.name());
            out.name("count").value(call.count());
            whole("time", call.time());
        });
        causes(report.causes());
        messages(report.messages());
        list("bursts", report.bursts(), length -> {
            out.name("least").value(length.least()).name("most").value(length.most());
            out.name("count").value(length.count());
            whole("time", length.total());
        });
        object("iterations", report.iterations(), this::iterations);
        out.name("tables").beginObject();
        for (Map.Entry<String, CodeTable> table : report.tables().entrySet()) {
            list(
                    table.getKey(),
                    table.getValue().lines(),
                    line -> line(line, table.getValue().counters()));
        }
        out.endObject();
        list("findings", report.findings(), this::finding);
        Json.list(out.name("notes"), report.notes(), out::value);
    }

    private void causes(Report.Causes causes) throws IOException {
        object("lateSenders", Optional.of(causes.lateSenders()), this::lateness);
        object("lateReceivers", Optional.of(causes.lateReceivers()), this::lateness);
        object("collectiveWaits", causes.collectiveWaits(), this::lateness);
        idealTime(causes.idealTime());
        object("criticalPath", causes.criticalPath(), path -> {
            out.name("time").value(path.time());
            list(
                    "tasks",
                    path.tasks(),
                    task -> out.name("task").value(task.name()).name("time").value(task.time()));
            list(
                    "code",
                    path.code(),
                    code -> out.name("name").value(code.name()).name("time").value(code.time()));
        });
    }

    private void idealTime(OptionalLong time) throws IOException {
        out.name("idealTime").value(time.isPresent() ? Long.valueOf(time.getAsLong()) : null);
    }

    private void iterations(Report.Repeating part) throws IOException {
        Iterations all = part.all();
        out.name("count").value(all.count()).name("medianTime").value(all.time(part.median()));
        out.name("leastTime").value(all.time(part.fastest())).name("mostTime").value(all.time(part.slowest()));
        out.name("first").value(all.first()).name("slowest").value(part.slowest());
        out.name("from").value(all.begin(all.first())).name("to").value(all.end(all.last()));
        out.name("marked").value(all.isMarked());
        idealTime(part.idealTime());
        factor("efficiency", Optional.of(part.efficiency()));
    }

    private void line(CodeTable.Line line, List<String> counters) throws IOException {
        out.name("name").value(line.name()).name("count").value(line.count());
        whole("inclusive", line.inclusive());
        whole("exclusive", line.exclusive());
        out.name("threads").value(line.threads()).name("least").value(line.least());
        whole("mean", line.mean());
        out.name("most").value(line.most()).name("mostThread").value(line.mostThread());
        whole("waiting", line.waiting());
        fraction("ipc", line.ipc());
        out.name("counters").beginObject();
        for (int counter = 0; counter < counters.size(); counter++) {
            whole(counters.get(counter), line.counters().get(counter));
        }
        out.endObject();
    }

    private void finding(Finding finding) throws IOException {
        out.name("kind").value(finding.kind().word);
        whole("time", finding.time());
        out.name("delay").value(finding.delay());
        out.name("task").value(StringUtils.defaultIfEmpty(finding.task(), null));
        out.name("function").value(StringUtils.defaultIfEmpty(finding.function(), null));
        out.name("site").value(StringUtils.defaultIfEmpty(finding.site(), null));
        out.name("text").value(finding.text());
        out.name("from")
                .value(finding.view().from())
                .name("to")
                .value(finding.view().to());
    }

    private void factor(String name, Optional<Efficiency> factor) throws IOException {
        object(name, factor, this::metrics);
    }

    private <T> void object(String name, Optional<T> value, Json.Element<T> fields) throws IOException {
        out.name(name);
        if (value.isPresent()) {
            out.beginObject();
            fields.write(value.get());
            out.endObject();
        } else {
            out.nullValue();
        }
    }

    private void metrics(Efficiency efficiency) throws IOException {
        fraction("parallel", efficiency.parallel());
        fraction("loadBalance", efficiency.loadBalance());
        fraction("communication", efficiency.communication());
        fraction("serialisation", efficiency.serialisation());
        fraction("transfer", efficiency.transfer());
    }

    private void useful(Report.Useful useful, Report.Counters counters) throws IOException {
        out.name("useful").beginObject();
        whole("total", useful.total());
        whole("most", useful.most());
        out.name("mostThread").value(useful.mostThread());
        whole("least", useful.least());
        out.name("leastThread").value(useful.leastThread());
        whole("instructions", counters.instructions());
        whole("cycles", counters.cycles());
        fraction("ipc", counters.ipc());
        out.endObject();
    }

    private void lateness(Report.Lateness late) throws IOException {
        out.name("calls").value(late.calls());
        whole("time", late.time());
        list("causes", late.culprits(), culprit -> {
            out.name("task").value(culprit.task());
            whole("time", culprit.time());
            out.name("site").value(culprit.site());
        });
    }

    private void messages(Report.Messages messages) throws IOException {
        out.name("messages").beginObject();
        volume(messages.count(), messages.bytes());
        out.name("backwards").value(messages.backwards());
        list("sizes", messages.sizes(), size -> {
            out.name("least").value(size.least());
            out.name("most").value(size.most());
            volume(size.count(), size.total());
        });
        list("heaviestPairs", messages.heaviestPairs(), pair -> {
            out.name("sender").value(pair.sender());
            out.name("receiver").value(pair.receiver());
            volume(pair.count(), pair.bytes());
        });
        out.endObject();
    }

    private void volume(long count, double bytes) throws IOException {
        out.name("count").value(count);
        whole("bytes", bytes);
    }

    private void scaling(Scaling scaling) throws IOException {
        out.name("scaling").beginObject();
        fraction("speedup", scaling.speedup());
        fraction("global", scaling.global());
        fraction("computation", scaling.computation());
        fraction("instructions", scaling.instructions());
        fraction("ipc", scaling.ipc());
        fraction("frequency", scaling.frequency());
        out.endObject();
    }

    private <T> void list(String name, List<T> elements, Json.Element<T> fields) throws IOException {
        Json.list(out.name(name), elements, element -> {
            out.beginObject();
            fields.write(element);
            out.endObject();
        });
    }

    private void whole(String name, double sum) throws IOException {
        out.name(name).value(new BigDecimal(sum).toBigInteger());
    }

    private void fraction(String name, double value) throws IOException {
        out.name(name).value(Double.isNaN(value) ? null : Double.valueOf(value));
    }
}
