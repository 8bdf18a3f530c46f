package dev.gridflux.internal.client;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.engine.JobStream;
import dev.gridflux.internal.engine.Piece;
import dev.gridflux.internal.wire.Framer;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Sinks;

/** An engine in this process, which it owns. Each dispatcher is a stream of that engine, on the engine's own loop. */
public final class LocalBackend implements Backend {
    private final Engine engine;

    public LocalBackend(Engine engine) {
        this.engine = engine;
    }

    @Override
    public Executor loop() {
        return engine.loop();
    }

    @Override
    public Dispatcher newDispatcher(Traffic traffic, Dispatcher.Owner owner) {
        return new LocalDispatcher(traffic, owner);
    }

    @Override
    public int servers() {
        return 1;
    }

    @Override
    public long budgetBytes() {
        return Math.min(engine.budgetBytes() / 8, Client.MAX_BUDGET_BYTES_PER_SERVER);
    }

    @Override
    public void close() {
        engine.close();
    }

    private final class LocalDispatcher extends BaseSubscriber<Piece> implements Dispatcher {
        private final Traffic traffic;
        private final Owner owner;
        private final JobStream stream;
        private final Sinks.Many<List<Line>> input =
                Sinks.unsafe().many().unicast().onBackpressureBuffer();
        private final Framer framer = Reply.newFramer(false);

        // One of the two is used: in input order, a result is that of the oldest job.
        private final Queue<SentJob> inOrder = new ArrayDeque<>();
        private final Map<Long, SentJob> byLine = new HashMap<>();

        private List<Line> unsent = new ArrayList<>();
        private long count;
        private boolean started;
        private boolean inputEnded;

        /** The last piece, until the owner has room for more. */
        private @Nullable Piece unconfirmed;

        LocalDispatcher(Traffic traffic, Owner owner) {
            this.traffic = traffic;
            this.owner = owner;
            stream = engine.open(traffic.order());
        }

        @Override
        public Ticket submit(PendingJob pending) {
            SentJob job = new SentJob(pending);
            Line line = traffic.shared() ? pending.line().view(++count) : pending.line();
            // A stream is cancelled as a whole.
            job.line = traffic.shared() ? line : null;
            unsent.add(line);
            if (traffic.order() == Order.INPUT) {
                inOrder.add(job);
            } else {
                byLine.put(line.number(), job);
            }
            return job;
        }

        @Override
        public void endInput() {
            inputEnded = true;
        }

        @Override
        public void dispatch() {
            if (!started) {
                started = true;
                owner.greeted(() -> engine.info().toHelloLine());
                stream.runLines(input.asFlux(), true).subscribe(this);
            }
            if (!unsent.isEmpty()) {
                List<Line> lines = unsent;
                unsent = new ArrayList<>();
                input.tryEmitNext(lines);
            }
            if (inputEnded) {
                input.tryEmitComplete();
            }
            readOn();
        }

        @Override
        public void stop(Cut why) {
            dispose();
            for (Collection<SentJob> jobs : List.of(inOrder, byLine.values())) {
                jobs.forEach(job -> job.pending.abandon(why));
                jobs.clear();
            }
        }

        @Override
        protected void hookOnNext(Piece piece) {
            try {
                framer.feed(piece.bytes());
                for (Line line; !isDisposed() && (line = framer.next()) != null; ) {
                    Reply reply = new Reply(line);
                    SentJob job = requireNonNull(
                            traffic.order() == Order.INPUT ? inOrder.poll() : byLine.remove(reply.line()));
                    job.pending.answer(reply);
                }
            } catch (RuntimeException | Error e) {
                hookOnError(e);
            }
            unconfirmed = piece;
            readOn();
        }

        @Override
        protected void hookOnError(Throwable failure) {
            Cut why = Cut.of(failure);
            stop(why);
            owner.cut(why);
        }

        private void readOn() {
            Piece piece = unconfirmed;
            if (piece != null && (!owner.isFull() || owner.awaited() != null)) {
                unconfirmed = null;
                piece.confirm();
            }
        }

        private final class SentJob implements Ticket {
            final PendingJob pending;

            @Nullable
            Line line;

            SentJob(PendingJob pending) {
                this.pending = pending;
            }

            @Override
            public void cancel() {
                if (line != null && pending.endAsCancelled()) {
                    stream.cancel(line.refuse(JobException.of(ErrorCode.CANCELLED, "the caller cancelled the job"))
                            .number());
                }
            }
        }
    }
}
