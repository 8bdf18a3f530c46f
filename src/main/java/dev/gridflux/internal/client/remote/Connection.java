package dev.gridflux.internal.client.remote;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.internal.client.Cut;
import dev.gridflux.internal.client.Reply;
import dev.gridflux.internal.client.SentFields;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.wire.ControlLines;
import dev.gridflux.internal.wire.End;
import dev.gridflux.internal.wire.Hello;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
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

    /** The client's own reason for ending a connection, which holds nothing but cancelled jobs. */
    static final String RESET = "reset";

    /** What this client relies on. */
    private static final Set<String> NEEDED_FEATURES = Set.of("heartbeat", "cancel", "bits", "steps", "carry");

    interface Events {
        void greeted(Connection connection, Reply hello);

        void answered(Connection connection, TrackedJob job, Reply reply);

        /** The server lacked the job's field, and the job is to be sent again. */
        void missed(Connection connection, TrackedJob job);

        /** Its unanswered jobs will stay so. */
        void ended(Connection connection, Cut cut);
    }

    final Endpoint server;
    private final Cluster cluster;
    private final Link link;

    private final Events listener;
    private final Map<Long, TrackedJob> unanswered = new LinkedHashMap<>();

    private final Disposable.Swap timer = Disposables.swap();

    private final SentFields fields = new SentFields();
    private final LineChannel channel;
    private boolean greeted;
    private boolean ending;
    private boolean retired;
    private @Nullable TrackedJob oldestCancelled;
    private boolean hasAnswered;
    private boolean holdsSuspect;
    private long linesSent = 1;
    private long unansweredBytes;
    private int silentTicks;

    Connection(Cluster cluster, Endpoint server, Order order, Events listener) {
        this.cluster = cluster;
        this.server = server;
        this.listener = listener;
        link = server.link;
        channel = new LineChannel(
                link, cluster, new Hello(order, cluster.settings.token().orElse(null), HEARTBEAT).toLine(), this);
        Duration patience = cluster.settings.connectTimeout();
        Cut late = Cut.disconnected("no greeting from " + link + " within " + patience.toMillis() + " ms");
        timer.update(cluster.loop.schedule(() -> ended(late), patience.toNanos()));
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
    Collection<TrackedJob> unanswered() {
        return unanswered.values();
    }

    boolean accepts(TrackedJob job, int maxJobs, long maxBytes) {
        return greeted
                && !isEnding()
                && !holdsSuspect
                && unanswered.size() < Math.min(maxJobs, job.maxJobsOnConnection())
                && unansweredBytes < maxBytes
                && fields.hasRoomFor(job.pending);
    }

    void send(TrackedJob job) {
        job.connection = this;
        job.lineOnConnection = ++linesSent;
        channel.write(fields.send(job.pending, linesSent));
        unanswered.put(linesSent, job);
        unansweredBytes += job.pending.heldBytes();
        holdsSuspect = job.mustGoAlone();
    }

    /** Stops a job that is marked as done. */
    void cancel(TrackedJob job) {
        linesSent++;
        channel.writeControlLine(ControlLines.cancelLine(job.lineOnConnection));
    }

    /** Says that no job follows. The server's reply proves that it has dropped none. */
    void sendEnd() {
        if (greeted && !ending) {
            ending = true;
            channel.writeControlLine(ControlLines.endLine());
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

    private void hello(Reply reply) {
        JsonValue offered = reply.body().toMap().get("features");
        Set<String> features = new HashSet<>();
        if (offered != null) {
            offered.elements().forEach(feature -> features.add(feature.string()));
        }
        if (!features.containsAll(NEEDED_FEATURES)) {
            ended(new Cut(
                    End.INVALID_HELLO,
                    link + " is older than this client; upgrade servers before their clients",
                    null));
            return;
        }
        greeted = true;
        timer.update(cluster.loop.schedule(this::tick, TICK_NANOS));
        listener.greeted(this, reply);
    }

    private void result(Reply reply) {
        TrackedJob job = unanswered.get(reply.line());
        if (job == null) {
            throw new IllegalArgumentException("the server answered line " + reply.line() + ", where no job waits");
        }
        if (reply.outcome().equals(ErrorCode.MALFORMED_JSON.name()) && !job.isDone() && isJson(job.pending.line())) {
            // To a server, a cut may look like a half-close, after which it takes the start of a job for the last line.
            ended(Cut.disconnected("the server got only a part of a job"));
            return;
        }
        unanswered.remove(reply.line());
        unansweredBytes -= job.pending.heldBytes();
        hasAnswered = true;
        holdsSuspect = false;
        job.connection = null;
        if (fields.isMiss(job.pending, reply)) {
            listener.missed(this, job);
        } else {
            listener.answered(this, job, reply);
        }
    }

    private static boolean isJson(Line job) {
        return JsonValue.parseMembers(job.bytes(), job.start(), job.end(), JsonValue.MAX_DEPTH, 1) != null;
    }

    private void end(End end) {
        if (end.reason().equals(End.DONE) && !(ending && unanswered.isEmpty())) {
            ended(Cut.disconnected("the server left a job unanswered"));
        } else {
            ended(new Cut(end.reason(), requireNonNullElse(end.message(), "the server ended it"), null));
        }
    }

    private void tick() {
        silentTicks = channel.takeActivity() ? 0 : silentTicks + 1;
        timer.update(cluster.loop.schedule(this::tick, TICK_NANOS));
        if (silentTicks >= FROZEN_TICKS) {
            ended(Cut.disconnected(link + " has been silent for " + silentTicks + " s"));
        } else if (isLeftToCancelledJobs()) {
            ended(new Cut(RESET, "its jobs were cancelled", null));
        }
    }

    /**
     * A server that has paused its reads sees no {@code cancel}. So a connection on which a cancelled job outlasts a tick
     * gets no more jobs, and is reset once that harms no other.
     */
    private boolean isLeftToCancelledJobs() {
        retired |= oldestCancelled != null && oldestCancelled.connection != null;
        oldestCancelled = unanswered.values().stream()
                .filter(TrackedJob::isDone)
                .findFirst()
                .orElse(null);
        return (retired || oldestCancelled != null)
                && unanswered.values().stream().allMatch(TrackedJob::isDone);
    }
}
