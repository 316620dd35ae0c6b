package mpj2prv.internal.analysis.account;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.activity.Workforce;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Header;

/** The account of one task's threads. */
public final class TaskAccount {
    private final Activity activity;
    private final Scope iterations;
    private final Books books;
    private final List<ThreadLog> logs = new ArrayList<>();
    private final boolean hasTeam;
    private final Cause causeOfIdling;
    private final Series followers;

    public TaskAccount(Activity activity, int task, Scope iterations, Books books) {
        this.activity = activity;
        this.iterations = iterations;
        this.books = books;
        Workforce workforce = activity.workforce();
        Header header = activity.scope.header;

        ThreadTimes none = new ThreadTimes();
        for (int thread = header.firstThreadOf(task); thread < header.firstThreadOf(task + 1); thread++) {
            Optional<ThreadLog> log = activity.logOf(thread);
            if (workforce.isAccounted(thread, log.map(own -> own.times).orElse(none))) {
                books.threads++;
                log.ifPresent(logs::add);
                if (log.isEmpty()) {
                    bookSilentThread(thread);
                }
            }
        }
        boolean inBursts = logs.stream().anyMatch(log -> log.times.inBursts);
        causeOfIdling = inBursts ? Cause.BURST_MODE : Cause.NO_STATE;
        hasTeam = logs.size() > 1
                && !inBursts
                && !workforce.worksInTasks
                && logs.stream().allMatch(log -> workforce.works(log.thread, log.times));
        followers = new Series(activity.context.store(), BlockStore.Lifetime.BRIEF, 2, 1 << 12);
        if (hasTeam) {
            new Team(activity, logs, books, followers).sweep();
        }
    }

    private void bookSilentThread(int thread) {
        Scope focus = activity.workforce().focus;
        books.ledger.of(Cause.NO_STATE, thread, 0).book(focus.to - focus.from, 1, thread, focus.from, focus.to);
    }

    /** The threads whose time is in the account. */
    public List<ThreadLog> logs() {
        return logs;
    }

    public ThreadAccount of(ThreadLog log) {
        return new ThreadAccount(log, activity, iterations, books, hasTeam, causeOfIdling);
    }

    /** The thread's MPI calls during which other threads have nothing to do: the call's begin, and how many those are. */
    public Tuples followersOf(ThreadLog log) {
        return log == logs.get(0) ? followers.unsorted() : () -> null;
    }

    public void release() {
        followers.release();
    }
}
