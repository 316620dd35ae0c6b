package mpj2prv.internal.trace.clocks;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The envelopes between each node and a few of its partners: the partners of lowest number, so that the choice does not
 * depend on the order of the messages.
 */
final class NodeLinks implements Serializable {
    private static final int PARTNERS = 8;
    private static final int RECENT_BITS = 10;

    /** The messages between two nodes, seen from one of them. */
    record Link(Envelope outgoing, Envelope incoming) implements Serializable {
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

        /**
         * With messages in only one direction, the estimate is the smallest correction under which none runs backwards.
         */
        private static Drift oneWay(Envelope envelope) {
            double rate = envelope.rate().orElse(0.0);
            return envelope.backwardness(Drift.NONE) == 0
                    ? Drift.NONE
                    : new Drift(Math.min(0, envelope.floor(rate)), rate);
        }
    }

    private final Map<Integer, TreeMap<Integer, Link>> byNode = new HashMap<>();

    // Every message asks twice, so the latest answers come before the maps. A link that has lost its place may still be
    // among them. That does no harm, since it never gets the place back.
    private final transient long[] recentPairs = new long[1 << RECENT_BITS];
    private final transient Link[] recent = new Link[1 << RECENT_BITS];

    /** For two different nodes. Null if the partner is not among those kept. */
    Link between(int node, int partner) {
        long pair = (long) node << Integer.SIZE | partner;
        int slot = (int) HashCommon.mix(pair) & (recent.length - 1);
        if (recentPairs[slot] != pair) {
            recentPairs[slot] = pair;
            recent[slot] = find(node, partner);
        }
        return recent[slot];
    }

    private Link find(int node, int partner) {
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

    void addAll(NodeLinks other) {
        other.byNode.forEach((node, links) -> links.forEach((partner, link) -> {
            Link own = find(node, partner);
            if (own != null) {
                own.outgoing.addAll(link.outgoing);
                own.incoming.addAll(link.incoming);
            }
        }));
    }
}
