package dev.gridflux.internal.listener;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.internal.json.JsonLines;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/**
 * A request and its response.
 *
 * @param credential who asks; null if the request needed a token and bore no valid one
 */
public record Exchange(
        HttpServerRequest request,
        HttpServerResponse response,
        @Nullable Credential credential) {
    public @Nullable String header(CharSequence name) {
        return request.requestHeaders().get(name);
    }

    public boolean asksForWebSocket() {
        return request.requestHeaders().containsValue(HttpHeaderNames.UPGRADE, "websocket", true);
    }

    public Mono<Void> send(String contentType, Mono<String> body) {
        return response.header(HttpHeaderNames.CONTENT_TYPE, contentType)
                .sendString(body, UTF_8)
                .then();
    }

    public Mono<Void> sendJson(Mono<?> value) {
        return send("application/json", value.map(it -> new String(JsonLines.of(it), UTF_8)));
    }

    public Mono<Void> refuse(HttpResponseStatus status, String message) {
        response.status(status);
        return sendJson(Mono.just(Map.of("message", message)));
    }
}
