package dev.gridflux.internal.server;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.engine.ClientLimits;
import dev.gridflux.internal.engine.JobStream;
import dev.gridflux.internal.engine.Piece;
import dev.gridflux.internal.engine.share.Budget;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.listener.Exchange;
import dev.gridflux.internal.server.body.Gunzip;
import dev.gridflux.internal.server.body.SpillLimitException;
import dev.gridflux.internal.server.body.SpillSpace;
import dev.gridflux.internal.wire.End;
import dev.gridflux.internal.wire.Framing;
import dev.gridflux.internal.wire.Labels;
import dev.gridflux.internal.wire.Order;
import dev.gridflux.internal.wire.ResultLine;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.compression.DecompressionException;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.netty.FutureMono;
import reactor.netty.http.server.HttpServerResponse;

/** Jobs in the body of an HTTP request. */
record HttpTransport(
        ServedStreams streams, ClientLimits clientLimits, Limits limits, SpillSpace spillSpace, Gunzip gunzip) {

    /** For the BOM and line end that {@code maxLineBytes} does not count. */
    private static final int UNCOUNTED_BYTES = 16;

    private static final Map<ErrorCode, HttpResponseStatus> STATUSES = Map.of(
            ErrorCode.MALFORMED_JSON, HttpResponseStatus.BAD_REQUEST,
            ErrorCode.INVALID_JOB, HttpResponseStatus.BAD_REQUEST,
            ErrorCode.TOO_LARGE, HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
            ErrorCode.NOT_KEPT, HttpResponseStatus.CONFLICT,
            // Not 504, which gateways would retry.
            ErrorCode.TIMEOUT, HttpResponseStatus.UNPROCESSABLE_ENTITY,
            ErrorCode.UNAVAILABLE, HttpResponseStatus.SERVICE_UNAVAILABLE);

    /** NDJSON in and out. */
    Mono<Void> stream(Exchange exchange, Order order) {
        long length = HalfDuplexAdapter.contentLength(exchange);
        if (!isKnownEncoding(exchange)) {
            return refuseEncoding(exchange);
        }
        if (length > spillSpace.maxBytesPerRequest()) {
            return exchange.refuse(
                    HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
                    "a body with a Content-Length may have " + spillSpace.maxBytesPerRequest()
                            + " bytes (a quarter of maxSpillBytes), not " + length
                            + "; split it, compress it, or send it chunked");
        }
        Channel channel = Sockets.channel(exchange.request());
        ServedStream stream = streams.open("http", channel, Framing.LINES, order, exchange.credential());
        JobStream jobs = stream.jobs;
        HalfDuplexAdapter adapter = new HalfDuplexAdapter(channel, jobs, clientLimits, spillSpace);
        Flux<ByteBuffer> input = unpack(exchange, adapter.input(exchange, body(exchange, jobs)))
                .onErrorResume(DecoderException.class, damage -> {
                    jobs.stop(End.INVALID_BODY, describe(damage));
                    return Flux.never();
                });
        Supplier<HttpResponseStatus> status = () -> jobs.answered() == 0 && End.INVALID_BODY.equals(jobs.endReason())
                ? HttpResponseStatus.BAD_REQUEST
                : HttpResponseStatus.OK;
        // Or nginx would hold the results back until its buffer is full.
        exchange.response().header("X-Accel-Buffering", "no");
        return respond(
                exchange,
                "application/x-ndjson",
                adapter.output(run(channel, stream, input)).map(Piece::of),
                status);
    }

    /** One job, whose outcome is also the status. */
    Mono<Void> job(Exchange exchange) {
        if (!isKnownEncoding(exchange)) {
            return refuseEncoding(exchange);
        }
        Channel channel = Sockets.channel(exchange.request());
        ServedStream stream = streams.open("http", channel, Framing.DOCUMENT, Order.INPUT, exchange.credential());
        JobStream jobs = stream.jobs;
        AtomicLong size = new AtomicLong();
        // Once the job is sure to be too large, the rest is not worth unpacking.
        Flux<ByteBuffer> input = unpack(exchange, body(exchange, jobs))
                .takeUntil(chunk -> size.addAndGet(chunk.remaining()) > limits.maxLineBytes() + UNCOUNTED_BYTES);
        Flux<Piece> output =
                run(channel, stream, input).switchIfEmpty(Mono.fromSupplier(() -> Piece.of(notTaken(jobs))));
        // A short result leaves in one write with its headers, where chunks would take three.
        AtomicReference<byte @Nullable []> whole = new AtomicReference<>();
        Flux<Piece> chunks = output.index().handle((piece, rest) -> {
            if (piece.getT1() == 0 && isShortLine(piece.getT2().bytes())) {
                whole.set(piece.getT2().take());
            } else {
                rest.next(piece.getT2());
            }
        });
        return respond(exchange, "application/json", chunks, () -> status(jobs)).then(Mono.defer(() -> {
            byte[] line = whole.get();
            return line == null || exchange.response().hasSentHeaders()
                    ? Mono.empty()
                    : exchange.response()
                            .status(status(jobs))
                            .sendByteArray(Mono.just(line))
                            .then();
        }));
    }

    private static boolean isShortLine(byte[] piece) {
        return piece.length <= Budget.SMALL_LINE_BYTES && piece[piece.length - 1] == '\n';
    }

    /** What comes after the stream's end is dropped here, before it costs disk or time. */
    private static Flux<ByteBuffer> body(Exchange exchange, JobStream jobs) {
        return exchange.request().receive().asByteBuffer().filter(chunk -> jobs.endReason() == null);
    }

    /** A stream goes on reading its input after its end, which must not outlast the response. */
    private static Flux<Piece> run(Channel channel, ServedStream stream, Flux<ByteBuffer> input) {
        Sinks.Empty<Void> ended = Sinks.empty();
        return ClientConnection.of(channel)
                .run(stream, input.takeUntilOther(ended.asMono()))
                .doFinally(signal -> ended.tryEmitEmpty());
    }

    /** Headers wait for the first piece: by then the status is known, and any "100 Continue" has been sent. */
    private static Mono<Void> respond(
            Exchange exchange, String contentType, Flux<Piece> output, Supplier<HttpResponseStatus> status) {
        Channel channel = Sockets.channel(exchange.request());
        HttpServerResponse response = exchange.response().header(HttpHeaderNames.CONTENT_TYPE, contentType);
        if (isHttp10(exchange)) {
            // It has no chunks, so the end of the connection ends the body.
            response.chunkedTransfer(false).keepAlive(false);
        }
        if (ClientConnection.of(channel).isOverLimit()) {
            // Kept in a client's pool, this connection would be refused for ever.
            response.keepAlive(false);
        }
        return output.concatMap(
                        piece -> (response.hasSentHeaders()
                                        ? response
                                        : response.status(status.get()).sendHeaders())
                                .then()
                                .then(FutureMono.deferFuture(() -> channel.writeAndFlush(
                                        new DefaultHttpContent(Unpooled.wrappedBuffer(piece.bytes())))))
                                .doOnSuccess(written -> piece.confirm()),
                        0)
                .then()
                .onErrorResume(failure -> response.hasSentHeaders() ? Mono.error(failure) : refuse(exchange, failure))
                .onErrorResume(failure -> Sockets.closeAfter(channel, failure));
    }

    private static Mono<Void> refuse(Exchange exchange, Throwable failure) {
        if (failure instanceof DecoderException damage) {
            return exchange.refuse(HttpResponseStatus.BAD_REQUEST, describe(damage));
        }
        if (failure instanceof SpillLimitException) {
            return exchange.refuse(HttpResponseStatus.SERVICE_UNAVAILABLE, failure.getMessage() + "; try again later");
        }
        return Mono.error(failure);
    }

    private Flux<ByteBuffer> unpack(Exchange exchange, Flux<ByteBuffer> body) {
        return encodings(exchange).isEmpty() ? body : gunzip.unpack(body);
    }

    private static boolean isHttp10(Exchange exchange) {
        return exchange.request().version().equals(HttpVersion.HTTP_1_0);
    }

    private static boolean isKnownEncoding(Exchange exchange) {
        return List.of(List.of(), List.of("gzip"), List.of("x-gzip")).contains(encodings(exchange));
    }

    private static List<String> encodings(Exchange exchange) {
        if (exchange.header(HttpHeaderNames.CONTENT_ENCODING) == null) {
            return List.of();
        }
        return exchange.request().requestHeaders().getAll(HttpHeaderNames.CONTENT_ENCODING).stream()
                .flatMap(header -> Stream.of(header.split(",")))
                .map(encoding -> encoding.strip().toLowerCase(Locale.ROOT))
                .filter(encoding -> !encoding.isEmpty() && !encoding.equals("identity"))
                .toList();
    }

    private static Mono<Void> refuseEncoding(Exchange exchange) {
        exchange.response().header(HttpHeaderNames.ACCEPT_ENCODING, "gzip");
        return exchange.refuse(
                HttpResponseStatus.UNSUPPORTED_MEDIA_TYPE,
                "Content-Encoding must be gzip or absent, not " + Errors.quote(String.join(", ", encodings(exchange))));
    }

    private static String describe(DecoderException damage) {
        return "the " + (damage instanceof DecompressionException ? "gzip " : "") + "body is damaged or cut short: "
                + damage.getMessage();
    }

    private static HttpResponseStatus status(JobStream jobs) {
        if (jobs.answered() == 0) {
            return End.UNAUTHORIZED.equals(jobs.endReason())
                    ? HttpResponseStatus.UNAUTHORIZED
                    : HttpResponseStatus.SERVICE_UNAVAILABLE;
        }
        ErrorCode error = jobs.lastError();
        return error == null
                ? HttpResponseStatus.OK
                : STATUSES.getOrDefault(error, HttpResponseStatus.INTERNAL_SERVER_ERROR);
    }

    private static byte[] notTaken(JobStream jobs) {
        JobException error = JobException.of(ErrorCode.UNAVAILABLE, "the job was not taken: " + jobs.endReason());
        return new ResultLine.Failed(Labels.ofLine(1), error)
                .writer()
                .finish(new Output())
                .toByteArray();
    }
}
