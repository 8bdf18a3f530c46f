package dev.gridflux.load.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.load.net.EndLine;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.LineBasedFrameDecoder;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.WebsocketServerSpec;
import reactor.netty.tcp.TcpServer;

/** Stock Reactor Netty around a function from a job to its result, on free loopback ports. */
public final class LineServer {
    private static final String HOST = "127.0.0.1";
    private static final int MAX_LINE_BYTES = 32 << 20;
    private static final int JOBS_AT_ONCE = 16;
    private static final byte[] HELLO = "{\"hello\":".getBytes(UTF_8);
    private static final byte[] HELLO_REPLY = "{\"status\":\"hello\",\"hello\":{}}".getBytes(UTF_8);

    /** What the server does with a job. Neither the job nor its result has a line end. */
    public interface Solver {
        Publisher<byte[]> solve(long line, byte[] job);
    }

    private final Solver solver;

    private LineServer(Solver solver) {
        this.solver = solver;
    }

    /** Prints its addresses as the real server does, and serves until the process ends. */
    public static void serve(Solver solver) {
        LineServer server = new LineServer(solver);
        DisposableServer tcp = server.bindTcp();
        int port = server.bindHttp().port();
        System.err.printf("tcp://%s:%d%nws://%s:%d/v1/ws%nhttp://%s:%d/%n", HOST, tcp.port(), HOST, port, HOST, port);
        tcp.onDispose().block();
    }

    private DisposableServer bindTcp() {
        return TcpServer.create()
                .host(HOST)
                .port(0)
                .doOnConnection(connection -> connection.addHandlerLast(new LineBasedFrameDecoder(MAX_LINE_BYTES)))
                .handle((in, out) -> out.send(stream(in.receive().asByteArray()).map(LineServer::withLineEnd)))
                .bindNow();
    }

    /** A WebSocket message and a request's body each hold one line. */
    private DisposableServer bindHttp() {
        WebsocketServerSpec frames = WebsocketServerSpec.builder()
                .maxFramePayloadLength(MAX_LINE_BYTES)
                .build();
        return HttpServer.create()
                .host(HOST)
                .port(0)
                .route(routes -> routes.ws(
                                "/v1/ws",
                                (in, out) ->
                                        out.sendByteArray(stream(in.receive().asByteArray())),
                                frames)
                        .get("/v1/info", (request, response) -> response.sendString(Mono.just("{}")))
                        .post(
                                "/v1/job",
                                (request, response) -> response.send(stream(request.receive()
                                                .aggregate()
                                                .asByteArray()
                                                .flux())
                                        .map(LineServer::withLineEnd))))
                .bindNow();
    }

    /** Answers the end line in its turn, and leaves closing to the client: a cancelled input would lose results. */
    private Flux<byte[]> stream(Flux<byte[]> lines) {
        AtomicLong lineCount = new AtomicLong();
        AtomicLong jobCount = new AtomicLong();
        return lines.flatMapSequential(
                line -> {
                    long number = lineCount.incrementAndGet();
                    if (number == 1 && Arrays.mismatch(line, HELLO) == HELLO.length) {
                        return Mono.just(HELLO_REPLY);
                    }
                    if (EndLine.isRequest(line)) {
                        return Mono.just(EndLine.reply(jobCount.get(), number));
                    }
                    jobCount.incrementAndGet();
                    return solver.solve(number, line);
                },
                JOBS_AT_ONCE);
    }

    private static ByteBuf withLineEnd(byte[] result) {
        byte[] line = Arrays.copyOf(result, result.length + 1);
        line[result.length] = '\n';
        return Unpooled.wrappedBuffer(line);
    }
}
