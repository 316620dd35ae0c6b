package mpj2prv.viewing;

import java.util.Map;
import java.nio.file.Path;
import mpj2prv.support.Product;
import java.net.URI;
import mpj2prv.support.Started;

/** A running {@code mpj2prv view}. */
record Served(Started process, URI address) implements AutoCloseable {
    static Served start(Path trace) {
        Started process = Started.start(trace.getParent(), Map.of(), Product.LAUNCHER, "view", trace);
        process.awaitThat(() -> process.err().contains("ssh -N -L"));
        return new Served(process, URI.create(process.out().strip()));
    }

    @Override
    public void close() {
        process.close();
    }
}
