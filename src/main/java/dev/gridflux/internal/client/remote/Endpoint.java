package dev.gridflux.internal.client.remote;

import dev.gridflux.internal.client.Cut;
import dev.gridflux.internal.wire.End;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** What one dispatcher knows of one server: its connections, how fast it answers, and when to try it again. */
final class Endpoint {
    private static final long MIN_BACKOFF_NANOS = 100_000_000;
    private static final long MAX_BACKOFF_NANOS = 3_000_000_000L;

    /** The past counts half after this long. */
    private static final long HALF_LIFE_NANOS = 30_000_000_000L;

    /** The share of a server that has answered nothing yet. */
    private static final int MIN_SHARE = 16;

    final Link link;
    final List<Connection> connections = new ArrayList<>();

    /** Why it was last lost; null from its next greeting on. */
    @Nullable
    Cut failure;

    /** The job that was alone on the connection which was last lost, until it is known whether the server lives. */
    @Nullable
    TrackedJob suspect;

    private long failedNanos;
    private long backoffNanos;
    private int failuresInARow;
    private long pausedUntilNanos;

    private int unanswered;
    private long recentAnswers;
    private long recentBusyNanos;
    private long countedNanos;
    private long halvedNanos;

    Endpoint(Link link, long now) {
        this.link = link;
        pausedUntilNanos = now;
        halvedNanos = now;
    }

    boolean isUp() {
        return connections.stream().anyMatch(Connection::isGreeted);
    }

    /**
     * Whether it holds its share of jobs. Shares follow the recent answers, so that all servers need equally long for
     * what they hold, and a slow one is not left with the end of a batch.
     */
    boolean hasItsShare() {
        return unanswered >= share();
    }

    /** Among idle servers that is the one which has been busy least, so single jobs too favour the fast. */
    boolean isLessLoadedThan(Endpoint other) {
        long difference = unanswered * other.share() - other.unanswered * share();
        return difference != 0 ? difference < 0 : recentBusyNanos < other.recentBusyNanos;
    }

    void countUnanswered(int change, long now) {
        recentBusyNanos += unanswered > 0 ? now - countedNanos : 0;
        countedNanos = now;
        unanswered += change;
        long halvings = Math.min((now - halvedNanos) / HALF_LIFE_NANOS, Long.SIZE - 1);
        if (halvings > 0) {
            recentAnswers >>= halvings;
            recentBusyNanos >>= halvings;
            halvedNanos = now;
        }
    }

    void answered() {
        recentAnswers++;
        failuresInARow = 0;
    }

    /** It has said that it is unavailable, and gets no jobs for a moment. */
    void pause(long now) {
        pausedUntilNanos = now + jittered(2 * MIN_BACKOFF_NANOS);
    }

    long nanosUntilUnpaused(long now) {
        return pausedUntilNanos - now;
    }

    void failed(Cut cut, long now) {
        failure = cut;
        failedNanos = now;
        backoffNanos = jittered(Math.min(MAX_BACKOFF_NANOS, MIN_BACKOFF_NANOS << Math.min(++failuresInARow, 20)));
    }

    /** Whether it has refused the token or the {@code hello}, which no retry will change. */
    boolean refusesClient() {
        return failure != null && (failure.is(End.UNAUTHORIZED) || failure.is(End.INVALID_HELLO));
    }

    /** Whether it has failed at that time or later, or for good. */
    boolean hasFailedSince(long nanos) {
        return refusesClient() || (failure != null && failedNanos - nanos >= 0);
    }

    long nanosUntilReconnect(long now) {
        return failure == null ? 0 : failedNanos + backoffNanos - now;
    }

    /** Shortens the backoff, so that a last attempt is made at the deadline. */
    void reconnectBy(long deadlineNanos) {
        if (!hasFailedSince(deadlineNanos)) {
            backoffNanos = Math.min(backoffNanos, Math.max(MIN_BACKOFF_NANOS, deadlineNanos - failedNanos));
        }
    }

    private long share() {
        return MIN_SHARE + recentAnswers / 4;
    }

    private static long jittered(long nanos) {
        return ThreadLocalRandom.current().nextLong(nanos / 2, nanos + 1);
    }
}
