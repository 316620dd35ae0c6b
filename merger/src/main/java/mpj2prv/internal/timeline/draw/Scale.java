package mpj2prv.internal.timeline.draw;

import it.unimi.dsi.fastutil.longs.Long2DoubleMap;

/** Divides the shades of a counter that one picture holds into even steps. Those beyond its ends join the outer steps. */
public record Scale(long least, long most) {
    public static final int STEPS = 12;

    /** Leaves each shade or name a key of its own. */
    public static final Scale NONE = new Scale(0, -1);

    /** So little of the time at either end must not squeeze all the rest into one colour. */
    public static final double OUTLIERS = 0.005;

    static Scale fit(Long2DoubleMap timeByShade) {
        long[] shades = timeByShade.keySet().longStream().sorted().toArray();
        double spare = OUTLIERS * timeByShade.values().doubleStream().sum();
        int first = 0;
        int last = shades.length - 1;
        for (double below = 0; first < last && (below += timeByShade.get(shades[first])) <= spare; ) {
            first++;
        }
        for (double above = 0; last > first && (above += timeByShade.get(shades[last])) <= spare; ) {
            last--;
        }
        return shades.length == 0 ? NONE : new Scale(shades[first], shades[last]);
    }

    long key(long shade) {
        if (equals(NONE)) {
            return shade;
        }
        return shade > most ? STEPS - 1 : Math.max(0, shade - least) * STEPS / (most - least + 1);
    }

    public static int colour(long step) {
        return Palette.gradient(Math.min(1, (double) step / (STEPS - 1)));
    }
}
