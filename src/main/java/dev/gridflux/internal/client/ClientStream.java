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

/**
 * Jobs on a dispatcher of their own, from when they are taken until their results may leave. Each subscription to a Flux has
 * one, and single jobs share a lasting one in completion order.
 *
 * <p>It belongs to the client's loop. Jobs come in through one queue and leave through another, and whoever is signalled
 * looks at the whole of its state again. While the results fill the stream's budget, nothing is read but what brings the
 * next to deliver.
 */
final class ClientStream implements Dispatcher.Owner {
    private static final int LEAST_SWEPT = 4096;

    /** Takes the jobs that are {@link #ready}. It must not block. */
    interface Delivery {
        void resultsReady();

        default void greeted(Supplier<byte[]> hello) {}

        /** No further job gets ready: all are, or else there was a cut before this line. */
        default void ended(@Nullable Cut cut, long firstUnanswered) {}
    }

    final Queue<StreamJob> ready = new ConcurrentLinkedQueue<>();
    final Signal onLoop;

    /** The size of the results that have left. One thread at a time adds to it. */
    volatile long deliveredBytes;

    private final Client client;
    private final Traffic traffic;
    private final Delivery delivery;
    private final Queue<StreamJob> taken = new ConcurrentLinkedQueue<>();
    private volatile boolean inputEnded;
    private volatile boolean inputFailed;
    private volatile boolean disposed;

    /** In completion order it also holds jobs that have left, until they are swept out. */
    private final Queue<StreamJob> window = new ArrayDeque<>();

    private @Nullable Dispatcher dispatcher;
    private long unanswered;
    private long lastNumber;
    private long resultBytes;
    private boolean greeted;
    private boolean ended;

    ClientStream(Client client, Traffic traffic, Delivery delivery) {
        this.client = client;
        this.traffic = traffic;
        this.delivery = delivery;
        onLoop = new Signal(client.backend.loop(), this::advance);
    }

    /** Any thread may call it. The job leaves when {@link #onLoop} is next raised. */
    void take(StreamJob job) {
        taken.add(job);
        if (traffic.shared() && client.isClosed()) {
            // The loop may be gone, so whoever sees both the job and the close does this.
            abandonTaken(Cut.CLOSED);
        }
    }

    boolean hasTaken() {
        return !taken.isEmpty();
    }

    /** Any thread may call it. An input that has failed does not wait for a server's greeting. */
    void endInput(boolean hasFailed) {
        inputFailed = hasFailed;
        inputEnded = true;
        onLoop.raise();
    }

    /** Nobody wants more results. Any thread may call it. */
    void dispose() {
        disposed = true;
        onLoop.raise();
    }

    /** Ends the stream at once. */
    void abort() {
        disposed = true;
        cut(Cut.CLOSED);
    }

    @Override
    public void greeted(Supplier<byte[]> hello) {
        greeted = true;
        delivery.greeted(hello);
        onLoop.raise();
    }

    /** A lasting stream outlives it: later jobs get a new dispatcher. */
    @Override
    public void cut(Cut why) {
        if (dispatcher != null) {
            dispatcher.stop(why);
            dispatcher = null;
        }
        handOver();
        ended = !traffic.shared() || disposed;
        StreamJob first = window.peek();
        delivery.ended(why, first == null ? lastNumber + 1 : first.number());
        abandonTaken(why);
    }

    @Override
    public boolean isFull() {
        return !traffic.shared() && resultBytes - deliveredBytes >= client.streamBudgetBytes();
    }

    @Override
    public Dispatcher.@Nullable Ticket awaited() {
        StreamJob first = traffic.order() == Order.INPUT && ready.isEmpty() ? window.peek() : null;
        return first != null && !first.hasEnded() ? first.ticket : null;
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
        Dispatcher open = dispatcher != null ? dispatcher : client.backend.newDispatcher(traffic, this);
        dispatcher = open;
        // Read first, or a job that is taken just before the end could be missed.
        boolean isLast = inputEnded;
        for (StreamJob job; (job = taken.poll()) != null; ) {
            if (!traffic.shared()) {
                window.add(job);
            }
            unanswered++;
            lastNumber = job.number();
            JobException refusal = job.line().refusal();
            if (job.isCancelled) {
                job.endAsCancelled();
            } else if (refusal == null) {
                job.ticket = open.submit(job);
            } else {
                job.answer(Reply.of(job.line(), refusal));
            }
        }
        if (isLast) {
            open.endInput();
        }
        handOver();
        open.dispatch();
        if (isLast && unanswered == 0 && !ended && (greeted || inputFailed)) {
            handOver();
            ended = true;
            delivery.ended(null, 0);
            if (!greeted) {
                open.stop(Cut.CLOSED);
            }
        }
    }

    private void answered(StreamJob job, Reply result) {
        resultBytes += result.size();
        unanswered--;
        if (traffic.order() == Order.COMPLETION) {
            ready.add(job);
        }
        onLoop.raise();
    }

    /** Gives the delivery the results that may leave. */
    private void handOver() {
        for (StreamJob first; (first = window.peek()) != null && first.isAnswered; window.remove()) {
            if (traffic.order() == Order.INPUT) {
                ready.add(first);
            }
        }
        if (traffic.order() == Order.COMPLETION && window.size() > 2 * unanswered + LEAST_SWEPT) {
            window.removeIf(job -> job.isAnswered);
        }
        if (!ready.isEmpty()) {
            delivery.resultsReady();
        }
    }

    private void abandonTaken(Cut why) {
        for (StreamJob job; (job = taken.poll()) != null; ) {
            job.abandon(why);
        }
    }

    /** A job that knows its subscriber. */
    abstract static class StreamJob extends PendingJob {
        private final ClientStream stream;
        private Dispatcher.@Nullable Ticket ticket;
        private @Nullable Reply reply;
        private boolean isAnswered;
        private volatile boolean isCancelled;

        StreamJob(ClientStream stream, Line line, long heldBytes) {
            super(line, heldBytes, stream.client.metrics);
            this.stream = stream;
        }

        /** Called once, after it has got ready. It may block. */
        abstract void deliver();

        /** Lets go of the result. */
        final Reply takeReply() {
            Reply result = requireNonNull(reply);
            reply = null;
            return result;
        }

        /** For a job of a lasting stream. Any thread may call it. */
        final void cancel() {
            isCancelled = true;
            stream.client.backend.loop().execute(() -> {
                if (ticket != null) {
                    ticket.cancel();
                }
            });
        }

        @Override
        protected final void answered(Reply result) {
            reply = result;
            isAnswered = true;
            stream.answered(this, result);
        }
    }
}
