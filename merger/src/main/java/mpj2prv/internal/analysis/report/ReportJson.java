package mpj2prv.internal.analysis.report;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Reports for programs. {@code docs/report.md} gives the shape; fields may be added, but none may change. */
public final class ReportJson {
    private static final int VERSION = 1;

    /** Writes the fields of one element of a list. */
    private interface Fields<T> {
        void write(T element) throws IOException;
    }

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
        factor("mpi", report.factors().map(Report.Factors::mpi));
        factor("openmp", report.factors().map(Report.Factors::openMp));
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
        lateness("lateSenders", report.lateSenders());
        lateness("lateReceivers", report.lateReceivers());
        messages(report.messages());
    }

    private void factor(String name, Optional<Efficiency> factor) throws IOException {
        out.name(name);
        if (factor.isPresent()) {
            out.beginObject();
            metrics(factor.get());
            out.endObject();
        } else {
            out.nullValue();
        }
    }

    private void metrics(Efficiency efficiency) throws IOException {
        fraction("parallel", efficiency.parallel());
        fraction("loadBalance", efficiency.loadBalance());
        fraction("communication", efficiency.communication());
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

    private void lateness(String name, Report.Lateness late) throws IOException {
        out.name(name).beginObject();
        out.name("calls").value(late.calls());
        whole("time", late.time());
        list("causes", late.culprits(), culprit -> {
            out.name("task").value(culprit.task());
            whole("time", culprit.time());
        });
        out.endObject();
    }

    private void messages(Report.Messages messages) throws IOException {
        out.name("messages").beginObject();
        volume(messages.count(), messages.bytes());
        out.name("backwards").value(messages.backwards());
        list("sizes", messages.sizes(), size -> {
            out.name("least").value(size.least());
            out.name("most").value(size.most());
            volume(size.count(), size.bytes());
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

    private <T> void list(String name, List<T> elements, Fields<T> fields) throws IOException {
        out.name(name).beginArray();
        for (T element : elements) {
            out.beginObject();
            fields.write(element);
            out.endObject();
        }
        out.endArray();
    }

    private void whole(String name, double sum) throws IOException {
        out.name(name).value(new BigDecimal(sum).toBigInteger());
    }

    private void fraction(String name, double value) throws IOException {
        out.name(name).value(Double.isNaN(value) ? null : Double.valueOf(value));
    }
}
