package dev.gridflux.internal.client;

import dev.gridflux.internal.wire.Line;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.MonoSink;

/**
 * Gives each result of a lasting stream to its own subscriber.
 *
 * <p>Waking a thread costs more than a small job, so a thread takes results in a run. While any is left, one more thread is on
 * its way, and so a subscriber that blocks holds up no other.
 */
final class MonoDelivery implements ClientStream.Delivery {
    private static final int JOBS_PER_WAKING = 64;

    final ClientStream stream;
    private final Signal delivering;
    private final AtomicInteger submissions = new AtomicInteger();

    MonoDelivery(Client client, Traffic traffic) {
        stream = new ClientStream(client, traffic, this);
        delivering = new Signal(client.scheduler::schedule, this::deliver);
    }

    /** Any thread may call it. */
    <T, R> void submit(T item, Line line, JobCodec<T, R> codec, MonoSink<R> subscriber) {
        SingleJob<T, R> job = new SingleJob<>(item, line, codec, subscriber);
        stream.take(job);
        // A result's subscriber often asks for the next job. Those of one run wake the loop together, at its last
        // result.
        if (stream.ready.isEmpty() || submissions.incrementAndGet() % JOBS_PER_WAKING == 0) {
            stream.onLoop.raise();
        }
        subscriber.onCancel(job::cancel);
    }

    @Override
    public void resultsReady() {
        delivering.raise();
    }

    private void deliver() {
        for (ClientStream.StreamJob job; (job = stream.ready.poll()) != null; ) {
            if (!stream.ready.isEmpty()) {
                delivering.raise();
            } else if (stream.hasTaken()) {
                stream.onLoop.raise();
            }
            job.deliver();
            // One subscriber's interrupt is not for the next.
            Thread.interrupted();
        }
    }

    private final class SingleJob<T, R> extends ClientStream.StreamJob {
        private final T item;
        private final JobCodec<T, R> codec;
        private final MonoSink<R> subscriber;
        private @Nullable Cut cut;

        SingleJob(T item, Line line, JobCodec<T, R> codec, MonoSink<R> subscriber) {
            super(stream, line, codec.heldBytes(item, line));
            this.item = item;
            this.codec = codec;
            this.subscriber = subscriber;
        }

        @Override
        protected void abandoned(Cut why) {
            cut = why;
            stream.ready.add(this);
            resultsReady();
        }

        @Override
        void deliver() {
            R value;
            try {
                if (cut != null) {
                    throw cut.toException(0, number());
                }
                value = codec.read(item, number(), takeReply());
            } catch (RuntimeException | Error e) {
                subscriber.error(e);
                return;
            }
            subscriber.success(value);
        }
    }
}
