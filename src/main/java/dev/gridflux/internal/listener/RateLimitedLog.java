package dev.gridflux.internal.listener;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.gridflux.internal.engine.LogLine;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Lines that clients can cause at will. So many are logged in ten seconds, and the rest are counted. They are written
 * by whoever calls {@link #flush}, so that no event loop waits for the log.
 */
public final class RateLimitedLog {
    public static final Duration FLUSH_PERIOD = Duration.ofMillis(100);

    private static final long WINDOW_NANOS = Duration.ofSeconds(10).toNanos();

    private final Consumer<LogLine> log;
    private final String subject;
    private final int linesPerWindow;
    private final Queue<LogLine> lines = new ConcurrentLinkedQueue<>();
    private final AtomicLong addedInWindow = new AtomicLong();

    @GuardedBy("this")
    private long windowStartNanos = System.nanoTime();

    public RateLimitedLog(Consumer<LogLine> log, String subject, int linesPerWindow) {
        this.log = log;
        this.subject = subject;
        this.linesPerWindow = linesPerWindow;
    }

    /** Any thread may call it. */
    public void add(Supplier<LogLine> line) {
        if (addedInWindow.incrementAndGet() <= linesPerWindow) {
            lines.add(line.get());
        }
    }

    public synchronized void flush(long nowNanos) {
        for (LogLine line = lines.poll(); line != null; line = lines.poll()) {
            log.accept(line);
        }
        if (nowNanos - windowStartNanos >= WINDOW_NANOS) {
            windowStartNanos = nowNanos;
            long leftOut = addedInWindow.getAndSet(0) - linesPerWindow;
            if (leftOut > 0) {
                log.accept(LogLine.of("{count} more {subject} in the last 10 s were not logged", leftOut, subject));
            }
        }
    }
}
