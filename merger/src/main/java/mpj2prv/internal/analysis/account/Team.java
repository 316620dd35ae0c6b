package mpj2prv.internal.analysis.account;

import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Doing;
import mpj2prv.internal.analysis.activity.Phases;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.runtime.store.Series;

/**
 * Books the time in which the threads of one task wait for each other. It sweeps over all their phases in order of time, within the focus.
 *
 * <p>While the first thread is busy alone outside a parallel region, those that wait throughout <em>follow</em> it: they lose what it
 * does, be that serial work, I/O or an MPI call.
 *
 * <p>Any other wait is put down to the thread that was busy for most of it, and divided by what that thread did more of than the
 * waiting one. For example, two threads each work 17 in a region, but the second first waits 15 for a lock. The first then waits 15 at
 * the region's end, and that counts for the lock too. Waiting while no thread is busy is the runtime's overhead.
 */
final class Team {
    /** A culprit is looked for among so many threads on either side, so that the cost stays linear in a huge task. */
    private static final int REACH = 512;

    // What the team as a whole does. Each has a clock, which runs while that is so.
    private static final int BUSY = 0;
    private static final int IN_RUNTIME = 1;
    private static final int ABSENT = 2;
    private static final int UNTRACED = 3;

    /** One thread, and the phase that it is in. */
    private static final class Member {
        final ThreadLog log;
        final int index;
        final Phases phase;
        final long[] clocksAtWait = new long[UNTRACED + 1];
        BusyRun run = new BusyRun();
        BusyRun runBefore = new BusyRun();
        long end;
        long waitsSince;
        boolean isBusy;
        boolean waits;
        boolean isInRuntime;
        boolean follows;

        Member(ThreadLog log, int index, Phases phase) {
            this.log = log;
            this.index = index;
            this.phase = phase;
        }
    }

    private final Scope focus;
    private final Books books;
    private final Series followersOfCalls;
    private final Member[] members;
    private final Member first;
    private final boolean hasRegions;
    private final long[] clocks = new long[UNTRACED + 1];
    private final long[] shares = new long[BusyRun.CAUSES.size()];
    private long now;
    private int busy;
    private int inRuntime;

    // The followers are chosen anew only if a thread has changed, or if the wait of one of them ends.
    private int followers;
    private long followUntil;

    /** Serial work in code without a name. It is named after the call or region that comes next. */
    private Ledger.Entry unnamed;

    /** The sweep adds the begin of each MPI call that has followers, and their number, to {@code followersOfCalls}. */
    Team(Activity activity, List<ThreadLog> logs, Books books, Series followersOfCalls) {
        this.books = books;
        this.followersOfCalls = followersOfCalls;
        focus = activity.workforce().focus;
        members = IntStream.range(0, logs.size())
                .mapToObj(index -> new Member(logs.get(index), index, activity.phasesOf(logs.get(index))))
                .toArray(Member[]::new);
        first = members[0];
        hasRegions = first.log.times.regions > 0;
    }

    static boolean isWaiting(Phases phase, boolean isParallel) {
        return switch (phase.doing) {
            case IDLE, NOT_CREATED, ENDED, BARRIER -> true;
            case SCHEDULING -> !isParallel;
            default -> false;
        };
    }

    void sweep() {
        if (focus.to <= focus.from) {
            return;
        }
        now = focus.from;
        PriorityQueue<Member> byEnd =
                new PriorityQueue<>((a, b) -> a.end != b.end ? Long.compare(a.end, b.end) : a.index - b.index);
        for (int index = members.length - 1; index >= 0; index--) {
            enterNextPhase(members[index]);
            byEnd.add(members[index]);
        }
        for (Member member; (member = byEnd.poll()) != null; ) {
            clocks[
                            first.phase.doing == Doing.UNTRACED
                                    ? UNTRACED
                                    : busy > 0 ? BUSY : inRuntime > 0 ? IN_RUNTIME : ABSENT] +=
                    member.end - now;
            now = member.end;
            if (member.waits && !member.follows) {
                bookWait(member);
            }
            member.follows = false;
            if (now < focus.to) {
                enterNextPhase(member);
                byEnd.add(member);
            }
        }
        while (unnamed != null && first.phase.next()) {
            nameSerialWork();
        }
        if (unnamed != null) {
            books.ledger.of(Cause.SERIAL_BEFORE, first.log.thread, 0).add(unnamed);
        }
    }

    private void enterNextPhase(Member member) {
        Phases phase = member.phase;
        while (phase.end <= now && phase.next()) {
            if (member == first) {
                nameSerialWork();
            }
        }
        boolean isParallel = member.log.contexts.isParallel(phase.context);
        boolean wasBusy = member.isBusy;
        busy -= wasBusy ? 1 : 0;
        inRuntime -= member.isInRuntime ? 1 : 0;
        member.end = Math.min(phase.end, focus.to);
        member.waits = isWaiting(phase, isParallel);
        member.isBusy = !member.waits && phase.doing != Doing.UNTRACED;
        member.isInRuntime = phase.doing == Doing.BARRIER || phase.doing == Doing.SCHEDULING;
        busy += member.isBusy ? 1 : 0;
        inRuntime += member.isInRuntime ? 1 : 0;
        if (member.waits) {
            beginWait(member);
        }
        if (member == first) {
            lead(isParallel);
        } else {
            followUntil = 0;
        }
        if (member.isBusy) {
            if (!wasBusy) {
                BusyRun free = member.runBefore;
                member.runBefore = member.run;
                member.run = free;
                free.start(now);
            }
            Cause cause = causeForOthers(member, isParallel);
            member.run.add(cause, ThreadAccount.siteOf(cause, phase, member.log), now, member.end);
        }
    }

    private Cause causeForOthers(Member member, boolean isParallel) {
        Phases phase = member.phase;
        if (phase.doing == Doing.WORK && member.log.contexts.isInTask(phase.context)) {
            return Cause.TASK_SHORTAGE;
        }
        if (phase.doing == Doing.WORK
                || phase.doing == Doing.MPI
                || phase.doing == Doing.POLLING
                || phase.doing == Doing.OTHER) {
            return hasRegions && !isParallel && member == first ? Cause.SERIAL_IN : Cause.THREAD_IMBALANCE;
        }
        return ThreadAccount.ownCauseOf(phase.doing);
    }

    private void beginWait(Member member) {
        member.waitsSince = now;
        System.arraycopy(clocks, 0, member.clocksAtWait, 0, clocks.length);
    }

    /** Lets the waiting threads follow the phase that the first thread begins, if it is such a phase. */
    private void lead(boolean isParallel) {
        Phases phase = first.phase;
        boolean leads = first.isBusy && busy == 1 && (phase.doing == Doing.MPI || (hasRegions && !isParallel));
        if (leads ? first.end > followUntil : followers > 0) {
            chooseFollowers(leads);
        }
        if (followers == 0) {
            return;
        }
        long time = first.end - now;
        if (phase.doing == Doing.MPI) {
            followersOfCalls.add(new long[] {phase.begin, followers});
        } else if (phase.doing != Doing.WORK) {
            Cause cause = ThreadAccount.ownCauseOf(phase.doing);
            books.ledger
                    .of(cause, first.log.thread, ThreadAccount.siteOf(cause, phase, first.log))
                    .time
                    .add(time, followers);
        } else if (first.log.contexts.keys(phase.context)[Vocabulary.FUNCTION] != 0) {
            books.ledger
                    .of(Cause.SERIAL_IN, first.log.thread, first.log.contexts.siteOf(phase.context))
                    .book(time, followers, first.log.thread, now, first.end);
        } else {
            unnamed = unnamed == null
                    ? new Ledger.Entry(new Ledger.Key(Cause.SERIAL_BEFORE, first.log.thread, 0, 0))
                    : unnamed;
            unnamed.book(time, followers, first.log.thread, now, first.end);
        }
    }

    private void chooseFollowers(boolean leads) {
        followers = 0;
        followUntil = leads ? Long.MAX_VALUE : 0;
        for (int index = 1; index < members.length; index++) {
            Member member = members[index];
            boolean follows = leads && member.waits && member.end >= first.end;
            if (follows && !member.follows) {
                bookWait(member);
                member.run.start(now);
            } else if (!follows && member.follows) {
                beginWait(member);
            }
            member.follows = follows;
            followers += follows ? 1 : 0;
            followUntil = follows ? Math.min(followUntil, member.end) : followUntil;
        }
    }

    private void nameSerialWork() {
        Phases phase = first.phase;
        if (unnamed != null && (phase.isCall || first.log.contexts.isParallel(phase.context))) {
            books.ledger
                    .of(Cause.SERIAL_BEFORE, first.log.thread, first.log.contexts.siteOf(phase.context))
                    .add(unnamed);
            unnamed = null;
        }
    }

    private void bookWait(Member waiter) {
        int thread = waiter.log.thread;
        books.unobserved.add(clocks[UNTRACED] - waiter.clocksAtWait[UNTRACED]);
        long inOverhead = clocks[IN_RUNTIME] - waiter.clocksAtWait[IN_RUNTIME];
        if (inOverhead > 0) {
            books.ledger.of(Cause.THREAD_OVERHEAD, thread, 0).book(inOverhead, 1, thread, waiter.waitsSince, now);
        }
        long absent = clocks[ABSENT] - waiter.clocksAtWait[ABSENT];
        if (absent > 0) {
            books.ledger
                    .of(waiter.phase.doing == Doing.IDLE ? Cause.NO_STATE : Cause.NOT_RUNNING, thread, 0)
                    .book(absent, 1, thread, waiter.waitsSince, now);
        }
        long forOthers = clocks[BUSY] - waiter.clocksAtWait[BUSY];
        if (forOthers > 0) {
            blame(waiter, forOthers);
        }
    }

    private void blame(Member waiter, long wait) {
        Member culprit = null;
        BusyRun late = null;
        long most = 0;
        for (int index = Math.max(0, waiter.index - REACH);
                index < Math.min(members.length, waiter.index + REACH);
                index++) {
            Member other = members[index];
            long latest = other.run.overlap(waiter.waitsSince, now);
            long before = other.runBefore.overlap(waiter.waitsSince, now);
            if (latest + before > most) {
                most = latest + before;
                culprit = other;
                late = latest >= before ? other.run : other.runBefore;
            }
        }
        if (culprit == null) {
            books.ledger
                    .of(Cause.THREAD_OVERHEAD, waiter.log.thread, 0)
                    .book(wait, 1, waiter.log.thread, waiter.waitsSince, now);
            return;
        }
        boolean hasExcess = false;
        for (int i = 0; i < shares.length; i++) {
            shares[i] = late.times[i] - waiter.run.times[i];
            hasExcess |= shares[i] > 0;
        }
        System.arraycopy(late.times, 0, shares, 0, hasExcess ? 0 : shares.length);
        Excess.share(wait, shares, shares.length);
        for (int i = 0; i < shares.length; i++) {
            if (shares[i] > 0) {
                bookShare(waiter, culprit, late, i);
            }
        }
    }

    private void bookShare(Member waiter, Member culprit, BusyRun late, int index) {
        Cause cause = BusyRun.CAUSES.get(index);
        boolean isBeforeCreation =
                cause == Cause.THREAD_IMBALANCE && !hasRegions && waiter.phase.doing == Doing.NOT_CREATED;
        Ledger.Entry entry =
                books.ledger.of(isBeforeCreation ? Cause.SERIAL_IN : cause, culprit.log.thread, late.sites[index]);
        long share = shares[index];
        entry.time.add(share);
        long longest = late.longestEnds[index] - late.longestBegins[index];
        entry.inChain.add(cause == Cause.TASK_SHORTAGE && 2 * longest < share ? share : 0);
        if (cause == Cause.THREAD_IMBALANCE || cause == Cause.TASK_SHORTAGE || cause == Cause.SERIAL_IN) {
            // Several threads may wait for one run, which is late only once.
            entry.count += late.delay == 0 ? 1 : 0;
            entry.delay.add(Math.max(0, share - late.delay));
            late.delay = Math.max(late.delay, share);
            entry.example.offer(
                    share,
                    culprit.log.thread,
                    late.longestBegins[index],
                    late.longestEnds[index],
                    late.longestBegins[index],
                    waiter.log.thread,
                    0);
        }
    }
}
