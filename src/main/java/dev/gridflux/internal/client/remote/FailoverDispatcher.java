package dev.gridflux.internal.client.remote;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.client.ClientObserver;
import dev.gridflux.internal.client.Cut;
import dev.gridflux.internal.client.Dispatcher;
import dev.gridflux.internal.client.PendingJob;
import dev.gridflux.internal.client.Reply;
import dev.gridflux.internal.client.Signal;
import dev.gridflux.internal.client.Traffic;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.wire.End;
import reactor.core.Disposable;
import reactor.core.Disposables;

/**
 * Gets each of its jobs answered once.
 *
 * <p>A job is always in one place: in the queue, or on one connection. It returns to the queue only when that
 * connection is closed or has answered {@code unavailable} or {@code not_kept}, so no second result can come. Events only change this
 * state and raise {@link #wake}; {@link #dispatch} then does whatever the state calls for. All that arrived since its
 * last run leaves together, and so jobs are batched without ever waiting for each other.
 *
 * <p>It gives up by one rule: no server is up, and each has failed at or after the deadline, which is the retry time
 * after one was last up. With no retry time, that gives every other server one more attempt.
 */
final class FailoverDispatcher implements Dispatcher {
    /** While jobs wait for room, it looks this often for a server that has joined. */
    private static final long NEW_SERVERS_NANOS = 1_000_000_000;

    private final Cluster cluster;
    private final ClientObserver observer;
    private final Traffic mode;
    private final Owner owner;
    private final EndpointPool servers;

    private final Signal wake;
    private boolean inputEnded;
    private boolean stopped;

    private final JobQueue queue = new JobQueue();
    private final Disposable.Swap timer = Disposables.swap();
    private long nextSequence;
    private long lastUpNanos;
    private long lastAnswerNanos;
    private Cut lastFailure = Cut.CLOSED;
    private boolean everGreeted;
    private boolean waiting;

    FailoverDispatcher(Cluster cluster, Traffic mode, Owner owner) {
        this.cluster = cluster;
        this.mode = mode;
        this.owner = owner;
        observer = cluster.observer;
        wake = new Signal(cluster.loop, this::dispatchWoken);
        lastUpNanos = cluster.loop.nanos();
        lastAnswerNanos = lastUpNanos;
        servers = new EndpointPool(cluster, mode, new ConnectionEvents(), lastUpNanos);
    }

    @Override
    public Ticket submit(PendingJob pending) {
        TrackedJob job = new TrackedJob(pending) {
            @Override
            public void cancel() {
                if (pending.endAsCancelled() && connection != null) {
                    connection.cancel(this);
                }
                wake.raise();
            }
        };
        job.sequence = ++nextSequence;
        // Only a single job's deadline runs from then.
        job.submittedNanos = mode.shared() ? cluster.loop.nanos() : 0;
        queue.add(job);
        return job;
    }

    /** The connections end once all jobs are answered. */
    @Override
    public void endInput() {
        inputEnded = true;
    }

    /** Resets the connections. */
    @Override
    public void stop(Cut why) {
        stopped = true;
        timer.dispose();
        setWaiting(false);
        servers.forEachConnection(connection -> {
            connection.close();
            connection.unanswered().forEach(queue::add);
            connection.unanswered().clear();
        });
        while (!queue.isEmpty()) {
            queue.remove().pending.abandon(why);
        }
    }

    private void dispatchWoken() {
        try {
            dispatch();
        } catch (RuntimeException | Error e) {
            giveUp(Cut.of(e));
        }
    }

    private void giveUp(Cut why) {
        stop(why);
        owner.cut(why);
    }

    @Override
    public void dispatch() {
        if (stopped) {
            return;
        }
        long now = cluster.loop.nanos();
        servers.follow(now);
        boolean hadJobs = !queue.isEmpty();
        sendQueued(now);
        boolean needsServer = !queue.isEmpty() || (!mode.shared() && !(inputEnded && everGreeted));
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
        TrackedJob awaited = full ? (TrackedJob) owner.awaited() : null;
        servers.forEachConnection(connection -> {
            if (inputEnded && !needsServer) {
                connection.sendEnd();
            }
            // The awaited result must get through. While its job is queued, any connection may have to make room.
            connection.flush(
                    !full || (awaited != null && (awaited.connection == null || awaited.connection == connection)));
        });
    }

    private void sendQueued(long now) {
        for (TrackedJob job; (job = queue.peek()) != null; queue.remove()) {
            if (job.isDone()) {
                continue;
            }
            if (job.takesServersDown()) {
                String message = "a server was lost each of the " + job.sends + " times that this job was sent";
                job.pending.answer(Reply.of(job.pending.line(), JobException.of(ErrorCode.INTERNAL, message)));
                continue;
            }
            Connection connection = servers.choose(job, now);
            if (connection == null) {
                return;
            }
            connection.send(job);
            connection.server.countUnanswered(1, now);
            if (job.sends++ > 0 && !job.hasJustMissed) {
                observer.resent();
            }
            job.hasJustMissed = false;
        }
    }

    private void keepConnected(long now) {
        boolean down = !servers.isAnyUp();
        if (down && giveUpIfLate()) {
            return;
        }
        setWaiting(down && servers.haveAllFailed());
        long wait =
                Math.min(servers.connect(!queue.isEmpty(), now), queue.isEmpty() ? Long.MAX_VALUE : NEW_SERVERS_NANOS);
        if (wait != Long.MAX_VALUE) {
            timer.update(cluster.loop.schedule(wake::raise, wait));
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
            giveUp(why);
            return true;
        }
        while (!queue.isEmpty() && servers.haveAllFailedSince(deadlineNanos())) {
            queue.remove().pending.abandon(why);
        }
        if (queue.isEmpty()) {
            servers.forgetRefusals();
        }
        wake.raise();
        return true;
    }

    /** A single job that comes late in an outage still gets the whole retry time. */
    private long deadlineNanos() {
        TrackedJob oldest = mode.shared() ? queue.peek() : null;
        boolean cameLater = oldest != null && oldest.submittedNanos - lastUpNanos > 0;
        return (oldest != null && cameLater ? oldest.submittedNanos : lastUpNanos) + cluster.retryNanos;
    }

    private void setWaiting(boolean nowWaiting) {
        if (waiting != nowWaiting) {
            waiting = nowWaiting;
            observer.waiting(nowWaiting);
        }
    }

    private final class ConnectionEvents implements Connection.Events {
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
                owner.greeted(
                        () -> new Output().raw(hello.toByteArray()).raw('\n').take());
            }
            wake.raise();
        }

        @Override
        public void answered(Connection connection, TrackedJob job, Reply reply) {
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
                job.pending.answer(reply);
            }
            wake.raise();
        }

        @Override
        public void missed(Connection connection, TrackedJob job) {
            connection.server.countUnanswered(-1, cluster.loop.nanos());
            connection.server.answered();
            job.hasJustMissed = true;
            queue.add(job);
            wake.raise();
        }

        /** While retry time is left, or while there may be a server that has not refused the job. */
        private boolean mayResend(TrackedJob job, Endpoint refuser, long now) {
            if (job.refusals++ == 0) {
                job.firstRefusedNanos = now;
            }
            // A stream that got on since then has had a server, and its time starts anew.
            long waited = Math.min(now - job.firstRefusedNanos, mode.shared() ? Long.MAX_VALUE : now - lastAnswerNanos);
            return waited < cluster.retryNanos || (job.refusals < servers.size() && servers.isAnyUpBesides(refuser));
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
            for (TrackedJob job : connection.unanswered()) {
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
                if (isNews && (servers.size() > 1 || cluster.retryNanos > 0)) {
                    observer.lost(server.link.toString(), cut);
                }
            }
            wake.raise();
        }

        /** A lasting connection may have been closed while it was idle, with the news still on its way. */
        private boolean isFailure(Connection connection, Cut cut) {
            boolean mayBeStale = mode.shared() && connection.hasAnswered() && cut.is(Cut.DISCONNECTED);
            return !connection.isGreeted()
                    || !(mayBeStale || cut.is(End.DONE) || cut.is(End.IDLE) || cut.is(Connection.RESET));
        }
    }
}
