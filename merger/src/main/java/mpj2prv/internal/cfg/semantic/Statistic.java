package mpj2prv.internal.cfg.semantic;

/** What a table's cell holds. The time is cut at every boundary of the table's windows, and each piece goes to one cell. */
public enum Statistic implements Keyword {
    TIME("Time", "The pieces' length"),
    SHARE_OF_TIME("% Time", "That, as a share of the row's time in the table"),
    SHARE_NOT_ZERO("% Time Not Zero", "The same, of the pieces whose control value is not 0"),
    SHARE_OF_WINDOW("% Window Time", "That, as a share of the time that is analysed"),
    BURSTS("# Bursts", "The number of pieces"),
    SHARE_OF_BURSTS("% # Bursts", "That, as a share of the row's"),
    BURSTS_NOT_ZERO("# Bursts != 0", "The number whose data value is not 0"),
    AVERAGE_BURST_TIME("Average Burst Time", "The pieces' mean length"),
    AVERAGE_VALUE("Average value", "The mean of the data value over the time"),
    AVERAGE_PER_BURST("Average per Burst", "Its mean over the pieces"),
    SUM("Sum bursts", "Its sum, counted once for each piece"),
    INTEGRAL("Integral", "The sum of its absolute value times the length"),
    MAXIMUM("Maximum", "Its largest, and at least 0"),
    SENDS("#Sends", "The number of sends to the column's object"),
    RECEIVES("#Receives", "The number of receives from it"),
    BYTES_SENT("Bytes sent", "The bytes of the sends to it");

    private final String word;
    private final String meaning;

    Statistic(String word, String meaning) {
        this.word = word;
        this.meaning = meaning;
    }

    /** Whether the columns are partners, and not bins. */
    public boolean isOfMessages() {
        return compareTo(SENDS) >= 0;
    }

    public boolean readsData() {
        return this == BURSTS_NOT_ZERO || (compareTo(AVERAGE_VALUE) >= 0 && !isOfMessages());
    }

    /** A cell's sum after one more piece. */
    public double add(double sum, double length, double control, double data, WindowUnit ofData) {
        return switch (this) {
            case TIME, SHARE_OF_TIME, SHARE_OF_WINDOW, AVERAGE_BURST_TIME -> sum + length;
            case SHARE_NOT_ZERO -> sum + (control == 0 ? 0 : length);
            case BURSTS, SHARE_OF_BURSTS -> sum + 1;
            case BURSTS_NOT_ZERO -> sum + (data == 0 ? 0 : 1);
            case AVERAGE_VALUE -> sum + data * length;
            case AVERAGE_PER_BURST, SUM, SENDS, RECEIVES, BYTES_SENT -> sum + data;
            case INTEGRAL -> sum + Math.abs(data) * ofData.of(length);
            case MAXIMUM -> Math.max(sum, data);
        };
    }

    /** {@code ofRow} is the total of the sums in the cell's row and plane, and {@code analysed} the length of the table's time. */
    public double finish(double sum, long pieces, long length, double ofRow, long analysed, WindowUnit unit) {
        return switch (this) {
            case TIME -> unit.of(sum);
            case SHARE_OF_TIME, SHARE_NOT_ZERO, SHARE_OF_BURSTS -> ofRow == 0 ? 0 : sum * 100 / ofRow;
            case SHARE_OF_WINDOW -> sum * 100 / (double) analysed;
            case AVERAGE_BURST_TIME -> unit.of(sum) / (double) pieces;
            case AVERAGE_VALUE -> sum / (double) length;
            case AVERAGE_PER_BURST -> sum / (double) pieces;
            default -> sum;
        };
    }

    @Override
    public String word() {
        return word;
    }

    @Override
    public String meaning() {
        return meaning;
    }
}
