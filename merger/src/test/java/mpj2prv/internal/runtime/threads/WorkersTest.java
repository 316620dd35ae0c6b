package mpj2prv.internal.runtime.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.diagnostics.Failure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
    @Test
    void everyJobOfOverlappingBatchesRunsOnceAndNoWorkerRunsTwoAtATime() {
        int jobs = 50;
        int rounds = 200;
        AtomicIntegerArray runs = new AtomicIntegerArray(2 * jobs);
        AtomicIntegerArray busy = new AtomicIntegerArray(4);
        Workers.Job count = (worker, index) -> {
            assertThat(busy.getAndIncrement(worker)).isZero();
            runs.incrementAndGet(index);
            busy.decrementAndGet(worker);
        };
        try (Workers workers = new Workers(busy.length())) {
            for (int round = 1; round <= rounds; round++) {
                Workers.Batch behind = workers.inBackground(jobs, (worker, index) -> count.run(worker, jobs + index));
                workers.forEach(jobs, count);
                assertThat(IntStream.range(0, jobs).map(runs::get)).containsOnly(round);
                behind.finish();
                assertThat(IntStream.range(0, 2 * jobs).map(runs::get)).containsOnly(round);
            }
        }
    }

    @Test
    void anAbandonedBatchStartsNoMoreJobsAndKeepsItsFailureToItself() {
        List<Integer> started = new ArrayList<>();
        try (Workers workers = new Workers(1)) {
            Workers.Batch batch = workers.inBackground(3, (worker, index) -> {
                started.add(index);
                throw new IllegalStateException();
            });
            workers.runOne();
            batch.abandon();
            assertThat(workers.runOne()).isFalse();
            assertThat(started).containsExactly(0);
        }
    }

    @Test
    void jobsThatAreWaitedForGoAheadOfTheBackground() {
        List<String> order = new ArrayList<>();
        try (Workers workers = new Workers(1)) {
            Workers.Batch first = workers.inBackground(2, (worker, index) -> order.add("first " + index));
            Workers.Batch second = workers.inBackground(1, (worker, index) -> order.add("second " + index));
            workers.forEach(2, (worker, index) -> order.add("urgent " + index));
            assertThat(order).containsExactly("urgent 0", "urgent 1");
            first.finish();
            assertThat(order).endsWith("first 0", "first 1");
            second.finish();
            assertThat(order).hasSize(5).endsWith("second 0");
        }
    }

    @Test
    void theBackgroundGoesOnWhileTheCallerDoesSomethingElse() {
        Semaphore done = new Semaphore(0);
        try (Workers workers = new Workers(2)) {
            List<Integer> ranOn = new ArrayList<>();
            workers.inBackground(3, (worker, index) -> {
                ranOn.add(worker);
                done.release();
            });
            done.acquireUninterruptibly(3);
            assertThat(ranOn).containsExactly(1, 1, 1);
        }
    }

    @Test
    void asManyJobsAsThreadsRunAtOnce() {
        Phaser meeting = new Phaser(5);
        try (Workers workers = new Workers(5)) {
            workers.forEach(5, (worker, index) -> meeting.arriveAndAwaitAdvance());
        }
        assertThat(meeting.getPhase()).isEqualTo(1);
    }

    @Test
    void aJobCanShareItsWorkOutToIdleThreadsTheCallerIncluded() {
        Phaser meeting = new Phaser(3);
        try (Workers workers = new Workers(3)) {
            workers.forEach(2, (worker, index) -> workers.shareOut(3 * index, part -> meeting.arriveAndAwaitAdvance()));
        }
        assertThat(meeting.getPhase()).isEqualTo(1);
    }

    @Test
    void eachWorkerThatHasAJobMakesItsOwnStateOnce() {
        Phaser meeting = new Phaser(3);
        try (Workers workers = new Workers(3)) {
            PerWorker<Thread> makers = new PerWorker<>(workers, Thread::currentThread);
            workers.forEach(30, (worker, index) -> {
                meeting.arriveAndAwaitAdvance();
                assertThat(makers.of(worker)).isSameAs(Thread.currentThread());
            });
            assertThat(makers.all()).hasSize(3).doesNotHaveDuplicates();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 6})
    void theSumOfTheWorkersStatesHoldsEachOnce(int count) {
        Phaser meeting = new Phaser(count);
        try (Workers workers = new Workers(count + 1)) {
            PerWorker<List<Integer>> jobs = new PerWorker<>(workers, ArrayList::new);
            assertThat(jobs.sum(List::addAll)).isEmpty();
            workers.forEach(count, (worker, index) -> {
                meeting.arriveAndAwaitAdvance();
                jobs.of(worker).add(index);
            });
            assertThat(jobs.sum(List::addAll).orElseThrow())
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.range(0, count).boxed().toList());
        }
    }

    @Test
    void aFailureStopsItsOwnBatchAndIsThrownWhereThatIsFinished() {
        List<Integer> started = new ArrayList<>();
        try (Workers workers = new Workers(1)) {
            Workers.Batch failing = workers.inBackground(5, (worker, index) -> {
                started.add(index);
                if (index == 1) {
                    throw new Failure("disk on fire");
                }
            });
            workers.inBackground(1, (worker, index) -> started.add(100)).finish();
            assertThatThrownBy(failing::finish).isInstanceOf(Failure.class).hasMessage("disk on fire");
            assertThat(started).containsExactly(0, 1, 100);
        }
    }
}
