package mpj2prv.internal.formats.perfetto;

import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Arrays;
import mpj2prv.internal.trace.calls.Call;
import mpj2prv.internal.trace.calls.ThreadListener;

/** Puts what one thread does on its tracks, in the forms that Perfetto allows there. */
final class ThreadTracks implements ThreadListener {
    private static final double NANOSECONDS_PER_SECOND = 1e9;

    private final int thread;
    private final Tracks tracks;
    private final EventWriter events;
    private boolean hasStates;

    /** The calls that have an open slice, the innermost last. */
    private final ObjectArrayList<Call> slices = new ObjectArrayList<>(2);

    /** What each counter's track shows by now; NaN before it has any. */
    private final double[] rates;

    private long readAt;
    private int depthOfNextTrack = Tracks.CALLS_PER_TRACK;

    ThreadTracks(int thread, Tracks tracks, EventWriter events) {
        this.thread = thread;
        this.tracks = tracks;
        this.events = events;

        rates = new double[tracks.counters()];
        Arrays.fill(rates, Double.NaN);
    }

    @Override
    public void state(long begin, long end, int state) {
        if (!hasStates) {
            tracks.describeStates(thread, events.out);
            hasStates = true;
        }
        events.state(tracks.ofStates(thread), begin, end, state);
    }

    @Override
    public void begin(Call call) {
        if (slices.size() == depthOfNextTrack) {
            tracks.describeDeepCalls(thread, depthOfNextTrack, events.out);
            depthOfNextTrack += Tracks.CALLS_PER_TRACK;
        }
        events.beginCall(tracks.ofCalls(thread, slices.size()), call.begin, call);
        slices.push(call);
    }

    /** Slices must nest. So where a call ends before those within it, they are ended too, and go on in new slices. */
    @Override
    public void end(Call call) {

        int place = slices.lastIndexOf(call);
        if (place < 0) {
            return;
        }
        for (int inner = slices.size() - 1; inner >= place; inner--) {
            events.endCall(tracks.ofCalls(thread, inner), call.end, slices.get(inner));
            if (slices.get(inner).end == call.end) {
                slices.remove(inner);
            }
        }
        for (int inner = place; inner < slices.size(); inner++) {
            events.beginCall(tracks.ofCalls(thread, inner), call.end, slices.get(inner));
        }
    }

    /**
     * A counter's value in Perfetto holds until the next, so it is the rate, from the start of the time that was
     * counted.
     */
    @Override
    public void reading(long since, long time, long[] counters, boolean inMpi) {
        for (int counter = 0; counter < counters.length && time > since; counter++) {
            if (counters[counter] != Call.UNKNOWN || !Double.isNaN(rates[counter])) {
                show(
                        counter,
                        since,
                        (double) Math.max(0, counters[counter]) * NANOSECONDS_PER_SECOND / (double) (time - since));
            }
        }
        readAt = time;
    }

    private void show(int counter, long time, double rate) {
        if (Double.isNaN(rates[counter])) {
            tracks.describeCounter(thread, counter, events.out);
        }
        if (rate != rates[counter]) {
            rates[counter] = rate;
            events.count(tracks.ofCounter(thread, counter), time, rate);
        }
    }

    @Override
    public void event(long time, int type, long value) {
        events.instant(tracks.ofCalls(thread), time, type, value);
    }

    @Override
    public void finish(long lastTime) {
        for (int counter = 0; counter < rates.length; counter++) {
            if (!Double.isNaN(rates[counter])) {
                show(counter, readAt, 0);
            }
        }
    }
}
