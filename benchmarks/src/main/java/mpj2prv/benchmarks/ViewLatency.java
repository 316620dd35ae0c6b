package mpj2prv.benchmarks;

import java.nio.file.Path;
import java.util.List;
import mpj2prv.internal.options.Option;

final class ViewLatency implements Benchmark {
    @Override
    public String summary() {
        return "";
    }

    @Override
    public List<Option> options() {
        return List.of();
    }

    @Override
    public void run(Path folder) {}
}
