package dev.gridflux.internal.engine;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.internal.engine.share.FairPool;
import dev.gridflux.internal.engine.share.Lane;
import dev.gridflux.internal.wire.End;
import dev.gridflux.internal.wire.Framing;
import dev.gridflux.internal.wire.Hello;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Operators;

/**
 * One stream of jobs and its results, from the first byte to the {@code end} line.
 *
 * <p>It joins three parts, which talk only through named events and questions: the {@link Intake} makes batches of
 * lines, {@link Batches} has workers answer them, and the {@link Outlet} sends the results. All their state belongs to
 * one thread, which events reach through the {@link Mailbox}. The public methods may be called from any thread.
 */
public final class JobStream {
    private final Engine engine;
    private final Loop loop;
    private final Mailbox mailbox;
    private final StreamFacts facts;
    private final StreamShare share;
    private final StreamCounts counts = new StreamCounts();
    private final Intake intake;
    private final Batches batches;
    private final Outlet outlet;
    private final ClientWatch watch;
    private final AtomicBoolean subscribed = new AtomicBoolean();
    private final AtomicBoolean tickPosted = new AtomicBoolean();

    /** While it rests, no tick is due before {@link #restEndNanos}. Any event ends the rest. */
    private volatile boolean rests;

    private volatile long restEndNanos;

    JobStream(Engine engine, Loop loop, Peer peer, Framing framing, Order order) {
        this.engine = engine;
        this.loop = loop;
        Wiring wiring = new Wiring();
        mailbox = new Mailbox(loop, this::advance, this::close);
        facts = new StreamFacts(peer, engine.keptStores);
        share = StreamShare.of(engine, facts.client, () -> mailbox.post(() -> {}), this::fail);
        batches = new Batches(engine, share, facts, wiring, order);
        intake = new Intake(engine, peer, share, framing, batches, wiring);
        outlet = new Outlet(wiring, this::confirm);
        watch = new ClientWatch(engine.clientLimits, engine.clock.getAsLong(), intake, outlet, share);
    }

    /**
     * Answers the jobs in these bytes. A buffer that comes on the loop is only lent, and any other must not change.
     *
     * @return the output, for one subscriber, who must {@linkplain Piece#confirm confirm} each piece. Cancelling stops
     *     the work.
     */
    public Flux<Piece> run(Flux<ByteBuffer> chunks) {
        return output(chunks, intake.bytes(mailbox, this::fail));
    }

    /**
     * As {@link #run}, for jobs that are lines already, with rising numbers. Control lines such as {@code hello} and
     * {@code end} are neither read nor written.
     */
    public Flux<Piece> runLines(Flux<List<Line>> jobs, boolean numbersResults) {
        facts.numbersResults = numbersResults;
        return output(jobs, intake.lines(mailbox, this::fail));
    }

    /** Takes no more jobs, answers those it has, and ends the stream with this reason. */
    public void stop(String reason, String message) {
        mailbox.runOrPost(() -> intake.stop(new Intake.Ending(reason, message)));
    }

    /** Stops the job on this line, as the {@code cancel} line does. */
    public void cancel(long line) {
        mailbox.post(() -> batches.cancel(line));
    }

    /** Answers the jobs left as unavailable, after a {@link #stop}. */
    public void abandonJobs() {
        mailbox.post(() -> {
            facts.isAbandoned = true;
            batches.refuseAll();
            if (watch.hasStoppedReading()) {
                dropForNotReading();
            }
        });
    }

    /** Says that the client has shown a sign of life, such as a ping, and so is not idle. */
    public void noteActivity() {
        mailbox.runOrPost(watch::noteSignOfLife);
    }

    /** Says that the client has read this much of earlier pieces, which the transport had confirmed and put aside. */
    public void noteRead(long bytes) {
        mailbox.runOrPost(() -> watch.noteRead(bytes));
    }

    /** Why the stream took no more jobs; null if it still does, or if its input simply ran out. */
    public @Nullable String endReason() {
        Intake.Ending ending = intake.ending();
        return ending == null ? null : ending.reason();
    }

    /** How many results have begun to be sent. */
    public long answered() {
        return counts.answered;
    }

    /** How many of those are errors. */
    public long errors() {
        return counts.errors;
    }

    public @Nullable ErrorCode lastError() {
        return counts.lastError;
    }

    public StreamStatus status() {
        long done = counts.answered;
        long jobs = counts.admitted;
        String waitingFor = outlet.waitsForClient()
                ? "client_read"
                : share.isWaitingForMemory() ? "memory" : jobs > done ? "solver" : "client_send";
        return new StreamStatus(jobs, done, errors(), share.heldBytes(), waitingFor);
    }

    /** Fails the output, and drops whatever is unanswered. */
    void fail(Throwable cause) {
        facts.isAbandoned = true;
        mailbox.post(() -> close(cause));
    }

    /** Lines from within the process have no client to watch, and no heartbeat. */
    void tickIfDue(long nowNanos) {
        if ((!rests || nowNanos - restEndNanos >= 0) && intake.framesBytes() && !tickPosted.getAndSet(true)) {
            loop.execute(this::tickAndRest);
        }
    }

    private <T> Flux<Piece> output(Flux<T> input, Inlet<T> inlet) {
        return new Flux<>() {
            @Override
            public void subscribe(CoreSubscriber<? super Piece> subscriber) {
                if (subscribed.getAndSet(true)) {
                    Operators.error(subscriber, new IllegalStateException("a stream of jobs takes one subscriber"));
                    return;
                }
                subscriber.onSubscribe(new Demand());
                mailbox.runOrPost(() -> {
                    outlet.open(subscriber);
                    engine.register(JobStream.this);
                });
                input.subscribe(inlet);
            }
        };
    }

    private void confirm(Piece piece) {
        mailbox.runOrPost(() -> outlet.confirm(piece));
    }

    /** The outlet goes first, since what it delivers makes room for the other two. */
    private void advance() {
        outlet.advance();
        intake.advance();
        batches.advance();
        if (outlet.isComplete()) {
            close(null);
        } else if (rests) {
            rests = false;
        }
    }

    private void tickAndRest() {
        tickPosted.set(false);
        long now = engine.clock.getAsLong();
        mailbox.runOrPost(() -> tick(now));
        restEndNanos = now + Math.min(watch.nanosOfRest(batches.size() > 0), outlet.nanosUntilHeartbeat(now));
        rests = true;
    }

    private void tick(long now) {
        ClientLimits limits = engine.clientLimits;
        intake.tick(now);
        outlet.tick(now);
        if (limits.maxWait() != null) {
            batches.refuseWaitingSince(now - limits.maxWait().toNanos());
        }
        switch (watch.sample(now, batches.size() > 0)) {
            case NOT_READING -> dropForNotReading();
            case IN_A_LINE -> stop(End.IDLE, "the client stopped, or was too slow, in the middle of a line");
            case IDLE ->
                stop(
                        End.IDLE,
                        "no jobs and no traffic for " + limits.idleTimeout().toMillis() + " ms");
            case NONE -> {}
        }
    }

    private void dropForNotReading() {
        engine.observer.cutOff(PipelineObserver.NOT_READING);
        close(new CancellationException("the client reads too little"));
    }

    private void close(@Nullable Throwable failure) {
        if (mailbox.close()) {
            facts.isAbandoned = true;
            intake.close();
            batches.close();
            share.close();
            engine.unregister(this, counts.admitted > 0);
            outlet.close(failure);
        }
    }

    /** Takes each part's events to the part that they are for. */
    private final class Wiring implements Intake.IntakeEvents, BatchTurn.TurnEvents, Outlet.OutletEvents {
        @Override
        public void opened(@Nullable Hello hello) {
            batches.open(hello == null ? null : hello.order());
            if (hello != null) {
                mailbox.runOrPost(
                        () -> outlet.greet(engine.info().toHelloLine(), hello.heartbeat(), engine.clock.getAsLong()));
            }
        }

        @Override
        public void admitted(List<Line> lines, Lane.Reservation memory, long waitingSinceNanos) {
            counts.admit(lines.size());
            batches.add(lines, memory, waitingSinceNanos);
        }

        @Override
        public void cancelled(long line) {
            batches.cancel(line);
        }

        /** The outlet has had its turn in this round, and must get another to write the end. */
        @Override
        public void finished() {
            mailbox.runOrPost(() -> {});
        }

        @Override
        public void handedBack(Batch batch, Results results, NextJob next, long wantedBytes) {
            mailbox.post(() -> batches.takeBack(batch, results, next, wantedBytes));
        }

        @Override
        public void failed(Throwable bug) {
            fail(bug);
        }

        @Override
        public @Nullable Batch nextAnswered() {
            Batch batch = batches.nextAnswered();
            if (batch != null) {
                counts.answer(batch.results(), engine.observer);
                if (facts.isAbandoned && batch.results().hasError(ErrorCode.UNAVAILABLE)) {
                    intake.noteCutShort();
                }
            }
            return batch;
        }

        @Override
        public void wantsMoreOf(Results results) {
            share.turns().submit(FairPool.Queueing.URGENT, 0, turn -> {
                byte[] piece = results.writeMore();
                engine.observer.spent(PipelineObserver.Step.SERIALIZE, turn.runningNanos());
                mailbox.post(() -> outlet.written(results, piece));
            });
        }

        @Override
        public void delivered(Batch batch) {
            batches.delivered(batch);
        }

        @Override
        public boolean isDrained() {
            return intake.isFinished() && batches.size() == 0;
        }

        @Override
        public byte @Nullable [] endLine() {
            End end = intake.end(counts.answered, counts.errors);
            if (end != null && !end.reason().equals(End.DONE)) {
                engine.observer.cutOff(end.reason());
            }
            return end == null ? null : end.toLine();
        }
    }

    private final class Demand implements Subscription {
        @Override
        public void request(long pieces) {
            if (Operators.validate(pieces)) {
                mailbox.runOrPost(() -> outlet.request(pieces));
            }
        }

        @Override
        public void cancel() {
            facts.isAbandoned = true;
            outlet.cancel();
            mailbox.post(() -> close(null));
        }
    }
}
