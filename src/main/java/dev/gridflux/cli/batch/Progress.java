package dev.gridflux.cli.batch;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.gridflux.cli.Terminal;
import dev.gridflux.internal.client.ClientObserver;
import dev.gridflux.internal.client.Cut;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleSupplier;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.scheduler.Schedulers;

/** Tells of servers that come and go, and on a terminal keeps a line up to date once a batch has taken a second. */
final class Progress implements ClientObserver, AutoCloseable {
    private static final String CLEAR_LINE = "\r\u001b[K";

    private final Terminal terminal;
    private final Tally tally;
    private final DoubleSupplier expectedJobs;
    private final AtomicLong retries = new AtomicLong();

    /** The event loop must not wait for standard error. */
    private final Queue<String> news = new ConcurrentLinkedQueue<>();

    private final Disposable.Swap ticks = Disposables.swap();
    private long startNanos;
    private volatile boolean waiting;

    @GuardedBy("this")
    private boolean closed;

    /** {@code expectedJobs} gives the size of the whole batch, or no finite number if that is unknown. */
    Progress(Terminal terminal, Tally tally, DoubleSupplier expectedJobs) {
        this.terminal = terminal;
        this.tally = tally;
        this.expectedJobs = expectedJobs;
    }

    void start() {
        startNanos = System.nanoTime();
        ticks.update(Schedulers.boundedElastic().schedulePeriodically(this::show, 1000, 200, TimeUnit.MILLISECONDS));
    }

    long retries() {
        return retries.get();
    }

    double seconds() {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    @Override
    public void resent() {
        retries.incrementAndGet();
    }

    @Override
    public void lost(String server, Cut cut) {
        news.add(server + " is down (" + Tally.printable(cut.reason() + ": " + cut.detail()) + ")");
    }

    @Override
    public void reconnected(String server) {
        news.add(server + " is up");
    }

    @Override
    public void waiting(boolean nowWaiting) {
        waiting = nowWaiting;
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            ticks.dispose();
            clearAndTellNews();
        }
    }

    String line(double seconds) {
        double rate = (tally.results() - tally.earlier()) / seconds;
        double secondsLeft = (expectedJobs.getAsDouble() - tally.results()) / rate;
        String done = String.format(Locale.ROOT, "%,d done, %,.0f jobs/s, ", tally.results(), rate)
                + Tally.count(tally.errors(), "error", "errors");
        if (waiting) {
            return done + ", waiting for a server";
        }
        return Double.isFinite(secondsLeft) ? done + ", " + time(Math.max(0, Math.round(secondsLeft))) + " left" : done;
    }

    private synchronized void show() {
        if (!closed) {
            clearAndTellNews();
            if (terminal.showsProgress()) {
                terminal.err().print(line(seconds()));
            }
        }
    }

    private void clearAndTellNews() {
        if (terminal.showsProgress()) {
            terminal.err().print(CLEAR_LINE);
        }
        for (String item; (item = news.poll()) != null; ) {
            terminal.err().println(item);
        }
    }

    private static String time(long seconds) {
        return String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
}
