package dev.gridflux.internal.client.remote;

import reactor.core.publisher.Flux;

/** A way to a server. Its {@code toString} names it in messages. */
interface Link {
    /**
     * Opens one stream per subscription: NDJSON sent and received at the same time. Each chunk sent holds whole lines;
     * those received fall anywhere. Cancelling stops the stream's work.
     */
    Flux<byte[]> exchange(Flux<byte[]> chunks);
}
