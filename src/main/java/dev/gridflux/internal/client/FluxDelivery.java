package dev.gridflux.internal.client;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.FluxSink;
import reactor.util.context.Context;

/** Feeds a stream from a user's source, and gives its results to the subscriber as far as that has asked. */
final class FluxDelivery<T, R> implements ClientStream.Delivery {
    /** More small jobs than this only fall out of the processor's cache, and give the collector work. */
    private static final int MAX_JOBS_PER_SERVER = 4096;

    final ClientStream stream;
    private final JobCodec<T, R> codec;
    private final FluxSink<R> subscriber;
    private final SourceReader<T> source;
    private final Signal delivering;
    private volatile @Nullable Supplier<byte[]> hello;
    private volatile @Nullable Finale finale;

    // These belong to the thread that delivers.
    private boolean greetingDelivered;
    private boolean finished;
    private long delivered;

    private record Finale(@Nullable Cut cut, long firstUnanswered) {}

    FluxDelivery(Client client, Order order, JobCodec<T, R> codec, FluxSink<R> subscriber) {
        this.codec = codec;
        this.subscriber = subscriber;
        stream = new ClientStream(client, Traffic.stream(order), this);
        delivering = client.signalFor(this::deliver);
        source = new SourceReader<>(
                client,
                (long) MAX_JOBS_PER_SERVER * client.backend.servers(),
                Context.of(subscriber.contextView()),
                this::take,
                stream);
    }

    void start(Publisher<? extends T> items) {
        subscriber.onRequest(count -> {
            if (!stream.ready.isEmpty()) {
                delivering.raise();
            }
        });
        stream.onLoop.raise();
        source.subscribeTo(items);
    }

    /** The subscriber has cancelled, or has had its last signal. */
    void dispose() {
        source.dispose();
        stream.dispose();
    }

    @Override
    public void resultsReady() {
        delivering.raise();
    }

    @Override
    public void greeted(Supplier<byte[]> greeting) {
        hello = greeting;
        delivering.raise();
    }

    @Override
    public void ended(@Nullable Cut cut, long firstUnanswered) {
        finale = new Finale(cut, firstUnanswered);
        delivering.raise();
    }

    private long take(T item, long count) {
        Line line = codec.write(item, count);
        ItemJob job = new ItemJob(item, line);
        stream.take(job);
        stream.onLoop.raise();
        return job.heldBytes();
    }

    private void deliver() {
        if (finished || subscriber.isCancelled()) {
            return;
        }
        // Read before the results: whatever was answered before it was set is then seen too.
        Finale how = finale;
        Supplier<byte[]> greeting = hello;
        try {
            if (greeting != null) {
                deliverResults(greeting);
            }
            if (how != null && (stream.ready.isEmpty() || greeting == null || Cut.CLOSED.equals(how.cut))) {
                finish(how.cut == null ? source.failure() : codec.explain(how.cut, delivered, firstUndelivered(how)));
            }
        } catch (RuntimeException | Error e) {
            finish(e);
        }
    }

    private void deliverResults(Supplier<byte[]> greeting) {
        if (!greetingDelivered) {
            greetingDelivered = true;
            codec.greeted(greeting);
        }
        long before = delivered;
        for (ClientStream.StreamJob job;
                subscriber.requestedFromDownstream() > 0
                        && !subscriber.isCancelled()
                        && (job = stream.ready.poll()) != null; ) {
            job.deliver();
        }
        codec.caughtUp();
        if (delivered > before) {
            // The loop may have paused its reads.
            stream.onLoop.raise();
        }
    }

    private long firstUndelivered(Finale how) {
        return stream.ready.stream().mapToLong(PendingJob::number).reduce(how.firstUnanswered, Math::min);
    }

    private void finish(@Nullable Throwable failure) {
        finished = true;
        if (failure == null) {
            subscriber.complete();
        } else if (!subscriber.isCancelled()) {
            subscriber.error(failure);
        }
    }

    private final class ItemJob extends ClientStream.StreamJob {
        private @Nullable T item;

        ItemJob(T item, Line line) {
            super(stream, line, codec.heldBytes(item, line));
            this.item = item;
        }

        @Override
        @SuppressWarnings("NonAtomicVolatileUpdate") // One thread at a time delivers.
        void deliver() {
            T own = requireNonNull(item);
            Reply reply = takeReply();
            item = null;
            delivered++;
            stream.deliveredBytes += reply.size();
            source.release(heldBytes());
            subscriber.next(codec.read(own, number(), reply));
        }

        @Override
        protected void abandoned(Cut why) {
            // The stream fails as a whole.
        }
    }
}
