package dev.gridflux.internal.problems;

import dev.gridflux.spi.Deadline;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A thread that works on a task: its deadline, and its ways to more memory and more threads. */
public interface TaskThread extends Deadline {
    /** As {@code JobMembers.claim}, for what the answer turns out to take. */
    void claim(long bytes);

    /**
     * Runs a search in memory that is lent for that long. If the memory runs out, the search is dropped and later run
     * again, so it must be safe to repeat.
     */
    <T extends @Nullable Object> T search(Function<Pages, T> search);

    /**
     * Runs {@code work} on this thread, and on other threads of the stream's share as they come free, up to {@code most} in
     * all. The runs share out the work themselves. Returns when every run that began has ended, and throws what any of
     * them threw.
     */
    void share(int most, Consumer<TaskThread> work);

    /** Has work done that no job waits for, and that has no deadline. */
    void later(Consumer<TaskThread> work);

    /** The calling thread, outside any engine or budget. */
    static TaskThread alone(Deadline deadline) {
        Pages pages = new Pages();
        return new TaskThread() {
            @Override
            public boolean hasPassed() {
                return deadline.hasPassed();
            }

            @Override
            public void claim(long bytes) {}

            @Override
            public <T extends @Nullable Object> T search(Function<Pages, T> search) {
                try {
                    return search.apply(pages);
                } finally {
                    pages.takeBack(Long.MAX_VALUE);
                }
            }

            @Override
            public void share(int most, Consumer<TaskThread> work) {
                work.accept(this);
            }

            @Override
            public void later(Consumer<TaskThread> work) {
                work.accept(alone(Deadlines.NEVER));
            }
        };
    }
}
