package mpj2prv.internal.analysis.activity;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import mpj2prv.internal.runtime.numbers.RadixSort;

/** A histogram of messages or bursts. Class n holds those whose size has n bits, and knows where its largest is. */
public final class SizeClasses implements Serializable {
    /** One message or burst, with its thread and time. */
    public record Member(long size, int thread, long from, long to) implements Serializable {}

    /** The order leaves no tie, so that the choice does not depend on the order of adding. */
    private static final Comparator<Member> LARGEST_FIRST = Comparator.comparingLong(Member::size)
            .reversed()
            .thenComparingLong(Member::from)
            .thenComparingInt(Member::thread)
            .thenComparingLong(Member::to);

    public final KeyedSums totals = new KeyedSums();
    private final Member[] largest = new Member[Long.SIZE + 1];

    void add(long size, int thread, long from, long to) {
        int bits = RadixSort.bitsOf(size);
        totals.of(bits).add(size);
        Member known = largest[bits];
        if (known == null || size > known.size || (size == known.size && from <= known.from)) {
            consider(new Member(size, thread, from, to));
        }
    }

    private void consider(Member member) {
        int bits = RadixSort.bitsOf(member.size);
        if (largest[bits] == null || LARGEST_FIRST.compare(member, largest[bits]) < 0) {
            largest[bits] = member;
        }
    }

    /** The largest member of a class, which must not be empty. */
    public Member largestOf(int bits) {
        return largest[bits];
    }

    void add(SizeClasses other) {
        totals.add(other.totals);
        Arrays.stream(other.largest).filter(Objects::nonNull).forEach(this::consider);
    }
}
