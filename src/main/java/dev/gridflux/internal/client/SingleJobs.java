package dev.gridflux.internal.client;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.wire.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.publisher.MonoSink;

/** Jobs that have nothing to do with each other, on one lasting dispatcher. It belongs to the client's loop. */
final class SingleJobs implements Dispatcher.Owner {
    private static final int JOBS_PER_WAKING = 64;

    private final Client client;
    private final Traffic traffic;
    private final SerialTask onLoop;
    private final SerialTask afterResults;
    private final AtomicInteger submissions = new AtomicInteger();
    private final Queue<SingleJob<?, ?>> submitted = new ConcurrentLinkedQueue<>();
    private List<Runnable> answered = new ArrayList<>();
    private @Nullable Dispatcher dispatcher;

    SingleJobs(Client client, Traffic traffic) {
        this.client = client;
        this.traffic = traffic;
        onLoop = new SerialTask(client.backend.loop(), this::advance);
        afterResults = new SerialTask(client.executor, onLoop::signal);
    }

    /** Any thread may call it. */
    <T, R> void submit(T item, Line line, JobCodec<T, R> codec, MonoSink<R> subscriber) {
        SingleJob<T, R> job = new SingleJob<>(item, line, codec, subscriber);
        submitted.add(job);
        // A result's subscriber often asks for the next job. Those of one run of results wake the loop together.
        boolean waits = client.executor.isCurrent() && submissions.incrementAndGet() % JOBS_PER_WAKING != 0;
        (waits ? afterResults : onLoop).signal();
        subscriber.onCancel(job);
        if (client.isClosed()) {
            // The loop may be gone, so whoever sees both the job and the close does this.
            abandonSubmitted();
        }
    }

    void stop() {
        abandonSubmitted();
        if (dispatcher != null) {
            dispatcher.stop(Cut.CLOSED);
        }
        deliver();
    }

    /** Later jobs get a new dispatcher. */
    @Override
    public void cut(Cut why) {
        dispatcher = null;
    }

    private void advance() {
        deliver();
        if (submitted.isEmpty() || client.isClosed()) {
            return;
        }
        Dispatcher open = dispatcher != null ? dispatcher : client.backend.newDispatcher(traffic, this);
        dispatcher = open;
        for (SingleJob<?, ?> job; (job = submitted.poll()) != null; ) {
            if (job.cancelled) {
                job.endAsCancelled();
            } else {
                job.ticket = open.submit(job);
            }
        }
        open.dispatch();
    }

    /** Together, since waking a thread costs more than a small job. */
    private void deliver() {
        if (!answered.isEmpty()) {
            client.executor.executeAll(answered);
            answered = new ArrayList<>();
        }
    }

    private void abandonSubmitted() {
        for (PendingJob job; (job = submitted.poll()) != null; ) {
            job.abandon(Cut.CLOSED);
        }
    }

    private final class SingleJob<T, R> extends PendingJob implements Runnable, Disposable {
        private final T item;
        private final JobCodec<T, R> codec;
        private final MonoSink<R> subscriber;
        private volatile boolean cancelled;
        private Dispatcher.@Nullable Ticket ticket;
        private @Nullable Reply reply;

        SingleJob(T item, Line line, JobCodec<T, R> codec, MonoSink<R> subscriber) {
            super(line, codec.heldBytes(item, line), client.metrics);
            this.item = item;
            this.codec = codec;
            this.subscriber = subscriber;
        }

        @Override
        protected @Nullable KeptField keptField() {
            return codec.keptField(item);
        }

        @Override
        protected void answered(Reply result) {
            reply = result;
            answered.add(this);
            onLoop.signal();
        }

        @Override
        protected void abandoned(Cut cut) {
            client.executor.execute(() -> subscriber.error(cut.toException(0, number())));
        }

        /** Delivers the result. */
        @Override
        public void run() {
            R value;
            try {
                value = codec.read(item, number(), requireNonNull(reply));
            } catch (RuntimeException | Error e) {
                subscriber.error(e);
                return;
            }
            subscriber.success(value);
        }

        /** The subscriber has cancelled. */
        @Override
        public void dispose() {
            cancelled = true;
            client.backend.loop().execute(() -> {
                if (ticket != null) {
                    ticket.cancel();
                }
            });
        }
    }
}
