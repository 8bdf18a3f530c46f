package dev.gridflux.internal.client;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.FluxSink;
import reactor.util.context.Context;

/**
 * One subscription to a stream of jobs, with a dispatcher of its own.
 *
 * <p>It has three parts, each with its own thread at a time: the {@link SourceReader} takes items, this class holds their
 * jobs on the loop until their results may leave, and the {@link Delivery} gives those to the subscriber. Each signals
 * the next through a queue, and whoever is signalled looks at the whole of its state again.
 *
 * <p>Memory is bounded twice. While its jobs fill the stream's budget, the source is not asked for more. While its results
 * do, nothing is read but what brings the next result to deliver.
 */
final class ClientStream<T, R> implements Dispatcher.Owner {
    /** More small jobs than this only fall out of the processor's cache, and give the collector work. */
    private static final int MAX_JOBS_PER_SERVER = 4096;

    private final Client client;
    private final Order order;
    private final JobCodec<T, R> codec;
    private final SourceReader<T> source;
    private final Delivery delivery;
    private final SerialTask onLoop;
    private final Queue<StreamJob> taken = new ConcurrentLinkedQueue<>();
    private volatile boolean disposed;

    // These belong to the loop. In completion order the window also holds jobs that have left, until they are swept
    // out.
    private final Queue<StreamJob> window = new ArrayDeque<>();
    private @Nullable Dispatcher dispatcher;
    private long unanswered;
    private long lastNumber;
    private long resultBytes;
    private boolean greeted;
    private boolean ended;

    ClientStream(Client client, Order order, JobCodec<T, R> codec, FluxSink<R> subscriber) {
        this.client = client;
        this.order = order;
        this.codec = codec;
        onLoop = new SerialTask(client.backend.loop(), this::advance);
        delivery = new Delivery(subscriber);
        source = new SourceReader<>(
                client,
                (long) MAX_JOBS_PER_SERVER * client.backend.servers(),
                Context.of(subscriber.contextView()),
                this::take,
                onLoop::signal);
    }

    void start(Publisher<? extends T> items) {
        delivery.subscriber.onRequest(count -> delivery.task.signal());
        onLoop.signal();
        source.subscribeTo(items);
    }

    /** For a client that is closed, whose loop may be gone. */
    void refuse() {
        delivery.end(new Finale(Cut.CLOSED, null, 1));
    }

    /** Fails the stream at once, whatever its subscriber has asked for. Called on the loop. */
    void abort() {
        cut(Cut.CLOSED);
    }

    /** The subscriber has cancelled, or has had its last signal. */
    void dispose() {
        disposed = true;
        source.dispose();
        onLoop.signal();
    }

    @Override
    public void greeted(Supplier<byte[]> hello) {
        greeted = true;
        delivery.hello = hello;
        delivery.task.signal();
        onLoop.signal();
    }

    @Override
    public void cut(Cut why) {
        if (dispatcher != null) {
            dispatcher.stop(why);
        }
        handOver();
        ended = true;
        StreamJob first = window.peek();
        delivery.end(new Finale(why, null, first == null ? lastNumber + 1 : first.number()));
        abandonTaken(why);
    }

    @Override
    public boolean isFull() {
        return resultBytes - delivery.deliveredBytes >= client.streamBudgetBytes();
    }

    @Override
    public Dispatcher.@Nullable Ticket awaited() {
        StreamJob first = order == Order.INPUT && delivery.ready.isEmpty() ? window.peek() : null;
        return first != null && !first.hasEnded() ? first.ticket : null;
    }

    /** Called by the source's thread. Returns the bytes that the job holds. */
    private long take(T item, long count) {
        Line line = codec.write(item, count);
        StreamJob job = new StreamJob(item, line, codec.heldBytes(item, line));
        taken.add(job);
        onLoop.signal();
        return job.heldBytes();
    }

    private void advance() {
        try {
            if (disposed && (!ended || isFull())) {
                cut(Cut.CLOSED);
            } else if (ended) {
                abandonTaken(Cut.CLOSED);
                if (dispatcher != null) {
                    // It has its servers' last lines to read.
                    dispatcher.dispatch();
                }
            } else {
                dispatchTaken();
            }
        } catch (RuntimeException | Error e) {
            cut(Cut.of(e));
        }
    }

    private void dispatchTaken() {
        if (dispatcher == null) {
            dispatcher = client.backend.newDispatcher(Traffic.stream(order), this);
        }
        // Read first, or a job that is taken just before the end could be missed.
        boolean sourceEnded = source.hasEnded();
        for (StreamJob job; (job = taken.poll()) != null; ) {
            window.add(job);
            unanswered++;
            lastNumber = job.number();
            JobException refusal = job.line().refusal();
            if (refusal == null) {
                job.ticket = dispatcher.submit(job);
            } else {
                job.answer(Reply.of(job.line(), refusal));
            }
        }
        if (sourceEnded) {
            dispatcher.endInput();
        }
        handOver();
        dispatcher.dispatch();
        if (sourceEnded && unanswered == 0 && !ended && (greeted || source.failure() != null)) {
            handOver();
            ended = true;
            delivery.end(new Finale(null, source.failure(), 0));
            if (!greeted) {
                dispatcher.stop(Cut.CLOSED);
            }
        }
    }

    /** Gives the delivery the results that may leave. */
    private void handOver() {
        for (StreamJob first; (first = window.peek()) != null && first.isAnswered; window.remove()) {
            if (order == Order.INPUT) {
                delivery.ready.add(first);
            }
        }
        if (order == Order.COMPLETION && window.size() > 2 * unanswered + MAX_JOBS_PER_SERVER) {
            window.removeIf(job -> job.isAnswered);
        }
        if (!delivery.ready.isEmpty()) {
            delivery.task.signal();
        }
    }

    private void abandonTaken(Cut why) {
        for (StreamJob job; (job = taken.poll()) != null; ) {
            job.abandon(why);
        }
    }

    /** How a stream ends: by a cut before this line, by its source's failure, or else complete. */
    private record Finale(@Nullable Cut cut, @Nullable Throwable failure, long firstUnanswered) {}

    private final class StreamJob extends PendingJob {
        @Nullable
        T item;

        Dispatcher.@Nullable Ticket ticket;

        @Nullable
        Reply reply;

        boolean isAnswered;

        StreamJob(T item, Line line, long heldBytes) {
            super(line, heldBytes, client.metrics);
            this.item = item;
        }

        @Override
        protected @Nullable KeptField keptField() {
            return codec.keptField(requireNonNull(item));
        }

        @Override
        protected void answered(Reply result) {
            reply = result;
            isAnswered = true;
            resultBytes += result.size();
            unanswered--;
            if (order == Order.COMPLETION) {
                delivery.ready.add(this);
            }
            onLoop.signal();
        }

        @Override
        protected void abandoned(Cut why) {
            // The stream fails as a whole.
        }
    }

    /** Reads results and gives them to the subscriber, as far as it has asked. */
    private final class Delivery {
        final Queue<StreamJob> ready = new ConcurrentLinkedQueue<>();
        final SerialTask task = new SerialTask(client.executor, this::deliver);
        volatile @Nullable Supplier<byte[]> hello;
        volatile long deliveredBytes;
        private final FluxSink<R> subscriber;
        private volatile @Nullable Finale finale;
        private boolean greetingDelivered;
        private boolean finished;
        private long delivered;

        Delivery(FluxSink<R> subscriber) {
            this.subscriber = subscriber;
        }

        void end(Finale how) {
            finale = how;
            task.signal();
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
                if (how != null && (ready.isEmpty() || greeting == null || Cut.CLOSED.equals(how.cut))) {
                    finish(how.cut == null ? how.failure : codec.explain(how.cut, delivered, firstUndelivered(how)));
                }
            } catch (RuntimeException | Error e) {
                finish(e);
            }
        }

        @SuppressWarnings("NonAtomicVolatileUpdate") // One thread at a time delivers.
        private void deliverResults(Supplier<byte[]> greeting) {
            if (!greetingDelivered) {
                greetingDelivered = true;
                codec.greeted(greeting);
            }
            long before = delivered;
            for (StreamJob job;
                    subscriber.requestedFromDownstream() > 0
                            && !subscriber.isCancelled()
                            && (job = ready.poll()) != null; ) {
                T item = requireNonNull(job.item);
                Reply reply = requireNonNull(job.reply);
                job.item = null;
                job.reply = null;
                delivered++;
                deliveredBytes += reply.size();
                source.release(job.heldBytes());
                subscriber.next(codec.read(item, job.number(), reply));
            }
            codec.caughtUp();
            if (delivered > before) {
                // The loop may have paused its reads.
                onLoop.signal();
            }
        }

        private long firstUndelivered(Finale how) {
            return ready.stream().mapToLong(PendingJob::number).reduce(how.firstUnanswered, Math::min);
        }

        private void finish(@Nullable Throwable failure) {
            finished = true;
            if (failure == null) {
                subscriber.complete();
            } else if (!subscriber.isCancelled()) {
                subscriber.error(failure);
            }
        }
    }
}
