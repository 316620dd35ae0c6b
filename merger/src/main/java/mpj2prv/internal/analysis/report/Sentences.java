package mpj2prv.internal.analysis.report;

import java.util.List;
import java.util.stream.Collectors;
import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.analysis.account.Ledger;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;
import org.apache.commons.lang3.Strings;

/** Words one group of losses. A figure that stands beside a task or a site is that task's or that site's own. */
final class Sentences {
    /** The entries of the group's largest site, and of that site's largest culprit.  */
    final LossGroup lead;

    final Ledger.Entry worst;

    private final LossGroup group;
    private final LossGroup leadingSite;
    private final Focus focus;
    private final Definitions definitions;
    private final Header header;
    private final SiteNames names;
    private final int sites;
    private final int culprits;

    Sentences(LossGroup group, Focus focus, Definitions definitions, SiteNames names) {
        this.group = group;
        this.focus = focus;
        this.definitions = definitions;
        this.names = names;
        header = definitions.header();
        List<LossGroup> bySite = group.bySite();
        sites = bySite.size();
        culprits = group.byCulprit().size();
        leadingSite = bySite.get(0);
        lead = leadingSite.byCulprit().get(0);
        boolean namesCulprit = group.cause.isLateTask()
                || switch (group.cause.loss) {
                    case SERIAL_PART, THREAD_IMBALANCE, DESCHEDULED -> true;
                    default -> false;
                };
        worst = (namesCulprit ? lead : leadingSite).worst();
    }

    private static String delayOf(LossGroup some) {
        return Words.time(some.sum(entry -> entry.delay));
    }

    private String task() {
        return "task " + header.taskName(header.taskOf(worst.example.record.thread));
    }

    private String thread() {
        return "thread " + header.threadName(worst.example.record.thread);
    }

    private String site() {
        return names.closed(worst.key.site());
    }

    /** {@code work} is the function that made the task late, or empty. */
    String text(String work) {
        boolean hasFollowers = !group.cause.isLateTask()
                && group.time > 1.1 * group.sum(entry -> entry.delay)
                && switch (group.cause.loss) {
                    case TRANSFER, LOCK, IO, FLUSH, OFFLOAD -> true;
                    default -> false;
                };
        String cost = (hasFollowers ? " With the waiting that follows, that costs " : " That costs ")
                + Words.time(group.time) + " of the threads' time (" + Words.percent(focus.share(group.time)) + ").";
        return switch (group.cause) {
            case LATE_MEMBER -> "Imbalance: " + lateness(work) + ". The other members wait." + cost;
            case LATE_ROOT -> "Late root: " + lateness(work) + ". The other members wait." + cost;
            case LATE_SENDER -> "Late sender: " + lateness(work) + ". " + longestWait() + cost;
            case LATE_RECEIVER -> "Late receiver: " + lateness(work) + ". " + longestWait() + cost;
            case ABSENT_SENDER ->
                "Late sender: " + lateness(work)
                        + ". Its sends are begun, but do not move on until it calls MPI, so a faster network would not help. "
                        + longestWait() + cost;
            case ABSENT_RECEIVER ->
                "Late receiver: " + lateness(work)
                        + ". Its receives are posted, but do not move on until it calls MPI, so a faster network would not help. "
                        + longestWait() + cost;
            case PIPELINE ->
                "Serial pipeline: " + "the tasks work one after another"
                        + (work.isEmpty() ? "" : " in " + work)
                        + ", and each waits for the one before. The stages that others wait for take " + delayOf(group)
                        + " in all. Most waiting goes back to " + task() + ", which sends in " + site() + "." + cost;
            case TRANSFER -> "Transfer: " + ownTime("after all partners have arrived") + "." + cost + idealNetwork();
            case WINDOW_LOCK ->
                "Lock contention: " + ownTime("while another task holds the window's lock") + "." + cost;
            case MPI_OVERHEAD -> "Overhead of MPI: " + ownTime("which move no data") + "." + cost;
            case SERIAL_IN, SERIAL_BEFORE -> serialPart() + cost;
            case THREAD_IMBALANCE -> "Imbalance of threads: " + lateThreads() + ". The other threads wait." + cost;
            case TASK_SHORTAGE -> taskShortage() + cost;
            case NO_TASK ->
                "Too few tasks: the runtime's threads run no task, be it for lack of one that is ready or for the runtime's own work."
                        + longest() + cost;
            case THREAD_LOCK ->
                "Lock contention: threads wait " + delayOf(group) + " for a lock or a critical section" + where() + "."
                        + longest() + cost;
            case THREAD_OVERHEAD ->
                "Overhead of the runtime: threads are being forked, joined or given work, or all wait at once" + where()
                        + "." + longest() + cost;
            case IO -> "I/O: " + ownTime("") + accesses() + "." + cost;
            case FLUSH ->
                "The tracer's flushes: Extrae writes its buffer to disk " + Words.counted(group.count(), "time")
                        + ", for " + delayOf(group) + " in all." + longest() + cost
                        + " That is no fault of the program. Raise the <size> of the <buffer> in extrae.xml.";
            case OFFLOAD -> "Waiting for a GPU: " + ownTime("on the hosts") + "." + cost;
            case DESCHEDULED ->
                "Off the CPU: " + Words.counted(culprits, "thread") + (culprits == 1 ? " counts" : " count")
                        + " as Running while a counter of CPU time stands still, most of all " + thread()
                        + ", for " + Words.time(lead.time)
                        + ". Threads that do so share their cores, sleep, or block in calls that are not traced."
                        + cost;
            default -> "Unexplained: " + unexplained() + "." + longest() + cost + remedy();
        };
    }

    private String lateness(String work) {
        String who = culprits == 1 ? task() + " reaches " : culprits + " tasks reach ";
        String late = who + (sites == 1 ? names.full(worst.key.site()) : sites + " call sites") + " late"
                + (work.isEmpty() || culprits > 1 ? "" : " after its work in " + work) + ", by " + delayOf(group)
                + " in " + Words.counted(group.count(), "call");
        return culprits == 1 && sites == 1
                ? late
                : late + "; most of all " + (culprits == 1 ? "" : task() + (sites == 1 ? "" : " "))
                        + (sites == 1 ? "" : "at " + site()) + ", by " + delayOf(lead);
    }

    private String longestWait() {
        return "The longest wait for it is that of task " + header.taskName(header.taskOf(worst.example.loser)) + " in "
                + names.closed(worst.example.loserSite) + ".";
    }

    /** The time that the calls take themselves. */
    private String ownTime(String when) {
        boolean isNamed = names.isNamed(worst.key.site());
        String calls = sites > 1
                ? "the calls at " + sites + " sites take "
                : isNamed ? names.full(worst.key.site()) + " takes " : "the threads spend ";
        return calls + delayOf(group) + (isNamed || sites > 1 ? " in " + Words.counted(group.count(), "call") : "")
                + (culprits == 1 && worst.key.culprit() != Ledger.NOBODY ? " of " + task() : "")
                + (when.isEmpty() ? "" : ", " + when)
                + (sites == 1 ? "" : "; most of all " + site() + ", with " + delayOf(leadingSite)) + "."
                + Strings.CS.removeEnd(longest(), ".");
    }

    private String longest() {
        return " The longest case" + (sites > 1 ? " there" : "") + ", " + Words.time((double) worst.example.record.size)
                + ", is on " + thread() + ".";
    }

    private String where() {
        return !names.isNamed(worst.key.site()) ? "" : sites == 1 ? " in " + site() : ", most of all in " + site();
    }

    private String idealNetwork() {
        if (focus.sharesCores()) {
            return " But the threads are off their CPUs for much of their time in MPI, so they may be waiting for a core and not for the network.";
        }
        return focus.idealTime().stream()
                .mapToObj(ideal -> " An ideal network would shorten the run by "
                        + Units.time(Math.max(0, focus.elapsed() - ideal)) + ".")
                .collect(Collectors.joining());
    }

    private String accesses() {
        return focus.fileAccesses().stream()
                .filter(work -> work.name().equals(site()) && work.bytes() > 0)
                .findFirst()
                .map(work -> ". " + (sites == 1 ? "The calls move " : "The calls there move ")
                        + Units.size(Math.round(work.bytes())) + " at "
                        + Words.rate(work.bytes(), leadingSite.sum(entry -> entry.delay))
                        + " a thread" + (work.files().isEmpty() ? "" : ", in " + Words.files(work.files())))
                .orElse("");
    }

    private String serialPart() {
        String code = group.cause == Cause.SERIAL_IN
                ? (names.isNamed(worst.key.site()) ? "in " + site() : "")
                : worst.key.site() == 0 ? "after its last call or region" : "before " + site();
        return "Serial part: in " + task() + " one thread works alone for " + delayOf(lead)
                + (code.isEmpty() ? "" : ", " + code) + ", while its other threads have no work"
                + (culprits == 1 && sites == 1
                        ? ""
                        : ". With "
                                + (culprits == 1
                                        ? ""
                                        : Words.counted(culprits - 1L, "other task") + (sites == 1 ? "" : " and "))
                                + (sites == 1 ? "" : Words.counted(sites - 1L, "other place")) + " it is "
                                + delayOf(group))
                + ".";
    }

    private String lateThreads() {
        String here = names.isNamed(worst.key.site()) ? " in " + site() : "";
        return culprits == 1 && sites == 1
                ? thread() + " is busy for longer than the others" + here + ", by " + delayOf(group)
                : Words.counted(culprits, "thread") + (culprits == 1 ? " is" : " are")
                        + " busy for longer than the others, by " + delayOf(group) + "; most of all " + thread() + here
                        + ", by " + delayOf(lead);
    }

    private String taskShortage() {
        String longest = Units.time(worst.example.record.to - worst.example.record.from) + " on " + thread();
        return 2 * leadingSite.sum(entry -> entry.inChain) >= leadingSite.time
                ? "Too few tasks: threads have none to run while instances of " + site()
                        + " run one after another, as where dependences chain them or they are created too slowly. One takes "
                        + longest + "."
                : "Too few tasks: threads have none to run while " + site() + " goes on. That one task is too long, at "
                        + longest + ".";
    }

    private String unexplained() {
        return switch (group.cause) {
            case NO_MESSAGE_LINE ->
                "calls such as " + site()
                        + " may wait for messages whose lines are missing, so their waiting cannot be told from transfer";
            case UNKNOWN_MEMBERS ->
                "not all members of collectives such as " + site()
                        + " are known, so their waiting cannot be told from transfer";
            case UNMATCHED_COLLECTIVE ->
                "collectives such as " + site()
                        + " cannot be matched between the tasks, so their waiting cannot be told from transfer";
            case ONE_SIDED ->
                "one-sided calls such as " + site() + " may wait for the network, or for their target to call MPI";
            case FAILED_POLL ->
                "polls such as " + site() + " find nothing, and the trace does not say what they look for";
            case SCATTERED_POLLS ->
                "polls that find nothing, such as MPI_Test, take this time between other calls. The trace does not say whether the threads wait, or only poll too often";
            case BURST_MODE -> "the time outside the bursts was not traced call by call";
            case NOT_RUNNING -> "threads have not begun yet, or have already ended";
            case UNKNOWN_RUNTIME -> "all threads are always Running, so their work cannot be told from their waiting";
            case OTHER_STATE ->
                "threads are in the state " + definitions.labels().stateName(worst.key.site())
                        + ", with no call that says why";
            default -> "threads are idle or have no state, and nothing says why";
        };
    }

    private String remedy() {
        return switch (group.cause) {
            case NO_MESSAGE_LINE, UNMATCHED_COLLECTIVE ->
                " Give -from and -to for the whole trace, with all tasks and messages, in place of a cut or a filter.";
            case BURST_MODE -> " Trace with initial-mode=\"detail\" in extrae.xml.";
            case NO_STATE, OTHER_STATE ->
                " Enable the runtime that the program uses, such as <openmp> or <pthread>, in extrae.xml.";
            default -> "";
        };
    }
}
