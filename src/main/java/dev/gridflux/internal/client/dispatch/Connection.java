package dev.gridflux.internal.client.dispatch;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.internal.client.link.Link;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.protocol.ControlLines;
import dev.gridflux.internal.protocol.End;
import dev.gridflux.internal.protocol.Hello;
import dev.gridflux.internal.protocol.Order;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;

/** One stream of the protocol: the greeting, which job is on which line, cancelling, and the watch for silence. */
final class Connection implements LineChannel.Receiver {
    /** The server finds a lost client when a heartbeat fails, so this also bounds how long it works in vain. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(2);

    /** Silence is counted in ticks, so that a client which was itself suspended blames no server. */
    private static final long TICK_NANOS = 1_000_000_000;

    private static final int FROZEN_TICKS = 15;

    /** A server without heartbeats is silent while it searches. From then on it must greet a second connection. */
    private static final int PROBE_TICKS = 5;

    /** The client's own reason for ending a connection, which holds nothing but cancelled jobs. */
    static final String RESET = "reset";

    interface Listener {
        void greeted(Connection connection, Reply hello);

        void answered(Connection connection, PendingJob job, Reply reply);

        /** Its unanswered jobs will stay so. */
        void ended(Connection connection, Cut cut);
    }

    final Endpoint server;
    private final Cluster cluster;
    private final Link link;
    private final Order order;
    private final Listener listener;
    private final Map<Long, PendingJob> unanswered = new LinkedHashMap<>();
    private final Set<String> features = new HashSet<>();
    private final Disposable.Swap timer = Disposables.swap();

    private LineChannel channel;
    private @Nullable LineChannel probe;
    private boolean askedForHeartbeats;
    private boolean greeted;
    private boolean ending;
    private boolean retired;
    private @Nullable PendingJob oldestCancelled;
    private boolean hasAnswered;
    private boolean holdsSuspect;
    private long linesSent = 1;
    private long unansweredBytes;
    private int silentTicks;

    Connection(Cluster cluster, Endpoint server, Order order, Listener listener) {
        this.cluster = cluster;
        this.server = server;
        this.order = order;
        this.listener = listener;
        link = server.link;
        channel = greet();
        if (link.isRemote()) {
            Duration patience = cluster.settings.connectTimeout();
            Cut late = Cut.disconnected("no greeting from " + link + " within " + patience.toMillis() + " ms");
            timer.update(cluster.loop.schedule(() -> ended(late), patience.toNanos()));
        }
    }

    boolean isGreeted() {
        return greeted;
    }

    /** Whether it will take no more jobs. */
    boolean isEnding() {
        return ending || retired;
    }

    boolean hasAnswered() {
        return hasAnswered;
    }

    /** In the order of sending. A cancelled job stays here until the server has answered it. */
    Collection<PendingJob> unanswered() {
        return unanswered.values();
    }

    boolean accepts(PendingJob job, int maxJobs, long maxBytes) {
        return greeted
                && !isEnding()
                && !holdsSuspect
                && unanswered.size() < Math.min(maxJobs, job.maxJobsOnConnection())
                && unansweredBytes < maxBytes;
    }

    void send(PendingJob job) {
        channel.write(job.line().bytesFor(features));
        job.connection = this;
        job.lineOnConnection = ++linesSent;
        unanswered.put(linesSent, job);
        unansweredBytes += job.heldBytes();
        holdsSuspect = job.mustGoAlone();
    }

    /** Stops a job that is marked as done. */
    void cancel(PendingJob job) {
        if (features.contains("cancel")) {
            linesSent++;
            channel.write(ControlLines.cancelLine(job.lineOnConnection));
        }
    }

    /** Says that no job follows. The server's reply proves that it has dropped none. */
    void sendEnd() {
        if (greeted && !ending) {
            ending = true;
            channel.write(ControlLines.endLine());
        }
    }

    /** Sends what was written, and reads on or pauses. */
    void flush(boolean mayRead) {
        channel.flush();
        channel.setPaused(greeted && !mayRead);
    }

    /** Resets the connection, and tells the listener nothing more. */
    void close() {
        timer.dispose();
        channel.close();
        closeProbe();
    }

    @Override
    public void received(Reply reply) {
        if (reply.isResult()) {
            result(reply);
        } else if (reply.status().equals("hello") && !greeted) {
            hello(reply);
        } else if (reply.status().equals("end")) {
            end(End.read(reply.body()));
        }
    }

    @Override
    public void ended(Cut cut) {
        close();
        listener.ended(this, cut);
    }

    private LineChannel greet() {
        askedForHeartbeats = link.isRemote() && !cluster.withoutFeatures.contains(link);
        return new LineChannel(link, cluster, helloLine(), this);
    }

    private byte[] helloLine() {
        return new Hello(order, cluster.settings.token().orElse(null), askedForHeartbeats ? HEARTBEAT : null).toLine();
    }

    private void hello(Reply reply) {
        JsonValue offered = reply.body().toMap().get("features");
        if (offered == null) {
            cluster.withoutFeatures.add(link);
        } else {
            cluster.withoutFeatures.remove(link);
            offered.elements().forEach(feature -> features.add(feature.string()));
        }
        greeted = true;
        timer.update(cluster.loop.schedule(this::tick, TICK_NANOS));
        listener.greeted(this, reply);
    }

    private void result(Reply reply) {
        PendingJob job = unanswered.remove(reply.line());
        if (job == null) {
            throw new IllegalArgumentException("the server answered line " + reply.line() + ", where no job waits");
        }
        unansweredBytes -= job.heldBytes();
        hasAnswered = true;
        holdsSuspect = false;
        job.connection = null;
        listener.answered(this, job, reply);
    }

    private void end(End end) {
        if (end.reason().equals(End.INVALID_HELLO) && askedForHeartbeats && !greeted) {
            cluster.withoutFeatures.add(link);
            channel.close();
            channel = greet();
        } else if (end.reason().equals(End.DONE) && !(ending && unanswered.isEmpty())) {
            ended(Cut.disconnected("the server left a job unanswered"));
        } else {
            ended(new Cut(end.reason(), requireNonNullElse(end.message(), "the server ended it"), null));
        }
    }

    private void tick() {
        boolean hasHeartbeats = askedForHeartbeats && features.contains("heartbeat");
        boolean owesNothing = !link.isRemote() || (!hasHeartbeats && !ending && unanswered.isEmpty());
        if (channel.takeActivity() || owesNothing) {
            alive();
        } else {
            silentTicks++;
        }
        timer.update(cluster.loop.schedule(this::tick, TICK_NANOS));
        if (silentTicks >= FROZEN_TICKS) {
            ended(Cut.disconnected(link + " has been silent for " + silentTicks + " s"));
        } else if (isLeftToCancelledJobs()) {
            ended(new Cut(RESET, "its jobs were cancelled", null));
        } else if (silentTicks == PROBE_TICKS && !hasHeartbeats) {
            probe = new LineChannel(link, cluster, helloLine(), new Probe());
        }
    }

    /**
     * A 1.0.0 server takes no {@code cancel}, and one that has paused its reads sees none. So a connection on which a
     * cancelled job outlasts a tick gets no more jobs, and is reset once that harms no other.
     */
    private boolean isLeftToCancelledJobs() {
        retired |= oldestCancelled != null && oldestCancelled.connection != null;
        oldestCancelled = unanswered.values().stream()
                .filter(PendingJob::isDone)
                .findFirst()
                .orElse(null);
        return (retired || oldestCancelled != null)
                && unanswered.values().stream().allMatch(PendingJob::isDone);
    }

    private void alive() {
        silentTicks = 0;
        closeProbe();
    }

    private void closeProbe() {
        if (probe != null) {
            probe.close();
            probe = null;
        }
    }

    /** Only silence counts against a server: one that drains refuses connections, and still answers its jobs. */
    private final class Probe implements LineChannel.Receiver {
        @Override
        public void received(Reply reply) {
            alive();
        }

        @Override
        public void ended(Cut cut) {
            alive();
        }
    }
}
