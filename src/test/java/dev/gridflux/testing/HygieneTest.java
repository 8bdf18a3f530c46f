package dev.gridflux.testing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;
import reactor.core.scheduler.Schedulers;

class HygieneTest {
    @Test
    void aLoopThatWaitsForALockOfOurOwnFailsTheTestAndIsNamed() {
        Hygiene hygiene = new Hygiene();
        ReentrantLock lock = new ReentrantLock();
        hygiene.beforeEach(null);
        lock.lock();
        try {
            Schedulers.parallel().schedule(lock::lock);
            await().untilAsserted(() -> assertThatThrownBy(() -> hygiene.afterEach(null))
                    .hasMessageContainingAll("an event loop was blocked", "ReentrantLock.lock"));
        } finally {
            lock.unlock();
        }
    }
}
