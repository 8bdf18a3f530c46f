package dev.gridflux.internal.pipeline.input;

import dev.gridflux.internal.flow.InboundDemand;
import dev.gridflux.internal.flow.ProgressMeter;
import dev.gridflux.internal.flow.StreamResources;
import dev.gridflux.internal.pipeline.PipelineObserver;
import dev.gridflux.internal.pipeline.StreamOptions;
import dev.gridflux.internal.pipeline.job.Batch;
import dev.gridflux.internal.pipeline.job.FramedJob;
import dev.gridflux.internal.pipeline.job.PendingJobs;
import dev.gridflux.internal.protocol.Framer;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Turns a stream's input into batches until the stream ends. It asks for the next chunk only when everything so far has
 * its memory reserved.
 *
 * <p>Chunks, grants, checks and stop requests come from any thread. Each leaves a note and calls {@link #drain}, which
 * lets one thread at a time into the rest of the class.
 */
public final class StreamInput {
    private final Framer framer;
    private final LineBatcher batcher;
    private final LineAdmission admission;
    private final InboundDemand demand;
    private final PendingJobs pending;
    private final boolean discardsRest;
    private final Consumer<Throwable> onFailure;
    private final Sinks.One<InputEvent.Opening> opening = Sinks.unsafe().one();
    private final Sinks.Many<Batch<FramedJob>> batches =
            Sinks.unsafe().many().unicast().onBackpressureBuffer();

    private final AtomicInteger drains = new AtomicInteger();
    private final Queue<Runnable> notes = new ConcurrentLinkedQueue<>();
    private InputEvent.@Nullable Jobs unadmitted;
    private volatile boolean finished;
    private volatile InputEvent.@Nullable Ending ending;
    private volatile long lastLine;

    public StreamInput(
            StreamOptions options,
            int maxLineBytes,
            StreamResources resources,
            PendingJobs pending,
            LongSupplier clock,
            PipelineObserver observer,
            Consumer<Throwable> onFailure) {
        this.pending = pending;
        this.onFailure = onFailure;
        discardsRest = options.discardsRest();
        framer = Framer.forSolving(options.framing(), maxLineBytes);
        batcher = new LineBatcher(framer, options);
        admission = new LineAdmission(resources, framer, clock, observer, this::drain);
        demand = new InboundDemand(clock, this::drain, onFailure);
    }

    /** Starts to read. {@code feed} gives a chunk to the framer, and returns its size. */
    public <T> void read(Flux<T> chunks, ToIntBiFunction<Framer, T> feed) {
        chunks.map(chunk -> feed.applyAsInt(framer, chunk)).subscribe(demand);
    }

    /** Gives a value before the first batch, or none if the stream ends without one. */
    public Mono<InputEvent.Opening> opening() {
        return opening.asMono();
    }

    public Flux<Batch<FramedJob>> batches() {
        return batches.asFlux();
    }

    /** Takes no more jobs. The first reason given is the one that counts. */
    public void stop(InputEvent.Ending why) {
        note(() -> finish(why));
    }

    /** Takes no more jobs, for a stream whose output is gone: nothing is signalled. */
    public void close() {
        note(this::release);
    }

    /** Ends leases and waits that have lasted too long. Call it often. */
    public void check(@Nullable Duration maxWait) {
        note(() -> {
            admission.checkLease();
            if (maxWait != null) {
                admission.limitWait(maxWait, unadmitted);
            }
        });
    }

    /** Why it takes no more jobs; null if it still does, or if the input simply ran out. */
    public InputEvent.@Nullable Ending ending() {
        return ending;
    }

    /** The last line that was admitted or acted on. */
    public long lastLine() {
        return lastLine;
    }

    /** The bytes so far of a line that has begun and not ended. */
    public long partialBytes() {
        return framer.partialBytes();
    }

    public ProgressMeter progress() {
        return demand.progress();
    }

    private void note(Runnable action) {
        notes.add(action);
        drain();
    }

    private void drain() {
        for (int missed = drains.getAndIncrement() == 0 ? 1 : 0; missed != 0; missed = drains.addAndGet(-missed)) {
            try {
                while (!finished && step()) {
                    // Each step does one thing, and says whether there may be more.
                }
            } catch (RuntimeException | Error e) {
                release();
                onFailure.accept(e);
            }
            if (finished) {
                notes.clear();
                admission.close();
            }
        }
    }

    private boolean step() {
        Runnable note = notes.poll();
        if (note != null) {
            note.run();
            return true;
        }
        if (admission.isWaiting() || demand.isAwaiting()) {
            return false;
        }
        boolean inputEnded = demand.hasEnded();
        if (inputEnded) {
            framer.end();
        }
        InputEvent event = unadmitted != null ? unadmitted : batcher.next(admission.mostJobs());
        if (event != null) {
            handle(event);
        } else if (inputEnded) {
            finish(null);
        } else if (admission.admitPartialLine()) {
            demand.requestChunk();
        }
        return true;
    }

    private void handle(InputEvent event) {
        if (event instanceof InputEvent.Jobs jobs) {
            Batch<FramedJob> batch = admission.admit(jobs, pending);
            unadmitted = batch == null ? jobs : null;
            if (batch != null) {
                lastLine = jobs.line();
                batches.tryEmitNext(batch);
            }
            return;
        }
        lastLine = Math.max(event.line(), lastLine);
        if (event instanceof InputEvent.Opening opened) {
            opening.tryEmitValue(opened);
        } else if (event instanceof InputEvent.Cancel cancel) {
            pending.cancel(cancel.cancelledLine());
        } else if (event instanceof InputEvent.Ending end) {
            finish(end);
        }
    }

    private void finish(InputEvent.@Nullable Ending why) {
        ending = why;
        release();
        opening.tryEmitEmpty();
        batches.tryEmitComplete();
    }

    private void release() {
        finished = true;
        unadmitted = null;
        framer.discard();
        demand.finish(discardsRest);
    }
}
