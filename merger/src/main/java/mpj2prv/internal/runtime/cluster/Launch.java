package mpj2prv.internal.runtime.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.ranks.Link;
import mpj2prv.internal.runtime.ranks.MpjLink;
import mpj2prv.internal.runtime.ranks.Multicore;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.Ending;
import mpj2prv.internal.runtime.threads.Termination;

/**
 * Runs a program on the ranks that the caller asked for. The work is done on other threads, and the calling one only
 * waits for the verdict, so it is free to end the job wherever the others are stuck.
 */
public final class Launch {
    /** What every rank runs. Whatever it begins through the ending is undone if any rank fails. */
    public interface Program {
        void run(RankContext context, Ending ending);
    }

    private final Resources resources;
    private final Path sharedFolder;
    private final Program program;
    private final Invocation invocation;
    private final Terminal terminal;
    private final JobOutcome verdict = new JobOutcome();
    private final Ending ending = new Ending();
    private final Children children = new Children();
    private final CompletableFuture<Optional<Failure>> ownWork = new CompletableFuture<>();
    // At most one of these is set, once this rank is in touch with other processes.
    private volatile Hub hub;
    private volatile Spoke spoke;

    private Launch(Resources resources, Path sharedFolder, Invocation invocation, Program program) {
        this.resources = resources;
        this.sharedFolder = sharedFolder;
        this.program = program;
        this.invocation = invocation;
        terminal = invocation.terminal();
    }

    /** Ranks that another launcher started find each other through {@code sharedFolder}. */
    public static void run(Resources resources, Path sharedFolder, Invocation invocation, Program program) {
        Launch launch = new Launch(resources, sharedFolder, invocation, program);
        Termination termination = new Termination(launch::stop);
        try (termination) {
            launch.verdict.start("rank", launch::work);
            Optional<Failure> failure = launch.conclude(launch.verdict.await());
            if (failure.isPresent()) {
                throw failure.get();
            }
        }
    }

    private void stop() {
        ending.stop();
        verdict.fail(new Failure("stopped by a signal; no output was written, and the inputs are untouched"));
    }

    private Optional<Failure> conclude(Optional<Failure> first) {
        Optional<Failure> outcome = first.isPresent() && spoke != null ? spoke.report(first.get()) : first;
        if (outcome.isPresent() && !ending.abort()) {
            // Too late: the trace is published, and only rank 0's last words are left.
            outcome = ending.serveOn(outcome.get()) ? Optional.empty() : ownWork.join();
        }
        if (hub != null) {
            hub.announceEnd(outcome.map(Failure::status).orElse(0));
        }
        children.end();
        return outcome;
    }

    private void work() {
        try {
            formAndRun();
            ownWork.complete(Optional.empty());
        } catch (RuntimeException | Error thrown) {
            ownWork.complete(Optional.of(Failure.of(thrown)));
            throw thrown;
        }
        if (spoke == null) {
            verdict.succeed();
        }
    }

    private void formAndRun() {
        int wanted = resources.ranks;
        Starter starter = invocation.starter();
        boolean byStarter = !starter.prefix().isEmpty();
        Optional<RankInJob> place = wanted == 1 || byStarter ? Optional.empty() : RankInJob.find(terminal);
        if (byStarter) {
            invocation.jobFolder().filter(folder -> starter.isFirst()).ifPresent(this::watch);
            runOver(starter.isMulticore() ? underMulticoreStarter() : underDaemons());
        } else if (place.isPresent()) {
            runOver(
                    terminal.variable(Launcher.CHILDREN.rank()).isPresent()
                            ? asChild(place.get())
                            : underLauncher(place.get()));
        } else if (wanted <= 1) {
            runOn(new Ranks());
        } else if (resources.device.equals(Resources.NIODEV)) {
            runOver(asParent(wanted));
        } else {
            Multicore.run(wanted, this::runOver);
        }
    }

    private void runOver(Link link) {
        runOn(new Ranks(link));
    }

    private void runOn(Ranks ranks) {
        RankContext.run(resources, terminal, ranks, context -> program.run(context, ending));
    }

    private Link asParent(int size) {
        hub = new Hub(size, true, terminal, verdict);
        children.start(size, invocation.arguments(), hub.invitation(), verdict);
        PeerSockets peers = peerSockets(new RankInJob(0, size, ""), true);
        hub.awaitAll("lower -np");
        return connect(peers);
    }

    private Link asChild(RankInJob place) {
        PeerSockets peers = peerSockets(place, true);
        spoke = Spoke.join(place.rank(), peers.port(), Children.readInvitation(), terminal, verdict);
        return connect(peers);
    }

    private Link underLauncher(RankInJob place) {
        InvitationFile file = new InvitationFile(place, sharedFolder, invocation.arguments(), terminal);
        PeerSockets peers = peerSockets(place, false);
        if (place.rank() == 0) {
            hub = new Hub(place.size(), false, terminal, verdict);
            ending.begin(() -> file.post(hub.invitation()), file::withdraw);
            hub.awaitAll(file.advice() + ", and -np 1 works alone");
            file.withdraw();
        } else {
            spoke = Spoke.join(place.rank(), peers.port(), file, terminal, verdict);
            ending.begin(() -> {}, file::withdraw);
        }
        return connect(peers);
    }

    private PeerSockets peerSockets(RankInJob place, boolean local) {
        takeOverMpjErrors();
        return new PeerSockets(place, local, Timeouts.of(terminal));
    }

    /** Once this rank is in touch with rank 0, or rank 0 with all. */
    private Link connect(PeerSockets peers) {
        boolean sharesJvm = invocation.starter().isHybrid();
        return hub != null
                ? peers.connect(hub.introduce(peers.port()), hub.invitation().token(), sharesJvm, verdict)
                : peers.connect(spoke.awaitPeers(), spoke.token, sharesJvm, verdict);
    }

    /**
     * The daemons only start the processes. MPJ's own way of connecting them takes any caller, so the job forms as
     * under srun.
     */
    private Link underDaemons() {
        invocation.starter().checkIn();
        return underLauncher(invocation
                .starter()
                .place(invocation.jobFolder().map(JobFolder::toString).orElse("")));
    }

    /** The ranks are threads that MPJ has connected in memory, so the invitation can travel over MPJ. */
    private Link underMulticoreStarter() {
        takeOverMpjErrors();
        Link link =
                new LateFailingLink(new MpjLink(invocation.starter().prefix().toArray(new String[0])));
        Unpacker in = new Ranks(link).broadcast(out -> {
            hub = new Hub(link.size(), true, terminal, verdict);
            out.putString(hub.invitation().line());
        });
        if (link.rank() == 0) {
            hub.awaitAll("lower -np");
        } else {
            spoke = Spoke.join(link.rank(), 0, Invitation.parse(in.getString()), terminal, verdict);
        }
        return link;
    }

    /** Tells {@code launch/mpjrun} that rank 0 runs, and stops when that script is told to. */
    private void watch(JobFolder folder) {
        verdict.start("wrapper", () -> {
            folder.recordConnection();
            folder.awaitStop();
            stop();
        });
    }

    /** MPJ prints stack traces and carries on, and the death of one of its threads would hang the job. */
    private void takeOverMpjErrors() {
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        System.setOut(nowhere);
        System.setErr(nowhere);
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            LateFailingLink.leaveTheCauseToTheLines();
            verdict.fail(Failure.of(thrown));
        });
    }
}
