package mpj2prv.internal.merge.edit;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Unpacker;

/** The envelopes between each node and a few of its partners: those of lowest number, which no order can change. */
final class NodeLinks {
    private static final int PARTNERS = 8;

    /** As one node sees it. */
    record Link(Envelope outgoing, Envelope incoming) {
        boolean isTwoWay() {
            return !outgoing.isEmpty() && !incoming.isEmpty();
        }

        /** How far the partner's clock is ahead. Latency is taken to be the same both ways. */
        Drift drift() {
            if (!isTwoWay()) {
                return incoming.isEmpty() ? oneWay(outgoing) : oneWay(incoming).times(-1);
            }
            Optional<Double> out = outgoing.rate();
            Optional<Double> back = incoming.rate().map(rate -> -rate);
            double rate = (out.or(() -> back).orElse(0.0) + back.or(() -> out).orElse(0.0)) / 2;
            return new Drift((outgoing.floor(rate) - incoming.floor(-rate)) / 2, rate);
        }

        /** With messages in one direction, only as much is known as it takes to turn them forwards. */
        private static Drift oneWay(Envelope envelope) {
            double rate = envelope.rate().orElse(0.0);
            return envelope.backwardness(Drift.NONE) == 0
                    ? Drift.NONE
                    : new Drift(Math.min(0, envelope.floor(rate)), rate);
        }
    }

    private final Map<Integer, TreeMap<Integer, Link>> byNode = new HashMap<>();

    /** Null if the partner is not among those kept. */
    Link between(int node, int partner) {
        TreeMap<Integer, Link> links = byNode.computeIfAbsent(node, unused -> new TreeMap<>());
        if (links.size() == PARTNERS && partner > links.lastKey()) {
            return null;
        }
        Link link = links.computeIfAbsent(partner, unused -> new Link(new Envelope(), new Envelope()));
        if (links.size() > PARTNERS) {
            links.pollLastEntry();
        }
        return link;
    }

    Map<Integer, Link> of(int node) {
        return byNode.getOrDefault(node, new TreeMap<>());
    }

    void pack(Packer out) {
        byNode.forEach((node, links) -> links.forEach((partner, link) -> {
            link.outgoing.pack(out.putInt(node).putInt(partner));
            link.incoming.pack(out);
        }));
    }

    void addPacked(Unpacker in) {
        while (in.hasMore()) {
            Link link = between(in.getInt(), in.getInt());
            (link == null ? new Envelope() : link.outgoing).addPacked(in);
            (link == null ? new Envelope() : link.incoming).addPacked(in);
        }
    }
}
