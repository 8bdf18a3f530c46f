package dev.gridflux.internal.engine.share;

import dev.gridflux.internal.problems.Pages;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** The pages of searches that have ended, for the next. Any thread may call it. */
public final class PagePool {
    private final Queue<Pages> idle;
    private final long bytesEach;

    /** It holds at most {@code maxBytes}, outside the budget. */
    public PagePool(int slots, long maxBytes) {
        idle = new ArrayBlockingQueue<>(slots);
        bytesEach = maxBytes / slots;
    }

    Pages take() {
        Pages pages = idle.poll();
        return pages == null ? new Pages() : pages;
    }

    void give(Pages pages) {
        pages.takeBack(bytesEach);
        idle.offer(pages);
    }
}
