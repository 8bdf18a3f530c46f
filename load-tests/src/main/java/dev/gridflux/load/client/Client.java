package dev.gridflux.load.client;

import dev.gridflux.load.net.Target;
import dev.gridflux.load.net.Transport;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Sends each job once, and pairs it with its result. Any thread may call it. */
public interface Client extends AutoCloseable {
    /**
     * Returns once the server has accepted the client and its token.
     *
     * @param connections how many lasting connections the jobs take turns on; HTTP opens as many as it needs
     * @param readPause how long a lasting connection reads nothing before each result
     * @param onUnexpectedLine hears of each line that answers no job, such as a second result for one
     */
    static Client connect(Target target, int connections, Duration readPause, Runnable onUnexpectedLine)
            throws IOException, InterruptedException {
        return target.transport() == Transport.HTTP && readPause.isZero()
                ? new PostClient(target, onUnexpectedLine)
                : new StreamClient(target, connections, readPause, onUnexpectedLine);
    }

    /** Sends the jobs together. A job's future fails with an {@link IOException} once its result cannot come. */
    List<CompletableFuture<Reply>> send(List<byte[]> jobs);

    /** Takes no more jobs, and waits for what the server still has to say. */
    void finish(Duration timeout) throws InterruptedException;

    @Override
    void close();
}
