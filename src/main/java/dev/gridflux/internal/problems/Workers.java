package dev.gridflux.internal.problems;

import dev.gridflux.spi.Deadline;
import java.util.function.Consumer;

/** The threads that one job may use. */
@FunctionalInterface
public interface Workers {
    /**
     * Runs {@code work} on the calling thread, and on other threads of the stream's share as they come free, up to
     * {@code most} in all. The runs share out the work themselves, and each is given its thread's deadline. Returns
     * when every run that began has ended, and throws what any of them threw.
     */
    void run(int most, Consumer<Deadline> work);

    static Workers callerAlone(Deadline deadline) {
        return (most, work) -> work.accept(deadline);
    }
}
