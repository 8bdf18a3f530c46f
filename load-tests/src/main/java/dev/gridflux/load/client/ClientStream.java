package dev.gridflux.load.client;

import dev.gridflux.load.net.EndLine;
import dev.gridflux.load.net.LineConnection;
import dev.gridflux.load.net.Target;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * One stream of jobs, with a thread that writes and one that reads, so that a server that stops reading holds up no
 * caller. It asks for completion order, because its jobs belong to users who do not wait for each other, and pairs
 * results with jobs by line number, so that jobs go out unchanged.
 */
final class ClientStream {
    private final long opened = System.nanoTime();
    private final BlockingQueue<byte[]> unwritten = new LinkedBlockingQueue<>();
    private final CountDownLatch greetedOrEnded = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Duration readPause;
    private final Runnable onUnexpectedLine;
    private final Thread writer;

    // Guarded by this.
    private final Map<Long, CompletableFuture<Reply>> unanswered = new HashMap<>();
    private long lastLine = 1;
    private @Nullable LineConnection connection;
    private @Nullable IOException endCause;

    private ClientStream(Target target, Duration readPause, Runnable onUnexpectedLine) {
        this.readPause = readPause;
        this.onUnexpectedLine = onUnexpectedLine;
        writer = daemon("load-writer", () -> connectAndWrite(target));
    }

    /** Returns at once. Jobs wait until the stream has connected. */
    static ClientStream open(Target target, Duration readPause, Runnable onUnexpectedLine) {
        ClientStream stream = new ClientStream(target, readPause, onUnexpectedLine);
        stream.writer.start();
        return stream;
    }

    void awaitGreeting() throws IOException, InterruptedException {
        greetedOrEnded.await();
        synchronized (this) {
            if (endCause != null) {
                throw endCause;
            }
        }
    }

    synchronized CompletableFuture<Reply> send(byte[] job) {
        if (endCause != null) {
            return CompletableFuture.failedFuture(endCause);
        }
        CompletableFuture<Reply> result = new CompletableFuture<>();
        unanswered.put(++lastLine, result);
        unwritten.add(job);
        return result;
    }

    void sendEnd() {
        unwritten.add(EndLine.request());
    }

    void awaitEnd(Duration timeout) throws InterruptedException {
        if (!ended.await(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
            end(new IOException("no result in time"));
        }
    }

    boolean hasEnded() {
        return ended.getCount() == 0;
    }

    Duration age() {
        return Duration.ofNanos(System.nanoTime() - opened);
    }

    /** Closes the connection, and fails every unanswered job. The first cause stands. */
    synchronized void end(IOException cause) {
        IOException first = endCause == null ? cause : endCause;
        endCause = first;
        unanswered.values().forEach(result -> result.completeExceptionally(first));
        unanswered.clear();
        unwritten.clear();
        writer.interrupt();
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (IOException e) {
            first.addSuppressed(e);
        }
        greetedOrEnded.countDown();
        ended.countDown();
    }

    private void connectAndWrite(Target target) {
        LineConnection open;
        try {
            open = LineConnection.open(target);
            adopt(open);
            greet(open, target);
        } catch (IOException e) {
            end(e);
            return;
        }
        daemon("load-reader", () -> readAll(open)).start();
        greetedOrEnded.countDown();
        try {
            while (true) {
                open.write(unwritten.take());
                if (unwritten.isEmpty()) {
                    open.flush();
                }
            }
        } catch (IOException | InterruptedException e) {
            // The reader ends the stream: it may yet get results, and the server's reason.
        }
    }

    private synchronized void adopt(LineConnection open) throws IOException {
        connection = open;
        if (endCause != null) {
            throw endCause;
        }
    }

    private static void greet(LineConnection open, Target target) throws IOException {
        Map<String, String> hello = new HashMap<>(Map.of("order", "completion"));
        target.settings().token().ifPresent(token -> hello.put("token", token));
        open.write(JsonMapper.shared().writeValueAsBytes(Map.of("hello", hello)));
        open.flush();
        Reply reply = Reply.of(open.read());
        if (!reply.status().equals("hello")) {
            throw new IOException(reply.status().equals("end") ? reply.endReason() : PostClient.NOT_GRIDFLUX);
        }
        open.allowSilence(Duration.ZERO);
    }

    private void readAll(LineConnection open) {
        try {
            while (true) {
                TimeUnit.NANOSECONDS.sleep(readPause.toNanos());
                receive(Reply.of(open.read()));
            }
        } catch (IOException e) {
            end(e);
        } catch (InterruptedException e) {
            end(new IOException(e));
        }
    }

    private void receive(Reply reply) throws IOException {
        if (reply.status().equals("end")) {
            throw new IOException(reply.endReason());
        }
        CompletableFuture<Reply> result;
        synchronized (this) {
            result = reply.isResult() ? unanswered.remove(reply.line()) : null;
        }
        if (result != null) {
            result.complete(reply);
        } else if (!hasEnded()) {
            onUnexpectedLine.run();
        }
    }

    static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }
}
