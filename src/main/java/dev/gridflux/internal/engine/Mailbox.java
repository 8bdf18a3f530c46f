package dev.gridflux.internal.engine;

import java.util.function.Consumer;

/**
 * How events reach a stream. They come from any thread, and run one at a time on the stream's {@link Loop}.
 *
 * <p>An event only changes state. After each, {@code advance} does whatever the state now calls for. So no event can be
 * missed for having come at the wrong moment: a grant of memory, for one, is an empty event, after which the waiting
 * line finds its room.
 */
final class Mailbox {
    private final Loop loop;
    private final Runnable advance;
    private final Consumer<Throwable> onBug;

    // These belong to the loop.
    private boolean advancing;
    private boolean changed;
    private boolean closed;

    Mailbox(Loop loop, Runnable advance, Consumer<Throwable> onBug) {
        this.loop = loop;
        this.advance = advance;
        this.onBug = onBug;
    }

    /** Runs the event after all that were posted before. */
    void post(Runnable event) {
        loop.execute(() -> run(event));
    }

    /** As {@link #post}, but at once if this is the loop. */
    void runOrPost(Runnable event) {
        if (loop.isCurrent()) {
            run(event);
        } else {
            post(event);
        }
    }

    /** Drops all later events. Returns false if it did so already. */
    boolean close() {
        boolean wasOpen = !closed;
        closed = true;
        return wasOpen;
    }

    private void run(Runnable event) {
        if (closed) {
            return;
        }
        try {
            event.run();
            changed = true;
            // A subscriber or a source may call back while it is being called.
            if (!advancing) {
                advancing = true;
                while (changed && !closed) {
                    changed = false;
                    advance.run();
                }
                advancing = false;
            }
        } catch (RuntimeException | Error e) {
            onBug.accept(e);
        }
    }
}
