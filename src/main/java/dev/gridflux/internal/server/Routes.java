package dev.gridflux.internal.server;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.listener.Exchange;
import dev.gridflux.internal.listener.HttpRouter;
import dev.gridflux.internal.listener.Listener;
import dev.gridflux.internal.wire.Order;
import dev.gridflux.internal.wire.ServerInfo;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Mono;

/** The paths that a server has besides the probes. */
record Routes(HttpTransport http, WebSocketTransport webSocket, ServedStreams streams, ServerInfo info) {
    void addTo(Listener listener) {
        HttpRouter router = listener.router();
        router.post("/v1/job", http::job);
        router.post("/v1/stream", exchange -> http.stream(exchange, order(exchange)));
        router.webSocket("/v1/ws", exchange -> webSocket.upgrade(exchange, order(exchange)));
        router.get("/v1/info", exchange -> exchange.sendJson(Mono.just(info)));
        router.getPrivate(
                "/v1/streams",
                exchange -> exchange.sendJson(Mono.fromSupplier(
                                () -> Map.of("streams", streams.describe(requireNonNull(exchange.credential()))))
                        .subscribeOn(listener.housekeeping())));
        StaticFiles.load().forEach((path, file) -> router.get(path, exchange -> file.send(exchange.response())));
    }

    private static Order order(Exchange exchange) {
        List<String> given =
                new QueryStringDecoder(exchange.request().uri()).parameters().get("order");
        return given == null ? Order.INPUT : Order.of(given.get(0));
    }
}
