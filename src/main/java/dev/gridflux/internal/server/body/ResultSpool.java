package dev.gridflux.internal.server.body;

import dev.gridflux.internal.engine.Piece;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.Operators;

/**
 * Stands between a stream's output and the socket, and can take the output ahead of the client, to disk.
 *
 * <p>Until {@link #readAhead} is called it confirms a piece when the socket has taken it. While a backlog is being sent
 * it takes one new piece for each that leaves, so that the stream still sees how fast its client reads.
 *
 * <p>Any thread may call it. Its state changes only on the given serial executor.
 */
public final class ResultSpool {
    private final SpillQueue backlog;
    private final Executor serial;
    private final LongConsumer onReadFromBacklog;
    private volatile @Nullable Relay relay;
    private volatile long demand;
    private volatile long lastSentNanos = System.nanoTime();
    private volatile @Nullable String refusal;

    /**
     * {@code onReadFromBacklog} gets the bytes that leave while the stream's piece finds no room, and so cannot be
     * confirmed.
     */
    public ResultSpool(SpillQueue backlog, Executor serial, LongConsumer onReadFromBacklog) {
        this.onReadFromBacklog = onReadFromBacklog;
        this.backlog = backlog;
        this.serial = serial;
    }

    /** The same bytes, perhaps in other pieces. Subscribe once. */
    public Flux<byte[]> relay(Flux<Piece> output) {
        return Flux.create(socket -> {
            Relay started = new Relay(socket);
            relay = started;
            output.subscribe(started);
        });
    }

    /** Takes all output that there is room for, until the socket asks for more. */
    public void readAhead() {
        Relay running = relay;
        if (running != null) {
            running.readAhead();
        }
    }

    /** Whether the socket has yet to take the last piece. */
    public boolean isBlocked() {
        return demand == 0;
    }

    public long nanosSinceLastPiece(long nowNanos) {
        return nowNanos - lastSentNanos;
    }

    /** Why the next piece found no room on disk; null if it did. */
    public @Nullable String refusal() {
        return refusal;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the serial executor writes.
    private final class Relay extends BaseSubscriber<Piece> {
        private final FluxSink<byte[]> socket;

        /** The piece that comes after the backlog. */
        private byte @Nullable [] next;

        /** The last that came. It is confirmed when there is room for another. */
        private @Nullable Piece unconfirmed;

        private boolean outputEnded;
        private boolean readingAhead;
        private boolean mayTakeOne;
        private boolean mayAppend = true;
        private boolean waitingForDisk;

        Relay(FluxSink<byte[]> socket) {
            this.socket = socket;
        }

        void readAhead() {
            update(() -> {
                readingAhead = demand == 0;
                mayAppend = true;
            });
        }

        @Override
        protected void hookOnSubscribe(Subscription subscription) {
            requestUnbounded();
            socket.onDispose(this)
                    .onRequest(pieces -> update(() -> {
                        demand = Operators.addCap(demand, pieces);
                        readingAhead = false;
                    }));
        }

        @Override
        protected void hookOnNext(Piece piece) {
            update(() -> {
                unconfirmed = piece;
                next = piece.bytes();
            });
        }

        @Override
        protected void hookOnComplete() {
            update(() -> outputEnded = true);
        }

        @Override
        protected void hookOnError(Throwable failure) {
            socket.error(failure);
        }

        private void update(Runnable change) {
            try {
                serial.execute(() -> {
                    change.run();
                    if (!waitingForDisk && !socket.isCancelled()) {
                        advance();
                    }
                });
            } catch (RejectedExecutionException serverHasStopped) {
                dispose();
            }
        }

        private void advance() {
            byte[] piece = next;
            if (demand > 0 && backlog.size() > 0) {
                onDisk(backlog.poll(), this::polled);
            } else if (piece != null && demand > 0) {
                taken();
                send(piece);
                advance();
            } else if (piece != null) {
                if (mayAppend && (readingAhead || backlog.size() > 0)) {
                    onDisk(backlog.append(piece), (done, failure) -> appended(failure));
                }
            } else if (outputEnded) {
                // Not before the socket has taken the last piece, or nobody would watch that write.
                if (backlog.size() == 0 && demand > 0) {
                    socket.complete();
                }
            } else if (unconfirmed != null && (demand > 0 || mayTakeOne || readingAhead)) {
                mayTakeOne = false;
                unconfirmed.confirm();
                unconfirmed = null;
            }
        }

        @SuppressWarnings("FutureReturnValueIgnored") // The handler gets any failure.
        private <T> void onDisk(CompletableFuture<T> work, BiConsumer<T, @Nullable Throwable> handler) {
            waitingForDisk = true;
            work.whenComplete((value, failure) -> update(() -> {
                waitingForDisk = false;
                handler.accept(value, failure == null || failure.getCause() == null ? failure : failure.getCause());
            }));
        }

        private void polled(byte[] bytes, @Nullable Throwable failure) {
            if (failure != null) {
                socket.error(failure);
                return;
            }
            if (next != null) {
                onReadFromBacklog.accept(bytes.length);
            }
            mayTakeOne = backlog.size() > 0;
            mayAppend = true;
            send(bytes);
        }

        private void appended(@Nullable Throwable failure) {
            if (failure == null) {
                taken();
            } else if (failure instanceof SpillLimitException) {
                mayAppend = false;
                refusal = failure.getMessage();
            } else {
                socket.error(failure);
            }
        }

        private void taken() {
            next = null;
            refusal = null;
        }

        private void send(byte[] piece) {
            lastSentNanos = System.nanoTime();
            demand--;
            socket.next(piece);
        }
    }
}
