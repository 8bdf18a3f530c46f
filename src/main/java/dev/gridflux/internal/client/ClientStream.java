package dev.gridflux.internal.client;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.client.dispatch.Cut;
import dev.gridflux.internal.client.dispatch.Dispatcher;
import dev.gridflux.internal.client.dispatch.Multiplexing;
import dev.gridflux.internal.client.dispatch.PendingJob;
import dev.gridflux.internal.client.dispatch.Reply;
import dev.gridflux.internal.protocol.Order;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.FluxSink;
import reactor.util.context.Context;

/**
 * One subscription to a stream of jobs, with a dispatcher and connections of its own.
 *
 * <p>Jobs enter a window, and leave it when their results are delivered. The window bounds the memory twice. While its
 * jobs fill the stream's budget, the source is not asked for more. While its results do, no connection is read but the
 * one that has the next result to deliver; in input order the server keeps that order too, so little comes before it.
 */
final class ClientStream<R> {
    /** More small jobs than this only fall out of the processor's cache, and give the collector work. */
    private static final int MAX_JOBS_PER_SERVER = 4096;

    private final Client client;
    private final Order order;
    private final StreamListener listener;
    private final FluxSink<R> subscriber;
    private final Dispatcher dispatcher;
    private final SourceReader<Request<R>> source;
    private final SerialTask delivery;
    private final long maxJobs;

    /** In the order of the jobs. In completion order it also holds delivered jobs, until they are swept out. */
    private final Queue<Job> window = new ConcurrentLinkedQueue<>();

    private final Queue<Job> completed = new ConcurrentLinkedQueue<>();
    private final AtomicLong jobs = new AtomicLong();
    private final AtomicLong jobBytes = new AtomicLong();
    private final AtomicLong resultBytes = new AtomicLong();
    private volatile long lastJobBytes = 1;

    private volatile @Nullable Reply greeting;
    private volatile boolean sourceEnded;
    private volatile @Nullable Throwable sourceFailure;
    private volatile @Nullable Cut cut;

    // These belong to the delivery.
    private boolean greetingDelivered;
    private boolean finished;
    private long delivered;
    private long lastLineDelivered;

    ClientStream(Client client, Order order, StreamListener listener, FluxSink<R> subscriber) {
        this.client = client;
        this.order = order;
        this.listener = listener;
        this.subscriber = subscriber;
        maxJobs = (long) MAX_JOBS_PER_SERVER * client.cluster.size();
        dispatcher = new Dispatcher(client.cluster, Multiplexing.stream(order), new DispatcherEvents());
        source = new SourceReader<>(new SourceEvents(), Context.of(subscriber.contextView()), client.executor);
        delivery = new SerialTask(client.executor, this::deliver);
    }

    void start(Publisher<Request<R>> requests) {
        subscriber.onRequest(count -> delivery.signal());
        dispatcher.wake();
        source.subscribeTo(requests);
    }

    /** Fails the stream at once, whatever its subscriber has asked for. */
    void abort() {
        cut = Cut.CLOSED;
        dispatcher.stop(Cut.CLOSED);
        delivery.signal();
    }

    /** The subscriber has cancelled, or has had its last signal. */
    void dispose() {
        if (!sourceEnded || jobs.get() > 0 || greeting == null) {
            dispatcher.stop(Cut.CLOSED);
        }
        source.dispose();
    }

    private void deliver() {
        if (finished || subscriber.isCancelled()) {
            return;
        }
        // Read before the results: whatever was answered before these were set is then seen too.
        Cut why = cut;
        boolean ended = sourceEnded;
        Reply hello = greeting;
        try {
            if (hello != null) {
                deliverResults(hello);
            }
        } catch (RuntimeException | Error e) {
            finish(e);
            return;
        }
        if (ended && jobs.get() == 0 && (hello != null || sourceFailure != null)) {
            finish(sourceFailure);
        } else if (why != null && (why.equals(Cut.CLOSED) || hello == null || nextAnswered() == null)) {
            Job first = window.peek();
            finish(listener.explain(why, delivered, first == null ? lastLineDelivered + 1 : first.number()));
        } else if (isFullOfResults()) {
            // The next result to deliver may be on a connection that is paused.
            dispatcher.wake();
        }
    }

    private void deliverResults(Reply hello) {
        if (!greetingDelivered) {
            greetingDelivered = true;
            listener.greeted(hello);
        }
        for (Job job; subscriber.requestedFromDownstream() > 0 && (job = nextAnswered()) != null; ) {
            if (subscriber.isCancelled()) {
                return;
            }
            subscriber.next(take(job));
        }
        listener.caughtUp();
    }

    private void finish(@Nullable Throwable failure) {
        finished = true;
        if (failure == null) {
            subscriber.complete();
        } else if (!subscriber.isCancelled()) {
            subscriber.error(failure);
        }
    }

    private @Nullable Job nextAnswered() {
        Job job = order == Order.INPUT ? window.peek() : completed.peek();
        return job == null || job.reply == null ? null : job;
    }

    private R take(Job job) {
        Reply reply = requireNonNull(job.reply);
        Function<Reply, R> reader = requireNonNull(job.reader);
        job.reader = null;
        completed.poll();
        job.reply = null;
        delivered++;
        lastLineDelivered = Math.max(lastLineDelivered, job.number());
        sweepDelivered();

        boolean wasFull = isFullOfResults();
        resultBytes.addAndGet(-reply.size());
        if (wasFull && !isFullOfResults()) {
            dispatcher.wake();
        }
        // The source goes on only when a quarter is free, so that it gives jobs in runs.
        long budget = client.streamBudgetBytes();
        boolean fewJobs = jobs.decrementAndGet() <= maxJobs / 4 * 3;
        if (jobBytes.addAndGet(-job.heldBytes()) <= budget / 4 * 3 && fewJobs) {
            source.resume();
        }
        return reader.apply(reply);
    }

    private void sweepDelivered() {
        for (Job first; (first = window.peek()) != null && first.isDelivered(); ) {
            window.remove();
        }
        if (order == Order.COMPLETION && delivered % maxJobs == 0) {
            window.removeIf(Job::isDelivered);
        }
    }

    private boolean isFullOfResults() {
        return resultBytes.get() >= client.streamBudgetBytes();
    }

    private final class Job extends PendingJob {
        @Nullable
        Function<Reply, R> reader;

        volatile @Nullable Reply reply;

        Job(Request<R> request) {
            super(request.line());
            reader = request.reader();
        }

        boolean isDelivered() {
            return reader == null;
        }

        @Override
        protected void answered(Reply result) {
            resultBytes.addAndGet(result.size());
            reply = result;
            if (order == Order.COMPLETION) {
                completed.add(this);
            }
            delivery.signal();
        }

        @Override
        protected void abandoned(Cut why) {
            // The stream fails as a whole.
        }
    }

    private final class SourceEvents implements SourceReader.Sink<Request<R>> {
        @Override
        public long room() {
            long freeBytes = client.streamBudgetBytes() - jobBytes.get();
            return freeBytes <= 0 ? 0 : Math.min(maxJobs - jobs.get(), 1 + freeBytes / lastJobBytes);
        }

        @Override
        public void next(Request<R> request) {
            Job job = new Job(request);
            lastJobBytes = job.heldBytes();
            jobs.incrementAndGet();
            jobBytes.addAndGet(job.heldBytes());
            window.add(job);
            if (request.refusal() == null) {
                dispatcher.submit(job);
            } else {
                job.answered(Reply.of(request.line(), request.refusal()));
            }
        }

        @Override
        public void end(@Nullable Throwable failure) {
            sourceFailure = failure;
            sourceEnded = true;
            dispatcher.endInput();
            delivery.signal();
        }
    }

    private final class DispatcherEvents implements Dispatcher.Owner {
        @Override
        public void greeted(Reply hello) {
            greeting = hello;
            delivery.signal();
        }

        @Override
        public void cut(Cut why) {
            cut = why;
            delivery.signal();
        }

        @Override
        public boolean isFull() {
            return isFullOfResults();
        }

        @Override
        public @Nullable PendingJob awaited() {
            Job first = order == Order.INPUT ? window.peek() : null;
            return first != null && first.reply == null ? first : null;
        }
    }
}
