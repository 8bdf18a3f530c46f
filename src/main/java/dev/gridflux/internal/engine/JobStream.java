package dev.gridflux.internal.engine;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.internal.engine.share.Budget;
import dev.gridflux.internal.formats.Shelf;
import dev.gridflux.internal.wire.End;
import dev.gridflux.internal.wire.Framing;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;

/**
 * One stream of jobs and its results, from the first byte to the {@code end} line.
 *
 * <p>Its state belongs to its {@link Loop}. Input, demand, grants of memory, results, ticks and stops come from any
 * thread, and are posted there. Each only changes the state; {@link #advance} then does whatever the state calls for.
 * So no event can be missed for having come at the wrong moment. The public methods may be called from any thread.
 */
public final class JobStream {
    /** At the end of a drain, a client that has read nothing for this long is in the others' way. */
    private static final long NOT_READING_NANOS = 1_000_000_000;

    final Engine engine;
    final Peer peer;
    final StreamShare share;
    final Supplier<String> client;
    final Shelf shelf;
    final Batches batches;
    final Intake intake;
    final Outlet outlet;
    /** Called from one place, so that the JIT compiles each once and not into every operator of a transport. */
    private final Runnable[] parts;

    private final Loop loop;
    private final StallWatch reading;
    private final StallWatch sending;
    private final StallWatch idling;
    private final AtomicBoolean tickPosted = new AtomicBoolean();
    private final AtomicLong signsOfLife = new AtomicLong();

    /** Set once the work is to stop. Workers look at it. */
    private volatile boolean abandoned;

    private boolean advancing;
    private boolean changed;
    private boolean closed;

    JobStream(Engine engine, Loop loop, Peer peer, Framing framing, Order order) {
        this.engine = engine;
        this.loop = loop;
        this.peer = peer;
        share = StreamShare.of(engine, peer::client, () -> post(() -> {}), this::fail);
        client = peer::client;
        shelf = engine.shelves.of(client);
        long now = engine.clock.getAsLong();
        reading = new StallWatch(engine.clientLimits, now);
        sending = new StallWatch(engine.clientLimits, now);
        idling = new StallWatch(engine.clientLimits, now);
        batches = new Batches(this, order);
        intake = new Intake(this, framing);
        outlet = new Outlet(this);
        parts = new Runnable[] {outlet::advance, intake::advance, batches::advance};
    }

    /**
     * Answers the jobs in these bytes. A buffer that comes on the loop is only lent, and any other must not change.
     * Subscribe once; cancelling stops the work.
     *
     * @return the output in pieces, each of which holds whole lines, parts of lines, or both. A piece counts as
     *     delivered when the next is requested, and so completion waits for one more request.
     */
    public Flux<byte[]> run(Flux<ByteBuffer> chunks) {
        return run(chunks, intake.bytes());
    }

    /** As {@link #run}, for jobs that are lines already, with rising numbers. None is a control line, and none is written. */
    public Flux<byte[]> runLines(Flux<List<Line>> jobs, boolean numbersResults) {
        batches.numbersResults = numbersResults;
        return run(jobs, intake.lines());
    }

    /** Takes no more jobs, answers those it has, and ends the stream with this reason. */
    public void stop(String reason, String message) {
        onLoop(() -> intake.stop(new Intake.Ending(reason, message)));
    }

    /** Stops the job on this line, as the {@code cancel} line does. */
    public void cancel(long line) {
        post(() -> batches.cancel(line));
    }

    /** Answers the jobs left as unavailable, after a {@link #stop}. */
    public void abandonJobs() {
        post(() -> {
            abandoned = true;
            batches.hurryAll();
            if (reading.silentNanos() > NOT_READING_NANOS) {
                dropForNotReading();
            }
        });
    }

    /** Says that the client has shown a sign of life, such as a ping, and so is not idle. */
    public void noteActivity() {
        signsOfLife.incrementAndGet();
    }

    /** Why the stream took no more jobs; null if it still does, or if its input simply ran out. */
    public @Nullable String endReason() {
        Intake.Ending ending = intake.ending();
        return ending == null ? null : ending.reason();
    }

    /** How many results have begun to be sent. */
    public long answered() {
        return outlet.answered;
    }

    /** How many of those are errors. */
    public long errors() {
        return outlet.errors;
    }

    public @Nullable ErrorCode lastError() {
        return outlet.lastError;
    }

    public StreamStatus status() {
        long done = answered();
        long jobs = batches.admitted;
        String waitingFor = outlet.waitsForClient
                ? "client_read"
                : share.isWaitingForMemory() ? "memory" : jobs > done ? "solver" : "client_send";
        return new StreamStatus(jobs, done, errors(), share.heldBytes(), waitingFor);
    }

    boolean isAbandoned() {
        return abandoned;
    }

    /** Fails the output, and drops whatever is unanswered. */
    void fail(Throwable cause) {
        abandoned = true;
        post(() -> close(cause));
    }

    void postTick() {
        if (intake.framesBytes && !tickPosted.getAndSet(true)) {
            post(this::tick);
        }
    }

    /** Runs the change on the loop, after all that was posted before. */
    void post(Runnable change) {
        loop.execute(() -> apply(change));
    }

    /** As {@link #post}, but at once if this is the loop. */
    void onLoop(Runnable change) {
        if (loop.isCurrent()) {
            apply(change);
        } else {
            post(change);
        }
    }

    private <T> Flux<byte[]> run(Flux<T> input, Inlet<T> inlet) {
        return new Flux<>() {
            @Override
            public void subscribe(CoreSubscriber<? super byte[]> subscriber) {
                subscriber.onSubscribe(new Demand());
                onLoop(() -> open(subscriber));
                input.subscribe(inlet);
            }
        };
    }

    private void open(CoreSubscriber<? super byte[]> subscriber) {
        outlet.subscriber = subscriber;
        engine.register(this);
    }

    private void apply(Runnable change) {
        if (closed) {
            return;
        }
        try {
            change.run();
            changed = true;
            // A subscriber or a source may call back while it is being called.
            if (!advancing) {
                advance();
            }
        } catch (RuntimeException | Error e) {
            close(e);
        }
    }

    private void advance() {
        advancing = true;
        while (changed && !closed) {
            changed = false;
            for (Runnable part : parts) {
                part.run();
            }
            if (outlet.isComplete()) {
                close(null);
            }
        }
        advancing = false;
    }

    /** Has {@link #advance} go round once more. */
    void noteChange() {
        changed = true;
    }

    private void tick() {
        tickPosted.set(false);
        long now = engine.clock.getAsLong();
        ClientLimits limits = engine.clientLimits;
        intake.tick(now);
        outlet.tick(now);
        if (limits.maxWait() != null) {
            batches.refuseWaitingSince(now - limits.maxWait().toNanos());
        }
        long unread = outlet.waitsForClient ? share.heldBytes() : 0;
        long partial = intake.partialBytes();
        // A short line holds no memory that others could wait for.
        BooleanSupplier waitForLine =
                () -> partial > Budget.SMALL_LINE_BYTES && share.lines().isInTheWay();
        long traffic = intake.receivedBytes + answered() + signsOfLife.get();
        if (reading.isStalled(now, outlet.waitsForClient, outlet.takenBytes, unread, share::isInTheWay)) {
            dropForNotReading();
        } else if (sending.isStalled(now, intake.waitsForClient(), intake.receivedBytes, partial, waitForLine)) {
            stop(End.IDLE, "the client stopped, or was too slow, in the middle of a line");
        } else if (idling.isStalled(now, batches.isEmpty() && intake.waitsForClient(), traffic, 1, () -> false)) {
            stop(End.IDLE, "no jobs and no traffic for " + limits.idleTimeout().toMillis() + " ms");
        }
    }

    private void dropForNotReading() {
        engine.observer.cutOff(PipelineObserver.NOT_READING);
        close(new CancellationException("the client reads too little"));
    }

    private void close(@Nullable Throwable failure) {
        if (closed) {
            return;
        }
        closed = true;
        abandoned = true;
        intake.close();
        batches.close();
        share.close();
        engine.unregister(this);
        outlet.close(failure);
    }

    private final class Demand implements Subscription {
        @Override
        public void request(long pieces) {
            onLoop(() -> outlet.request(pieces));
        }

        @Override
        public void cancel() {
            abandoned = true;
            outlet.cancelled = true;
            post(() -> close(null));
        }
    }
}
