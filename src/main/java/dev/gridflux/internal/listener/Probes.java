package dev.gridflux.internal.listener;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.engine.Metrics;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.function.BooleanSupplier;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/** The health probes and {@code /metrics}. */
record Probes(Metrics metrics, BooleanSupplier ready, Scheduler blocking) {
    private static final String TEXT = "text/plain; charset=utf-8";
    private static final String PROMETHEUS = "text/plain; version=0.0.4; charset=utf-8";

    void addTo(HttpRouter router) {
        router.get("/health/live", exchange -> exchange.send(TEXT, Mono.just("live\n")));
        router.get("/health/ready", this::readiness);
        router.getPrivate("/metrics", this::metrics);
    }

    private Mono<Void> metrics(Exchange exchange) {
        return requireNonNull(exchange.credential()).operator()
                ? exchange.send(PROMETHEUS, Mono.fromCallable(metrics::scrape).subscribeOn(blocking))
                : exchange.refuse(
                        HttpResponseStatus.FORBIDDEN,
                        "the metrics need a token with the word operator on its line of tokenFile");
    }

    private Mono<Void> readiness(Exchange exchange) {
        if (ready.getAsBoolean()) {
            return exchange.send(TEXT, Mono.just("ready\n"));
        }
        exchange.response().status(HttpResponseStatus.SERVICE_UNAVAILABLE);
        return exchange.send(TEXT, Mono.just("not ready\n"));
    }
}
