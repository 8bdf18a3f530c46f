package dev.gridflux.internal.listener;

import dev.gridflux.internal.formats.Errors;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/**
 * Decides who may ask, and which handler answers. {@code /v1/*} and {@code /metrics} need a token, if there are tokens.
 * A handler may throw an {@link IllegalArgumentException}, which becomes status 400.
 */
public final class HttpRouter {
    private static final String BEARER = "Bearer ";

    private record Handler(HttpMethod method, boolean isWebSocket, Function<Exchange, Mono<Void>> handler) {
        String allowedMethods() {
            return method.equals(HttpMethod.GET) ? "GET, HEAD, OPTIONS" : method + ", OPTIONS";
        }
    }

    private final Map<String, Handler> routes = new HashMap<>();
    private final Tokens tokens;
    private final Origins origins;

    HttpRouter(Tokens tokens, Origins origins) {
        this.tokens = tokens;
        this.origins = origins;
    }

    public void get(String path, Function<Exchange, Mono<Void>> handler) {
        routes.put(path, new Handler(HttpMethod.GET, false, handler));
    }

    /** A path that tells of the server's clients. Where no token guards it, it does not answer to a foreign name. */
    public void getPrivate(String path, Function<Exchange, Mono<Void>> handler) {
        get(path, exchange -> {
            String host = exchange.header(HttpHeaderNames.HOST);
            if (tokens.anonymous() == null || !origins.mayBeRebound(host)) {
                return handler.apply(exchange);
            }
            tokens.logRefusal(
                    Addresses.format(exchange.request().remoteAddress()),
                    "the Host " + Errors.quote(String.valueOf(host)) + " is not that of any of allowedOrigins");
            return exchange.refuse(
                    HttpResponseStatus.FORBIDDEN,
                    "without a token, this path answers only to a loopback name or the host of one of allowedOrigins");
        });
    }

    public void post(String path, Function<Exchange, Mono<Void>> handler) {
        routes.put(path, new Handler(HttpMethod.POST, false, handler));
    }

    /** A browser cannot set a header on a WebSocket, so without one the handler must ask for the token itself. */
    public void webSocket(String path, Function<Exchange, Mono<Void>> handler) {
        routes.put(path, new Handler(HttpMethod.GET, true, handler));
    }

    Mono<Void> handle(HttpServerRequest request, HttpServerResponse response) {
        Exchange exchange = new Exchange(request, response, tokens.anonymous());
        response.header("X-Content-Type-Options", "nosniff");
        String origin = exchange.header(HttpHeaderNames.ORIGIN);
        if (origin != null && !origins.isOwn(origin, exchange.header(HttpHeaderNames.HOST))) {
            if (!origins.isAllowed(origin)) {
                tokens.logRefusal(
                        Addresses.format(request.remoteAddress()),
                        "the Origin " + Errors.quote(origin) + " is not in allowedOrigins");
                return exchange.refuse(HttpResponseStatus.FORBIDDEN, "this Origin is not allowed (allowedOrigins)");
            }
            response.header(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, origin).header(HttpHeaderNames.VARY, "Origin");
        }
        if (request.requestHeaders().getAll(HttpHeaderNames.TRANSFER_ENCODING).stream()
                .anyMatch(coding -> !coding.strip().equalsIgnoreCase("chunked"))) {
            response.keepAlive(false);
            return exchange.refuse(
                    HttpResponseStatus.NOT_IMPLEMENTED,
                    "Transfer-Encoding must be chunked; gzip goes in Content-Encoding");
        }
        try {
            return authenticate(exchange, request.fullPath());
        } catch (IllegalArgumentException e) {
            return exchange.refuse(HttpResponseStatus.BAD_REQUEST, String.valueOf(e.getMessage()));
        }
    }

    private Mono<Void> authenticate(Exchange exchange, String path) {
        HttpServerRequest request = exchange.request();
        Handler route = routes.get(path);
        if (route != null && request.method().equals(HttpMethod.OPTIONS)) {
            return options(exchange.response(), route);
        }
        String header = exchange.header(HttpHeaderNames.AUTHORIZATION);
        boolean guarded = exchange.credential() == null && (path.startsWith("/v1/") || path.equals("/metrics"));
        if (!guarded || (header == null && route != null && route.isWebSocket() && exchange.asksForWebSocket())) {
            return dispatch(exchange, route);
        }
        String secret = bearerToken(header);
        Credential credential = secret == null ? null : tokens.authenticate(secret);
        if (credential == null) {
            tokens.logRefusal(secret != null, Addresses.format(request.remoteAddress()));
            exchange.response().header(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer");
            return exchange.refuse(HttpResponseStatus.UNAUTHORIZED, "send the server's token as Authorization: Bearer");
        }
        return dispatch(new Exchange(request, exchange.response(), credential), route);
    }

    private Mono<Void> dispatch(Exchange exchange, @Nullable Handler route) {
        if (route == null) {
            String hint = routes.containsKey("/v1/job") ? "; jobs go to POST /v1/job" : "";
            return exchange.refuse(HttpResponseStatus.NOT_FOUND, "no such path" + hint);
        }
        HttpMethod method = exchange.request().method();
        if (!route.method().equals(method.equals(HttpMethod.HEAD) ? HttpMethod.GET : method)) {
            exchange.response().header(HttpHeaderNames.ALLOW, route.allowedMethods());
            return exchange.refuse(HttpResponseStatus.METHOD_NOT_ALLOWED, "this path takes " + route.method());
        }
        return route.handler().apply(exchange);
    }

    private static Mono<Void> options(HttpServerResponse response, Handler route) {
        return response.status(HttpResponseStatus.NO_CONTENT)
                .header(HttpHeaderNames.ALLOW, route.allowedMethods())
                .header(
                        HttpHeaderNames.ACCESS_CONTROL_ALLOW_METHODS,
                        route.method().name())
                .header(HttpHeaderNames.ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type, Content-Encoding")
                .send();
    }

    private static @Nullable String bearerToken(@Nullable String header) {
        return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? header.substring(BEARER.length()).strip()
                : null;
    }
}
