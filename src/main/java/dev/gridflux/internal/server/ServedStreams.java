package dev.gridflux.internal.server;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.engine.LogLine;
import dev.gridflux.internal.engine.Piece;
import dev.gridflux.internal.engine.StreamStatus;
import dev.gridflux.internal.listener.Credential;
import dev.gridflux.internal.listener.RateLimitedLog;
import dev.gridflux.internal.listener.Tokens;
import dev.gridflux.internal.server.body.SpillLimitException;
import dev.gridflux.internal.wire.End;
import dev.gridflux.internal.wire.Framing;
import dev.gridflux.internal.wire.Order;
import io.netty.channel.Channel;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Flux;

/** The streams of all transports, as an operator sees them: in {@code /v1/streams}, the metrics and the log. */
final class ServedStreams {
    private static final Logger LOG = LoggerFactory.getLogger(ServedStreams.class);
    private static final String CONNECTION_LOST = "the connection was closed or lost";

    /** One entry of {@code /v1/streams}. */
    record Description(
            @Nullable String client,
            String transport,
            String address,
            long ageMs,
            long jobs,
            long answered,
            long errors,
            long bytesHeld,
            String waitingFor) {}

    private final Engine engine;
    private final Tokens tokens;
    private final ClientCounters counters;
    private final Map<ServedStream, ClientCounters.StreamTally> running = new ConcurrentHashMap<>();
    private final RateLimitedLog endings = new RateLimitedLog(line -> line.writeTo(LOG.atInfo()), "ended streams", 50);

    ServedStreams(Engine engine, Tokens tokens, ClientCounters counters) {
        this.engine = engine;
        this.tokens = tokens;
        this.counters = counters;
    }

    ServedStream open(
            String transport, Channel channel, Framing framing, Order order, @Nullable Credential credential) {
        return new ServedStream(engine, tokens, transport, channel, framing, order, credential);
    }

    /** Lists the stream for as long as its output lasts. */
    Flux<Piece> track(ServedStream stream, Flux<Piece> output) {
        return output.doFirst(() -> running.put(stream, counters.newTally()))
                .doOnComplete(() -> ended(stream, End.DONE))
                .doOnCancel(() -> ended(stream, CONNECTION_LOST))
                .doOnError(failure -> ended(stream, explain(failure)));
    }

    /** Those that the asker may see, the oldest first. */
    List<Description> describe(Credential asker) {
        return running.keySet().stream()
                .filter(stream -> stream.isVisibleTo(asker))
                .map(ServedStreams::describe)
                .sorted(Comparator.comparingLong(Description::ageMs).reversed())
                .toList();
    }

    long unanswered() {
        return running.keySet().stream()
                .map(stream -> stream.jobs.status())
                .mapToLong(status -> status.jobs() - status.answered())
                .sum();
    }

    /** Call it now and then, on a thread that may block. It looks at every stream. */
    void check() {
        running.keySet().forEach(ServedStream::stopIfTokenWithdrawn);
        publishCounts();
    }

    /** Call it often, on a thread that may block. */
    void flushLog() {
        endings.flush(System.nanoTime());
    }

    /** May block. */
    void publishCounts() {
        running.forEach(ServedStreams::count);
        counters.publish();
    }

    private void ended(ServedStream stream, String how) {
        ClientCounters.StreamTally tally = running.remove(stream);
        if (tally == null) {
            return;
        }
        count(stream, tally);
        String reason = stream.jobs.endReason();
        if (stream.tokenName() == null && End.UNAUTHORIZED.equals(reason)) {
            tokens.logRefusal(stream.offeredToken(), stream.address());
        } else if (stream.jobs.answered() > 0 || reason != null || !how.equals(End.DONE)) {
            // What is left out is a check that the port is open.
            endings.add(() -> LogLine.of(
                    "Stream ended: client={client} transport={transport} address={address} answered={answered} errors={errors} ms={ms} reason=\"{reason}\"",
                    stream.client(),
                    stream.transport(),
                    stream.address(),
                    stream.jobs.answered(),
                    stream.jobs.errors(),
                    stream.ageMillis(),
                    how.equals(End.DONE) ? requireNonNullElse(reason, how) : how));
        }
    }

    private static void count(ServedStream stream, ClientCounters.StreamTally tally) {
        String client = stream.tokenName();
        if (client != null) {
            tally.update(client, stream.jobs.answered(), stream.jobs.errors());
        }
    }

    private static Description describe(ServedStream stream) {
        StreamStatus status = stream.jobs.status();
        return new Description(
                stream.tokenName(),
                stream.transport(),
                stream.address(),
                stream.ageMillis(),
                status.jobs(),
                status.answered(),
                status.errors(),
                status.bytesHeld(),
                status.waitingFor());
    }

    /** Only the server's own words: another exception's message may quote the client. */
    private static String explain(Throwable failure) {
        boolean own = failure instanceof CancellationException || failure instanceof SpillLimitException;
        return own ? String.valueOf(failure.getMessage()) : CONNECTION_LOST;
    }
}
