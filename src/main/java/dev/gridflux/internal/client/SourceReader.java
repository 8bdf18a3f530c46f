package dev.gridflux.internal.client;

import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscription;
import reactor.core.Exceptions;
import reactor.core.publisher.BaseSubscriber;
import reactor.util.context.Context;

/**
 * Takes a user's source as far as there is room.
 *
 * <p>A hot source drops what nobody has asked for, so the first request is made inside {@code subscribe}. Later ones are
 * made on the scheduler, since a source may block in them. One that emits within a request is asked for one item at a
 * time, so that large ones cannot overshoot.
 */
final class SourceReader<T> extends BaseSubscriber<T> {
    /** What a source that emits later may be asked for at once. */
    private static final int MAX_REQUESTED = 64;

    /** Makes a job of an item, and returns the bytes that it holds until it is {@linkplain #release released}. */
    interface Taker<T> {
        long take(T item, long count);
    }

    private final Client client;
    private final long maxJobs;
    private final Context context;
    private final Taker<T> taker;
    private final ClientStream stream;
    private final Signal reading;
    private final AtomicLong requested = new AtomicLong();

    // Each of these has one writer at a time: the source, or the delivery.
    private volatile long takenJobs;
    private volatile long takenBytes;
    private volatile long releasedJobs;
    private volatile long releasedBytes;

    private volatile long lastJobBytes = 1;
    private volatile boolean subscribed;
    private volatile @Nullable Throwable failure;
    private volatile boolean ended;

    SourceReader(Client client, long maxJobs, Context context, Taker<T> taker, ClientStream stream) {
        this.client = client;
        this.maxJobs = maxJobs;
        this.context = context;
        this.taker = taker;
        this.stream = stream;
        reading = client.signalFor(this::read);
    }

    void subscribeTo(Publisher<? extends T> source) {
        Runnable subscribe = () -> callSource(() -> source.subscribe(this));
        if (source instanceof Callable) {
            // Such a source may make its one item while it is subscribed to.
            client.scheduler.schedule(subscribe);
        } else {
            subscribe.run();
        }
    }

    @Nullable
    Throwable failure() {
        return failure;
    }

    /** A job's result is being delivered. The source goes on only when a quarter is free, so that it gives jobs in runs. */
    @SuppressWarnings("NonAtomicVolatileUpdate")
    void release(long bytes) {
        releasedJobs++;
        releasedBytes += bytes;
        if (takenJobs - releasedJobs <= maxJobs / 4 * 3
                && takenBytes - releasedBytes <= client.streamBudgetBytes() / 4 * 3
                && !ended) {
            reading.raise();
        }
    }

    @Override
    public Context currentContext() {
        return context;
    }

    @Override
    protected void hookOnSubscribe(Subscription subscription) {
        requestMore(1);
        if (takenJobs == 0) {
            requestMore(MAX_REQUESTED - 1);
        }
        subscribed = true;
        reading.raise();
    }

    @Override
    protected void hookOnNext(T item) {
        take(item);
        if (requested.decrementAndGet() <= MAX_REQUESTED / 2) {
            reading.raise();
        }
    }

    @Override
    protected void hookOnComplete() {
        end(null);
    }

    @Override
    protected void hookOnError(Throwable cause) {
        end(cause);
    }

    private void read() {
        callSource(() -> {
            while (subscribed && !ended && !isDisposed() && requestWhatFits()) {
                // Each turn asks for some items.
            }
        });
    }

    /** Reactor passes on no fatal error, such as a lack of memory. */
    private void callSource(Runnable call) {
        try {
            call.run();
        } catch (RuntimeException | Error e) {
            dispose();
            end(Exceptions.unwrap(e));
        }
    }

    private boolean requestWhatFits() {
        long open = requested.get();
        long wanted = Math.min(room(), open == 0 ? 1 : MAX_REQUESTED);
        boolean asks = open <= wanted / 2 && wanted > 0;
        if (asks) {
            requestMore(wanted - open);
        }
        return asks;
    }

    private void requestMore(long items) {
        requested.addAndGet(items);
        request(items);
    }

    /** How many more items fit. */
    private long room() {
        long freeBytes = client.streamBudgetBytes() - (takenBytes - releasedBytes);
        return freeBytes <= 0 ? 0 : Math.min(maxJobs - (takenJobs - releasedJobs), 1 + freeBytes / lastJobBytes);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate")
    private void take(T item) {
        long bytes = taker.take(item, takenJobs + 1);
        lastJobBytes = bytes;
        takenBytes += bytes;
        takenJobs++;
    }

    private void end(@Nullable Throwable cause) {
        failure = cause;
        ended = true;
        stream.endInput(cause != null);
    }
}
