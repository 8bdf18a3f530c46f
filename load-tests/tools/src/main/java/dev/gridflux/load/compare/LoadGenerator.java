package dev.gridflux.load.compare;

import dev.gridflux.load.net.EndLine;
import dev.gridflux.load.net.LineConnection;
import dev.gridflux.load.net.Target;
import dev.gridflux.load.work.KnownJob;
import dev.gridflux.load.work.WrongResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;

/** Rounds of load, each on one connection: a thread sends, while the caller reads and verifies every result. */
final class LoadGenerator {
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    private static final int JOBS_PER_PROCESSOR = 4096;
    private static final int BYTES_PER_PROCESSOR = 8 << 20;
    private static final double SECONDS_IN_FLIGHT = 0.25;
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);

    /** A write for every few jobs would take a processor from the server, and the jobs would queue in the socket. */
    private static final long TICK_NANOS = 1_000_000;

    private interface Sender {
        /** Returns how many jobs it sent. */
        long send(LineConnection connection) throws IOException;
    }

    private final URI server;
    private final List<KnownJob> jobs;
    private double lastRate;

    LoadGenerator(URI server, List<KnownJob> jobs) {
        this.server = server;
        this.jobs = jobs;
    }

    /** Has every job's answer judged, finds the window, and lets the server's compiler work. */
    void warmUp(Duration duration) throws IOException {
        atTopRate(Duration.ZERO);
        if (lastRate * duration.toMillis() / 1000 > jobs.size()) {
            atTopRate(duration.dividedBy(4));
            atTopRate(duration.multipliedBy(3).dividedBy(4));
        }
    }

    /** Sends as fast as the server answers. Returns jobs a second, from the first job to the last result. */
    double atTopRate(Duration duration) throws IOException {
        int window = window();
        int burst = Math.max(1, window / 16);
        Semaphore bursts = new Semaphore(window / burst);
        long start = System.nanoTime();
        long end = start + duration.toNanos();
        long count = run(
                connection -> {
                    long sent = 0;
                    for (bursts.acquireUninterruptibly();
                            sent < jobs.size() || System.nanoTime() - end < 0;
                            bursts.acquireUninterruptibly()) {
                        for (int i = 0; i < burst; i++) {
                            connection.write(job(sent++).json());
                        }
                        connection.flush();
                    }
                    return sent;
                },
                index -> {
                    if ((index + 1) % burst == 0) {
                        bursts.release();
                    }
                });
        lastRate = count * 1e9 / (System.nanoTime() - start);
        return lastRate;
    }

    /** How many jobs may be in flight. The sockets alone would hold more than a slow server answers in a minute. */
    private int window() {
        int most = PROCESSORS * Math.min(JOBS_PER_PROCESSOR, BYTES_PER_PROCESSOR / job(0).json().length);
        return Math.max(PROCESSORS, (int) Math.min(most, lastRate * SECONDS_IN_FLIGHT));
    }

    /**
     * Sends on a fixed timetable, and returns each job's latency in nanoseconds, in order. It counts from when the job
     * was due, so a server that holds the sender up is charged for the wait.
     */
    long[] atFixedRate(double jobsPerSecond, Duration duration) throws IOException {
        long[] latencies = new long[(int) Math.ceil(jobsPerSecond * duration.toMillis() / 1000)];
        double gap = 1e9 / jobsPerSecond;
        AtomicLong start = new AtomicLong();
        run(
                connection -> {
                    start.set(System.nanoTime());
                    for (int index = 0; index < latencies.length; index++) {
                        long tick = start.get() + (long) Math.ceil(index * gap / TICK_NANOS) * TICK_NANOS;
                        while (tick - System.nanoTime() > 0) {
                            connection.flush();
                            LockSupport.parkNanos(tick - System.nanoTime());
                        }
                        connection.write(job(index).json());
                    }
                    return latencies.length;
                },
                index -> latencies[(int) index] = System.nanoTime() - start.get() - (long) (index * gap));
        return latencies;
    }

    private KnownJob job(long index) {
        return jobs.get((int) (index % jobs.size()));
    }

    private long run(Sender sender, LongConsumer arrived) throws IOException {
        try (LineConnection connection = LineConnection.open(new Target(server))) {
            connection.allowSilence(LONGEST_SILENCE);
            CompletableFuture<Long> sent = CompletableFuture.supplyAsync(
                    () -> sendAll(sender, connection), work -> new Thread(work, "sender").start());
            long received = 0;
            byte[] line = connection.read();
            for (; !EndLine.isReply(line); line = connection.read()) {
                job(received).verify(line);
                arrived.accept(received++);
            }
            if (!EndLine.isCleanReply(line, received)) {
                throw WrongResult.expected("a clean end after " + received + " jobs", line);
            }
            if (sent.join() != received) {
                throw new WrongResult("sent " + sent.join() + " jobs, but received " + received + " results");
            }
            return received;
        }
    }

    private static long sendAll(Sender sender, LineConnection connection) {
        try {
            long count = sender.send(connection);
            connection.write(EndLine.request());
            connection.flush();
            return count;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
