package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.trace.Definitions;

/** An open index. Any number of threads may query it at once. */
public final class TraceIndex implements AutoCloseable {
    /** Hears of one record, and returns whether it wants more. */
    public interface Visitor {
        boolean visit(IntervalTable records, int row);
    }

    private final Definitions definitions;
    private final FileChannel channel;
    private final Directory directory;
    private final Map<Extent, Node> roots = new ConcurrentHashMap<>();
    private final Map<List<Layer>, Long2IntMap> ranks = new ConcurrentHashMap<>();

    private TraceIndex(Definitions definitions, FileChannel channel, Directory directory) {
        this.definitions = definitions;
        this.channel = channel;
        this.directory = directory;
    }

    /** Checks the directory only; every other block is checked when it is read. */
    static TraceIndex open(Definitions definitions, Stamp stamp, Path file) {
        try {
            FileChannel channel = FileChannel.open(file);
            try {
                Directory directory = Directory.unpack(new BlockReader(channel, LongList.of(0)).directory());
                if (!directory.fits(stamp, definitions)) {
                    throw new BadIndexException("was built before the trace last changed, or with other labels");
                }
                return new TraceIndex(definitions, channel, directory);
            } catch (RuntimeException e) {
                channel.close();
                throw e;
            }
        } catch (IOException e) {
            throw new BadIndexException("cannot be read (" + Failure.reason(e) + ")");
        }
    }

    public Definitions definitions() {
        return definitions;
    }

    /** It is equal for two indexes of the same records with the same labels. */
    public Object edition() {
        return List.of(
                directory.stamp(),
                definitions.labels().states(),
                definitions.labels().types());
    }

    public IndexShape shape() {
        return directory.shape();
    }

    public long endTime() {
        return directory.endTime();
    }

    /** By rising id. */
    public List<Layer> layers() {
        return List.copyOf(directory.roots().keySet());
    }

    public Optional<Layer> layer(long id) {
        return directory.roots().keySet().stream()
                .filter(layer -> layer.id() == id)
                .findFirst();
    }

    /** Of those of the event types that occur. */
    public Stream<Layer> layersOf(int[] types) {
        return Arrays.stream(types).mapToObj(this::layer).flatMap(Optional::stream);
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
        IntervalTable records = new IntervalTable(Layer.columnsOf(layer.id()));
        Deque<Node> waiting = new ArrayDeque<>();
        boolean arrows = layer.id() == Layer.MESSAGES;
        int lastTree = arrows ? shape().trees(layer.id()) - 1 : shape().band(window.lastThread());
        for (int tree = arrows ? 0 : shape().band(window.firstThread()); tree <= lastTree; tree++) {
            root(layer, tree, reader).ifPresent(waiting::add);
        }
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

    /**
     * Each value's place, from 0, if the values of these layers are ordered by their falling time in the whole trace.
     */
    public Long2IntMap ranksByTime(List<Layer> layers) {
        return ranks.computeIfAbsent(layers, this::rankByTime);
    }

    BlockReader newReader() {
        return new BlockReader(channel, directory.partStarts());
    }

    Optional<Node> root(Layer layer, int tree, BlockReader reader) {
        return Optional.of(directory.roots().get(layer)[tree])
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

    private Long2IntMap rankByTime(List<Layer> layers) {
        Long2DoubleOpenHashMap times = new Long2DoubleOpenHashMap();
        Cover.whole(this, layers)
                .drawOn(
                        (layer, pieces, threads, bin) -> {
                            for (int row = 0; row < pieces.size; row++) {
                                if (!layer.isBlank(pieces.value(row))) {
                                    times.addTo(pieces.value(row), (double) pieces.filled(row));
                                }
                            }
                        },
                        false);
        long[] values = times.keySet().toLongArray();
        LongArrays.quickSort(values, (a, b) -> {
            int order = Double.compare(times.get(b), times.get(a));
            return order != 0 ? order : Long.compare(a, b);
        });
        Long2IntMap places = new Long2IntOpenHashMap();
        for (long value : values) {
            places.put(value, places.size());
        }
        return places;
    }
}
