package dev.gridflux.internal.pipeline;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.internal.flow.OutboundDemand;
import dev.gridflux.internal.flow.StreamResources;
import dev.gridflux.internal.pipeline.input.InputEvent;
import dev.gridflux.internal.pipeline.input.StreamInput;
import dev.gridflux.internal.pipeline.job.EncodedBatch;
import dev.gridflux.internal.pipeline.job.PendingJobs;
import dev.gridflux.internal.pipeline.output.InputOrder;
import dev.gridflux.internal.protocol.ControlLines;
import dev.gridflux.internal.protocol.End;
import dev.gridflux.internal.protocol.Framer;
import dev.gridflux.internal.protocol.Framing;
import dev.gridflux.internal.protocol.Order;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** One stream of jobs and its results, from the first byte to the {@code end} line. Any thread may call it. */
public final class JobStream {
    private static final long NOT_READING_NANOS = 1_000_000_000;

    private final Engine engine;
    private final StreamOptions options;
    private final Sinks.Empty<Void> failure = Sinks.empty();
    private final StreamResources resources;
    private final PendingJobs pending;
    private final StreamInput input;
    private final WorkAdmission admission = new WorkAdmission();
    private final OutboundDemand demand;
    private final ClientMonitor client;
    private final AtomicLong answered = new AtomicLong();
    private final AtomicLong errors = new AtomicLong();
    private volatile @Nullable ErrorCode lastError;
    private volatile InputEvent.@Nullable Ending imposed;
    private volatile boolean cutShort;

    JobStream(Engine engine, StreamOptions options) {
        this.engine = engine;
        this.options = options;
        resources = new StreamResources(engine.budget, this::fail);
        pending = new PendingJobs(resources);
        input = new StreamInput(
                options, engine.limits().maxLineBytes(), resources, pending, engine.clock, engine.observer, this::fail);
        demand = new OutboundDemand(engine.clock);
        client = new ClientMonitor(engine.clientLimits, resources, input.progress(), demand.progress(), engine.clock);
    }

    /**
     * Answers the jobs in {@code chunks}, which must not change afterwards. Subscribe once; cancelling stops the work.
     *
     * @return the output in pieces, each of which holds whole lines, parts of lines, or both. A piece counts as
     *     delivered when the next is requested, and so completion waits for one more request.
     */
    public Flux<byte[]> run(Flux<byte[]> chunks) {
        return run(chunks, Framer::feed);
    }

    /** As {@link #run(Flux)}, for a socket's own buffers: each is copied before its {@code onNext} returns. */
    public Flux<byte[]> runBuffers(Flux<ByteBuffer> chunks) {
        return run(chunks, Framer::copy);
    }

    private <T> Flux<byte[]> run(Flux<T> chunks, ToIntBiFunction<Framer, T> feed) {
        Flux<byte[]> output = input.opening()
                .flatMapMany(opening -> greeting(opening).concatWith(results(opening)))
                .concatWith(Mono.fromSupplier(this::endLine))
                .transform(demand::watch)
                .doOnComplete(failure::tryEmitEmpty)
                // Given an error, takeUntilOther would pass it on and leave the stages running.
                .takeUntilOther(failure.asMono().onErrorComplete())
                .concatWith(failure.asMono().cast(byte[].class));
        return Flux.using(
                () -> engine.register(this),
                registered -> {
                    input.read(chunks, feed);
                    return output;
                },
                registered -> close());
    }

    /** Takes no more jobs, answers those it has, and ends the stream with this reason. */
    public void stop(String reason, String message) {
        InputEvent.Ending why = new InputEvent.Ending(reason, message);
        imposed = why;
        input.stop(why);
    }

    /** Says that the client has shown a sign of life, such as a ping, and so is not idle. */
    public void noteActivity() {
        client.noteActivity();
    }

    /** Why the stream took no more jobs; null if it still does, or if its input simply ran out. */
    public @Nullable String endReason() {
        InputEvent.Ending ending = ending();
        return ending == null ? null : ending.reason();
    }

    /** How many results have begun to be sent. */
    public long answered() {
        return answered.get();
    }

    /** How many of those are errors. */
    public long errors() {
        return errors.get();
    }

    public @Nullable ErrorCode lastError() {
        return lastError;
    }

    public StreamStatus status() {
        long done = answered.get();
        long jobs = pending.admitted();
        String waitingFor = demand.progress().isWaiting()
                ? "client_read"
                : resources.isQueuedForMemory() ? "memory" : jobs > done ? "solver" : "client_send";
        return new StreamStatus(jobs, done, errors.get(), resources.heldBytes(), waitingFor);
    }

    /** Enforces the {@link ClientLimits}. The engine calls it often. */
    void check() {
        ClientLimits limits = engine.clientLimits;
        input.check(limits.maxWait());
        if (limits.maxWait() != null) {
            resources.skipQueueBefore(pending.markOverdue(
                    engine.clock.getAsLong() - limits.maxWait().toNanos()));
            admission.skipIfOverdue();
        }
        if (client.readsTooSlowly()) {
            dropForNotReading();
        } else if (client.sendsTooSlowly(input.partialBytes())) {
            stop(End.IDLE, "the client stopped, or was too slow, in the middle of a line");
        } else if (client.isIdle() && pending.admitted() == answered.get()) {
            stop(End.IDLE, "no jobs and no traffic for " + limits.idleTimeout().toMillis() + " ms");
        }
    }

    /** Answers the jobs left as unavailable. Those may be waiting for room that a client which does not read holds. */
    public void abandonJobs() {
        resources.abandon();
        if (demand.progress().silentNanos() > NOT_READING_NANOS && resources.isInTheWay()) {
            dropForNotReading();
        }
    }

    /** Fails the output at once, and drops whatever is unanswered. */
    void fail(Throwable cause) {
        failure.tryEmitError(cause);
    }

    private InputEvent.@Nullable Ending ending() {
        return cutShort ? imposed : input.ending();
    }

    private void dropForNotReading() {
        engine.observer.cutOff(PipelineObserver.NOT_READING);
        fail(new CancellationException("the client reads too little"));
    }

    private Flux<byte[]> greeting(InputEvent.Opening opening) {
        return opening.greeted() ? Flux.just(engine.info().toHelloLine()) : Flux.empty();
    }

    private Flux<byte[]> results(InputEvent.Opening opening) {
        boolean inOrder = opening.order() == Order.INPUT;
        if (!inOrder) {
            resources.allowOvertaking();
        }
        Flux<Flux<byte[]>> batches = engine.pipeline(resources, admission, opening.order(), options.client())
                .run(input.batches())
                .doOnNext(pending::answered)
                .concatMapIterable(inOrder ? new InputOrder()::add : List::of, JobPipeline.UNBOUNDED)
                .map(this::pieces);
        return withHeartbeats(batches, opening.heartbeat()).concatMap(pieces -> pieces, 0);
    }

    /** A heartbeat goes between batches, and so never into a line. */
    private Flux<Flux<byte[]>> withHeartbeats(Flux<Flux<byte[]>> batches, @Nullable Duration period) {
        if (period == null) {
            return batches;
        }
        Sinks.Empty<Void> done = Sinks.empty();
        Flux<Flux<byte[]>> heartbeats = Flux.interval(period, engine.timer)
                .onBackpressureDrop()
                .map(tick -> Flux.just(ControlLines.heartbeatLine()))
                .takeUntilOther(done.asMono());
        return Flux.merge(1, batches.doOnComplete(done::tryEmitEmpty), heartbeats);
    }

    private Flux<byte[]> pieces(EncodedBatch batch) {
        return batch.pieces().map(this::count).doOnComplete(() -> demand.whenTaken(batch.memory()::release));
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread at a time.
    private byte[] count(EncodedBatch.Piece piece) {
        client.noteActivity();
        for (EncodedBatch.Answered result : piece.results()) {
            ErrorCode error = result.error();
            engine.observer.answered(result.problem(), error == null ? "ok" : error.name(), result.count());
            answered.addAndGet(result.count());
            if (error != null) {
                errors.addAndGet(result.count());
                lastError = error;
                cutShort |= resources.isAbandoned() && error.equals(ErrorCode.UNAVAILABLE);
            }
        }
        return piece.bytes();
    }

    private byte @Nullable [] endLine() {
        InputEvent.Ending ending = ending();
        if (ending == null || options.framing() != Framing.LINES) {
            return null;
        }
        if (!ending.reason().equals(End.DONE)) {
            engine.observer.cutOff(ending.reason());
        }
        return new End(ending.reason(), answered.get(), errors.get(), input.lastLine(), ending.message()).toLine();
    }

    private void close() {
        resources.close();
        input.close();
        engine.unregister(this);
    }
}
