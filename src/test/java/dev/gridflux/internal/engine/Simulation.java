package dev.gridflux.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.engine.share.Threads;
import dev.gridflux.internal.wire.Framer;
import dev.gridflux.internal.wire.Framing;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Puppet;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Sinks;

/**
 * An engine whose time and threads are injected. Its workers are real threads, but only one of all threads runs at a
 * time, and a seeded choice says which. So a history can be repeated, and what is quiet stays quiet.
 */
final class Simulation implements AutoCloseable {
    private static final ExecutorService CARRIERS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "simulated");
        thread.setDaemon(true);
        return thread;
    });

    /** A held job takes a step in this time. */
    private static final long STEP_NANOS = 5_000_000;

    final Puppet puppet = new Puppet(() -> this.threads.await(() -> false, STEP_NANOS));
    final Engine engine;
    final SplittableRandom random;
    private final List<QueuedLoop> loops = List.of(new QueuedLoop(), new QueuedLoop());
    private final List<Worker> workers = new ArrayList<>();
    private final Semaphore driver = new Semaphore(0);
    private final Threads threads = new SteppedThreads();
    long loopEvents;
    private Object running;
    private long now;
    private long nextTick = Engine.TICK_NANOS;

    Simulation(long seed, SolverSettings settings, ClientLimits limits) {
        random = new SplittableRandom(seed);
        Engine.Machine machine =
                new Engine.Machine(loops.get(0), threads, 12 * settings.parallelism(), () -> now, () -> {});
        engine = new Engine(puppet.catalog(), settings, PipelineObserver.NONE, limits, machine);
    }

    Client connect(String name, Order order) {
        return new Client(name, order);
    }

    /** Runs up to this many of the things that are due. Returns false once nothing is. */
    boolean run(int events) {
        for (int event = 0; event < events; event++) {
            List<Runnable> due = new ArrayList<>();
            loops.stream().filter(loop -> !loop.tasks.isEmpty()).forEach(loop -> due.add(loop::runOne));
            workers.stream().filter(Worker::isDue).forEach(worker -> due.add(worker::resume));
            if (due.isEmpty()) {
                return false;
            }
            due.get(random.nextInt(due.size())).run();
        }
        return true;
    }

    void settle() {
        assertThat(run(1_000_000)).as("still busy").isFalse();
    }

    void pass(Duration time) {
        pass(time, true);
    }

    /** Without {@code ticks}, nothing prods a stream that has missed the event it waited for. */
    void pass(Duration time, boolean ticks) {
        long end = now + time.toNanos();
        for (settle(); now < end; settle()) {
            long wake = workers.stream()
                    .mapToLong(worker -> worker.untilNanos)
                    .min()
                    .orElse(end);
            now = Math.min(Math.min(end, nextTick), wake);
            if (now == nextTick) {
                nextTick += Engine.TICK_NANOS;
                if (ticks) {
                    engine.tick();
                }
            }
        }
    }

    @Override
    public void close() {
        engine.close();
        pass(Duration.ofSeconds(1));
    }

    private final class QueuedLoop implements Loop {
        final Queue<Runnable> tasks = new ArrayDeque<>();

        @Override
        public void execute(Runnable task) {
            tasks.add(task);
        }

        @Override
        public boolean isCurrent() {
            return running == this;
        }

        void runOne() {
            running = this;
            loopEvents++;
            tasks.remove().run();
            running = null;
        }
    }

    private final class Worker {
        final Semaphore resumed = new Semaphore(0);
        BooleanSupplier condition = () -> true;
        long untilNanos = Long.MAX_VALUE;

        boolean isDue() {
            return now >= untilNanos || condition.getAsBoolean();
        }

        void resume() {
            running = this;
            resumed.release();
            driver.acquireUninterruptibly();
            running = null;
        }
    }

    private final class SteppedThreads implements Threads {
        @Override
        public void start(Runnable work) {
            Worker worker = new Worker();
            workers.add(worker);
            CARRIERS.execute(() -> {
                worker.resumed.acquireUninterruptibly();
                try {
                    work.run();
                } finally {
                    workers.remove(worker);
                    driver.release();
                }
            });
        }

        @Override
        public void await(BooleanSupplier condition, long nanos) {
            Worker worker = (Worker) running;
            worker.condition = condition;
            worker.untilNanos = nanos == Long.MAX_VALUE ? nanos : now + nanos;
            driver.release();
            worker.resumed.acquireUninterruptibly();
        }
    }

    /** It reads at once, unless it is told to stall. */
    final class Client extends BaseSubscriber<Piece> implements Peer {
        final JobStream stream;
        final Sinks.Many<ByteBuffer> input = Sinks.many().unicast().onBackpressureBuffer();
        private final String name;
        private final Framer framer = new Framer(1 << 30);
        private final List<String> replies = new ArrayList<>();
        private boolean stalled;
        private Piece unconfirmed;
        boolean dropped;
        boolean complete;
        long sentBytes;
        long readBytes;

        Client(String name, Order order) {
            this.name = name;
            stream = engine.open(loops.get(random.nextInt(loops.size())), this, Framing.LINES, order);
            stream.run(input.asFlux().doOnNext(chunk -> readBytes += chunk.remaining()))
                    .subscribe(this);
        }

        Client send(String text) {
            sentBytes += text.length();
            Lines.chunks(text, 1000 + random.nextInt(60_000)).subscribe(input::tryEmitNext);
            return this;
        }

        Client stall() {
            stalled = true;
            return this;
        }

        void readOnePiece() {
            Piece piece = unconfirmed;
            unconfirmed = null;
            if (piece != null) {
                piece.confirm();
            }
        }

        void readOn() {
            stalled = false;
            readOnePiece();
        }

        /** As {@link Lines#outline} gives them. */
        List<String> replies() {
            return replies;
        }

        String waitingFor() {
            return stream.status().waitingFor();
        }

        @Override
        public String client() {
            return name;
        }

        @Override
        protected void hookOnNext(Piece piece) {
            framer.feed(piece.bytes());
            for (Line line; (line = framer.next()) != null; ) {
                replies.add(Lines.outline(Lines.JSON.readTree(line.toByteArray())));
            }
            unconfirmed = piece;
            if (!stalled) {
                readOnePiece();
            }
        }

        @Override
        protected void hookOnError(Throwable failure) {
            dropped = true;
        }

        @Override
        protected void hookOnComplete() {
            complete = true;
        }
    }
}
