package dev.gridflux.load.client;

import dev.gridflux.load.net.Target;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Jobs take turns on a few lasting streams, over TCP or WebSocket. A stream that ends is replaced for later jobs. */
final class StreamClient implements Client {
    /** Spares a server that is down a connection for every job. Jobs in between are lost. */
    private static final Duration RECONNECT_INTERVAL = Duration.ofSeconds(1);

    private final Target target;
    private final Duration readPause;
    private final List<ClientStream> streams = new ArrayList<>();
    private final Runnable onUnexpectedLine;
    private int turn;

    StreamClient(Target target, int connections, Duration readPause, Runnable onUnexpectedLine)
            throws IOException, InterruptedException {
        this.target = target;
        this.onUnexpectedLine = onUnexpectedLine;
        this.readPause = readPause;
        try {
            for (int i = 0; i < connections; i++) {
                streams.add(open());
                streams.get(i).awaitGreeting();
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private ClientStream open() {
        return ClientStream.open(target, readPause, onUnexpectedLine);
    }

    @Override
    public synchronized List<CompletableFuture<Reply>> send(List<byte[]> jobs) {
        turn = (turn + 1) % streams.size();
        if (streams.get(turn).hasEnded() && streams.get(turn).age().compareTo(RECONNECT_INTERVAL) > 0) {
            streams.set(turn, open());
        }
        return jobs.stream().map(streams.get(turn)::send).toList();
    }

    @Override
    public synchronized void finish(Duration timeout) throws InterruptedException {
        streams.forEach(ClientStream::sendEnd);
        long deadline = System.nanoTime() + timeout.toNanos();
        for (ClientStream stream : streams) {
            stream.awaitEnd(Duration.ofNanos(deadline - System.nanoTime()));
        }
    }

    @Override
    public synchronized void close() {
        streams.forEach(stream -> stream.end(new IOException("the run ended first")));
    }
}
