package dev.gridflux.internal.client.dispatch;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.protocol.End;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;

/**
 * Gets each of its jobs answered once.
 *
 * <p>A job is always in one place: in the queue, or on one connection. It returns to the queue only when that
 * connection is closed or has answered {@code unavailable}, so no second result can come. Events only change this
 * state and call {@link #wake}; {@link #dispatch} then does whatever the state calls for. All that arrived since its
 * last run leaves together, and so jobs are batched without ever waiting for each other.
 *
 * <p>It gives up by one rule: no server is up, and each has failed at or after the deadline, which is the retry time
 * after one was last up. With no retry time, that gives every other server one more attempt.
 *
 * <p>The public methods may be called from any thread. The rest runs on the event loop.
 */
public final class Dispatcher {
    /** The stream that a dispatcher serves. It is called on the event loop. */
    public interface Owner {
        Owner NONE = new Owner() {};

        default void greeted(Reply hello) {}

        /** No server can be reached, and the dispatcher has stopped. */
        default void cut(Cut cut) {}

        /** Whether enough results wait for the subscriber. Call {@link #wake} when that ends. */
        default boolean isFull() {
            return false;
        }

        /** The job without whose result no other can be delivered. */
        default @Nullable PendingJob awaited() {
            return null;
        }
    }

    private final Cluster cluster;
    private final ClientObserver observer;
    private final Multiplexing mode;
    private final Owner owner;
    private final EndpointPool servers;

    private final Queue<PendingJob> submitted = new ConcurrentLinkedQueue<>();
    private final Queue<PendingJob> cancelled = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean woken = new AtomicBoolean();
    private volatile boolean inputEnded;
    private volatile @Nullable Cut stopped;

    private final JobQueue queue = new JobQueue();
    private final Disposable.Swap timer = Disposables.swap();
    private long nextSequence;
    private long lastUpNanos;
    private long lastAnswerNanos;
    private Cut lastFailure = Cut.CLOSED;
    private boolean everGreeted;
    private boolean waiting;

    public Dispatcher(Cluster cluster, Multiplexing mode, Owner owner) {
        this.cluster = cluster;
        this.mode = mode;
        this.owner = owner;
        observer = cluster.observer;
        lastUpNanos = cluster.loop.nanos();
        lastAnswerNanos = lastUpNanos;
        servers = new EndpointPool(cluster, mode, new Events(), lastUpNanos);
    }

    public void submit(PendingJob job) {
        observer.inFlight(job.heldBytes());
        submitted.add(job);
        wake();
        abandonSubmittedIfStopped();
    }

    /** Forgets a submitted job and stops its work, unless it has its result. */
    public void cancel(PendingJob job) {
        cancelled.add(job);
        wake();
    }

    /** Says that no job follows. The connections end once all are answered. */
    public void endInput() {
        inputEnded = true;
        wake();
    }

    /** Abandons the unanswered jobs and resets the connections. */
    public void stop(Cut why) {
        stopped = why;
        abandonSubmittedIfStopped();
        cluster.loop.execute(() -> {
            timer.dispose();
            setWaiting(false);
            servers.forEachConnection(connection -> {
                connection.close();
                connection.unanswered().forEach(queue::add);
                connection.unanswered().clear();
            });
            while (!queue.isEmpty()) {
                abandon(queue.remove(), why);
            }
        });
    }

    public void wake() {
        if (!woken.get() && !woken.getAndSet(true)) {
            cluster.loop.execute(this::dispatch);
        }
    }

    /** The loop may be gone, so whoever sees both the job and the stop does this. */
    private void abandonSubmittedIfStopped() {
        Cut why = stopped;
        for (PendingJob job; why != null && (job = submitted.poll()) != null; ) {
            abandon(job, why);
        }
    }

    private void dispatch() {
        woken.set(false);
        if (stopped != null) {
            return;
        }
        long now = cluster.loop.nanos();
        // Read first, or a job that is submitted just before the end could be missed.
        boolean noMoreJobs = inputEnded;
        takeSubmitted(now);
        boolean hadJobs = !queue.isEmpty();
        sendQueued(now);
        boolean needsServer = !queue.isEmpty() || (!mode.shared() && !(noMoreJobs && everGreeted));
        if (needsServer) {
            keepConnected(now);
        } else {
            setWaiting(false);
            if (hadJobs && mode.shared()) {
                // Or a server that is back would stay unused for as long as the others keep up.
                servers.connect(false, now);
            }
        }
        boolean full = owner.isFull();
        PendingJob awaited = full ? owner.awaited() : null;
        servers.forEachConnection(connection -> {
            if (noMoreJobs && !needsServer) {
                connection.sendEnd();
            }
            // The awaited result must get through. While its job is queued, any connection may have to make room.
            connection.flush(
                    !full || (awaited != null && (awaited.connection == null || awaited.connection == connection)));
        });
    }

    private void takeSubmitted(long now) {
        for (PendingJob job; (job = submitted.poll()) != null; ) {
            job.sequence = ++nextSequence;
            job.submittedNanos = now;
            queue.add(job);
        }
        // A job that has no sequence yet came after the loop above, and its turn is in the next run.
        for (PendingJob job; (job = cancelled.peek()) != null && job.sequence != 0; cancelled.remove()) {
            if (!job.isDone()) {
                finish(job, ErrorCode.CANCELLED.name(), now);
                if (job.connection != null) {
                    job.connection.cancel(job);
                }
            }
        }
    }

    private void sendQueued(long now) {
        for (PendingJob job; (job = queue.peek()) != null; queue.remove()) {
            if (job.isDone()) {
                continue;
            }
            if (job.takesServersDown()) {
                String message = "a server was lost each of the " + job.sends + " times that this job was sent";
                answer(job, Reply.of(job.line(), JobException.of(ErrorCode.INTERNAL, message)), now);
                continue;
            }
            Connection connection = servers.choose(job, now);
            if (connection == null) {
                return;
            }
            connection.send(job);
            connection.server.countUnanswered(1, now);
            if (job.sends++ > 0) {
                observer.resent();
            }
        }
    }

    private void keepConnected(long now) {
        boolean down = !servers.isAnyUp();
        if (down && giveUpIfLate()) {
            return;
        }
        setWaiting(down && servers.haveAllFailed());
        long wait = servers.connect(!queue.isEmpty(), now);
        if (wait != Long.MAX_VALUE) {
            timer.update(cluster.loop.schedule(this::wake, wait));
        }
    }

    /** Returns whether nothing is left to connect for. */
    private boolean giveUpIfLate() {
        if (!servers.haveAllFailedSince(deadlineNanos())) {
            servers.reconnectBy(deadlineNanos());
            return false;
        }
        Cut why = servers.explain(lastFailure);
        if (!mode.shared()) {
            stop(why);
            owner.cut(why);
            return true;
        }
        while (!queue.isEmpty() && servers.haveAllFailedSince(deadlineNanos())) {
            abandon(queue.remove(), why);
        }
        if (queue.isEmpty()) {
            servers.forgetRefusals();
        }
        wake();
        return true;
    }

    /** A single job that comes late in an outage still gets the whole retry time. */
    private long deadlineNanos() {
        PendingJob oldest = mode.shared() ? queue.peek() : null;
        boolean cameLater = oldest != null && oldest.submittedNanos - lastUpNanos > 0;
        return (oldest != null && cameLater ? oldest.submittedNanos : lastUpNanos) + cluster.retryNanos;
    }

    private void setWaiting(boolean nowWaiting) {
        if (waiting != nowWaiting) {
            waiting = nowWaiting;
            observer.waiting(nowWaiting);
        }
    }

    private void answer(PendingJob job, Reply reply, long now) {
        finish(job, reply.outcome(), now);
        job.answered(reply);
    }

    private void finish(PendingJob job, String outcome, long now) {
        job.markDone();
        observer.inFlight(-job.heldBytes());
        observer.answered(outcome, now - job.submittedNanos);
    }

    private void abandon(PendingJob job, Cut why) {
        if (!job.isDone()) {
            job.markDone();
            observer.inFlight(-job.heldBytes());
            job.abandoned(why);
        }
    }

    private final class Events implements Connection.Listener {
        @Override
        public void greeted(Connection connection, Reply hello) {
            Endpoint server = connection.server;
            if (server.failure != null) {
                observer.reconnected(server.link.toString());
            }
            server.failure = null;
            server.suspect = null;
            if (!everGreeted) {
                everGreeted = true;
                owner.greeted(hello);
            }
            wake();
        }

        @Override
        public void answered(Connection connection, PendingJob job, Reply reply) {
            long now = cluster.loop.nanos();
            Endpoint server = connection.server;
            server.countUnanswered(-1, now);
            Reply.Failure failure = reply.failure();
            if (!job.isDone() && failure != null && failure.retryable() && mayResend(job, server, now)) {
                server.pause(now);
                queue.add(job);
            } else if (!job.isDone()) {
                server.answered();
                lastAnswerNanos = failure != null && failure.retryable() ? lastAnswerNanos : now;
                answer(job, reply, now);
            }
            wake();
        }

        /** While retry time is left, or while there may be a server that has not refused the job. */
        private boolean mayResend(PendingJob job, Endpoint refuser, long now) {
            if (job.refusals++ == 0) {
                job.firstRefusedNanos = now;
            }
            // A stream that got on since then has had a server, and its time starts anew.
            long waited = Math.min(now - job.firstRefusedNanos, mode.shared() ? Long.MAX_VALUE : now - lastAnswerNanos);
            return waited < cluster.retryNanos || (job.refusals < cluster.size() && servers.isAnyUpBesides(refuser));
        }

        @Override
        public void ended(Connection connection, Cut cut) {
            long now = cluster.loop.nanos();
            Endpoint server = connection.server;
            server.connections.remove(connection);
            server.countUnanswered(-connection.unanswered().size(), now);
            if (connection.isGreeted()) {
                lastUpNanos = now;
            } else if (server.suspect != null) {
                server.suspect.serverStayedDown();
                server.suspect = null;
            }
            for (PendingJob job : connection.unanswered()) {
                // A server ends a stream as idle also when a line arrives too slowly, and would do so every time.
                if (cut.is(Cut.DISCONNECTED) || cut.is(End.IDLE)) {
                    server.suspect = job.mustGoAlone() ? job : null;
                    job.connectionLost();
                }
                job.connection = null;
                if (!job.isDone()) {
                    queue.add(job);
                }
            }
            if (isFailure(connection, cut)) {
                boolean isNews = server.failure == null && !server.isUp();
                server.failed(cut, now);
                lastFailure = cut;
                if (isNews && (cluster.size() > 1 || cluster.retryNanos > 0)) {
                    observer.lost(server.link.toString(), cut);
                }
            }
            wake();
        }

        /** A lasting connection may have been closed while it was idle, with the news still on its way. */
        private boolean isFailure(Connection connection, Cut cut) {
            boolean mayBeStale = mode.shared() && connection.hasAnswered() && cut.is(Cut.DISCONNECTED);
            return !connection.isGreeted()
                    || !(mayBeStale || cut.is(End.DONE) || cut.is(End.IDLE) || cut.is(Connection.RESET));
        }
    }
}
