package mpj2prv.internal.cfg.semantic;

/** The unit of a window's times. */
public enum WindowUnit {
    NANOSECONDS("ns", 1),
    MICROSECONDS("us", 1e3),
    MILLISECONDS("ms", 1e6),
    SECONDS("s", 1e9),
    MINUTES("m", 6e10),
    HOURS("h", 3.6e12),
    DAYS("d", 8.64e13);

    public final String symbol;
    public final double nanoseconds;

    WindowUnit(String symbol, double nanoseconds) {
        this.symbol = symbol;
        this.nanoseconds = nanoseconds;
    }

    public double of(double time) {
        return time / nanoseconds;
    }
}
