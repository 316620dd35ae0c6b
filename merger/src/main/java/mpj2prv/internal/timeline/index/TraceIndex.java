package mpj2prv.internal.timeline.index;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.runtime.base.Failure;

/** An open index. Any number of threads may query it at once. */
public final class TraceIndex implements AutoCloseable {
    /** Hears of one record, and returns whether it wants more. */
    public interface Visitor {
        boolean visit(IntervalTable records, int row);
    }

    private final TraceFile trace;
    private final FileChannel channel;
    private final Directory directory;
    private final Map<Extent, Node> roots = new ConcurrentHashMap<>();

    private TraceIndex(TraceFile trace, FileChannel channel, Directory directory) {
        this.trace = trace;
        this.channel = channel;
        this.directory = directory;
    }

    /** Checks the directory only; every other block is checked when it is read. */
    static TraceIndex open(TraceFile trace, Path file) {
        try {
            FileChannel channel = FileChannel.open(file);
            try {
                Directory directory = Directory.unpack(new BlockReader(channel).directory());
                if (!directory.fits(trace)) {
                    throw new BadIndexException("was built before the trace last changed");
                }
                return new TraceIndex(trace, channel, directory);
            } catch (RuntimeException e) {
                channel.close();
                throw e;
            }
        } catch (IOException e) {
            throw new BadIndexException("cannot be read (" + Failure.reason(e) + ")");
        }
    }

    public TraceFile trace() {
        return trace;
    }

    public IndexShape shape() {
        return directory.shape();
    }

    public long endTime() {
        return directory.endTime();
    }

    /** Messages, states, then the event types that occur, in rising order. */
    public List<Layer> layers() {
        return List.copyOf(directory.roots().keySet());
    }

    public Optional<Layer> layer(long id) {
        return directory.roots().keySet().stream()
                .filter(layer -> layer.id() == id)
                .findFirst();
    }

    public Layer states() {
        return layer(Layer.STATES).orElseThrow();
    }

    public Layer messages() {
        return layer(Layer.MESSAGES).orElseThrow();
    }

    public List<Layer> events() {
        return layers().stream().filter(Layer::holdsEvents).toList();
    }

    /**
     * Visits, in no order, each record that shares an instant with the window and has a thread in it; for a message
     * either thread will do. Returns false if the visitor had enough before the end.
     */
    public boolean scan(Layer layer, Window window, Visitor visitor) {
        BlockReader reader = newReader();
        IntervalTable records = new IntervalTable(layer.columns());
        Deque<Node> waiting = new ArrayDeque<>();
        int lastBand = shape().band(layer.id(), window.lastThread());
        for (int band = shape().band(layer.id(), window.firstThread()); band <= lastBand; band++) {
            root(layer, band, reader).ifPresent(waiting::add);
        }
        boolean arrows = layer.id() == Layer.MESSAGES;
        while (!waiting.isEmpty()) {
            Node node = waiting.pop();
            if (!node.touches(window.from(), window.to())) {
                continue;
            }
            node.children(reader).forEach(waiting::push);
            if (node.own.exists()) {
                records.unpack(reader.read(node.own), node.own.rows());
                for (int row = 0; row < records.size; row++) {
                    if (records.begin(row) <= window.to()
                            && records.end(row) >= window.from()
                            && (window.holds(records.thread(row)) || (arrows && window.holds(records.receiver(row))))
                            && !visitor.visit(records, row)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    BlockReader newReader() {
        return new BlockReader(channel);
    }

    Optional<Node> root(Layer layer, int band, BlockReader reader) {
        return Optional.of(directory.roots().get(layer)[band])
                .filter(Extent::exists)
                .map(place -> roots.computeIfAbsent(place, unused -> Node.unpack(reader.read(place))));
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
