package mpj2prv.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import mpj2prv.internal.runtime.options.Option;

final class Generate implements Benchmark {
    private final Workload workload = new Workload();

    @Override
    public String summary() {
        return "Writes an Extrae run of any size into FOLDER.";
    }

    @Override
    public List<Option> options() {
        return workload.options();
    }

    @Override
    public void run(Path folder) throws IOException {
        workload.generate(folder);
    }
}
