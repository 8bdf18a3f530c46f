package dev.gridflux.load.client;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.load.net.Target;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Flow;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Posts a lone job to {@code /v1/job} and a batch to {@code /v1/stream}, on pooled connections. */
final class PostClient implements Client {
    static final String TOKEN_REFUSED = "the token is missing or was refused; set GRIDFLUX_TOKEN";
    static final String NOT_GRIDFLUX = "what answers there is not this transport of a Gridflux server";

    /** More requests wait, so that a slow server does not use up this machine's sockets. */
    private static final int MAX_CONNECTIONS = 1000;

    /** Without a limit, jobs that arrive during a slow TLS handshake each start another, which slows them all. */
    private static final int MAX_CONNECTING = 4;

    private final Target target;
    private final HttpClient http;
    private final HttpRequest.Builder jobRoute;
    private final HttpRequest.Builder streamRoute;
    private final ExecutorService sender =
            Executors.newSingleThreadExecutor(work -> ClientStream.daemon("load-sender", work));
    private final Semaphore connections = new Semaphore(MAX_CONNECTIONS);
    private final Semaphore connecting = new Semaphore(MAX_CONNECTING);
    private final Runnable onUnexpectedLine;

    PostClient(Target target, Runnable onUnexpectedLine) throws IOException, InterruptedException {
        this.target = target;
        this.onUnexpectedLine = onUnexpectedLine;
        Duration timeout = target.settings().connectTimeout();
        http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(target.tls())
                .connectTimeout(timeout)
                .executor(Runnable::run)
                .build();
        jobRoute = route("/v1/job").header("Content-Type", "application/json");
        streamRoute = route("/v1/stream").header("Content-Type", "application/x-ndjson");
        int status = http.send(route("/v1/info").timeout(timeout).build(), BodyHandlers.discarding())
                .statusCode();
        if (status != HTTP_OK) {
            throw status == HTTP_UNAUTHORIZED ? noResult(status) : new IOException(NOT_GRIDFLUX + ": HTTP " + status);
        }
    }

    private HttpRequest.Builder route(String route) {
        HttpRequest.Builder request = HttpRequest.newBuilder(target.uri().resolve(target.path(route)));
        target.settings().token().ifPresent(token -> request.header("Authorization", "Bearer " + token));
        return request;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback handles both outcomes.
    public List<CompletableFuture<Reply>> send(List<byte[]> jobs) {
        List<CompletableFuture<Reply>> results = Stream.generate(CompletableFuture<Reply>::new)
                .limit(jobs.size())
                .toList();
        sender.execute(() -> {
            connections.acquireUninterruptibly();
            connecting.acquireUninterruptibly();
            CompletableFuture<Boolean> connected = new CompletableFuture<>();
            connected.thenRun(connecting::release);
            HttpRequest request = request(jobs, () -> connected.complete(true));
            http.sendAsync(request, BodyHandlers.ofString(UTF_8)).whenComplete((response, failure) -> {
                connected.complete(false);
                if (failure == null) {
                    receive(response, results);
                } else {
                    results.forEach(result -> result.completeExceptionally(failure));
                }
                connections.release();
            });
        });
        return results;
    }

    /** The client asks for a request's body once it has a connection for it. */
    private HttpRequest request(List<byte[]> jobs, Runnable onConnected) {
        boolean lone = jobs.size() == 1;
        BodyPublisher body = BodyPublishers.ofByteArray(lone ? jobs.get(0) : asLines(jobs));
        Flow.Publisher<ByteBuffer> watched = subscriber -> {
            onConnected.run();
            body.subscribe(subscriber);
        };
        return (lone ? jobRoute : streamRoute)
                .copy()
                .POST(BodyPublishers.fromPublisher(watched, body.contentLength()))
                .build();
    }

    private static byte[] asLines(List<byte[]> jobs) {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        for (byte[] job : jobs) {
            lines.writeBytes(job);
            lines.write('\n');
        }
        return lines.toByteArray();
    }

    private void receive(HttpResponse<String> response, List<CompletableFuture<Reply>> results) {
        boolean[] answered = new boolean[results.size()];
        response.body()
                .lines()
                .map(line -> Reply.of(line.getBytes(UTF_8)))
                .filter(Reply::isResult)
                .forEach(reply -> {
                    int index = results.size() == 1 ? 0 : (int) reply.line() - 1;
                    if (index < 0 || index >= answered.length || answered[index]) {
                        onUnexpectedLine.run();
                    } else {
                        answered[index] = true;
                        results.get(index).complete(reply);
                    }
                });
        results.stream()
                .filter(result -> !result.isDone())
                .forEach(result -> result.completeExceptionally(noResult(response.statusCode())));
    }

    private static IOException noResult(int status) {
        return new IOException(status == HTTP_UNAUTHORIZED ? TOKEN_REFUSED : "HTTP " + status + " without a result");
    }

    @Override
    public void finish(Duration timeout) throws InterruptedException {
        sender.shutdown();
        if (sender.awaitTermination(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
            connections.tryAcquire(MAX_CONNECTIONS, timeout.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    @Override
    public void close() {
        sender.shutdownNow();
    }
}
