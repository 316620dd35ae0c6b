package mpj2prv.internal.analysis.activity;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.RadixSort;
import mpj2prv.internal.runtime.base.Unpacker;

/** A histogram of messages or bursts. Class n holds those whose size has n bits, and knows where its largest is. */
public final class SizeClasses {
    /** One message or burst, and when its thread was at it. */
    public record Member(long size, int thread, long from, long to) {}

    /** It leaves no tie, so that the choice does not depend on the order of adding. */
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

    /** Of a class that is not empty. */
    public Member largestOf(int bits) {
        return largest[bits];
    }

    void pack(Packer out) {
        totals.pack(out);
        List<Member> members = Arrays.stream(largest).filter(Objects::nonNull).toList();
        out.putInt(members.size());
        members.forEach(member -> out.putLong(member.size)
                .putInt(member.thread)
                .putLong(member.from)
                .putLong(member.to));
    }

    void addPacked(Unpacker in) {
        totals.addPacked(in);
        for (int left = in.getInt(); left > 0; left--) {
            consider(new Member(in.getLong(), in.getInt(), in.getLong(), in.getLong()));
        }
    }
}
