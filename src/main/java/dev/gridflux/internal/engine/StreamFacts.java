package dev.gridflux.internal.engine;

import dev.gridflux.internal.engine.share.KeptStores;
import dev.gridflux.internal.formats.KeptStore;
import java.util.function.Supplier;

/** All that a worker may know of a job's stream. */
final class StreamFacts {
    final Peer peer;
    final Supplier<String> client;
    final KeptStore keptStore;

    /** Whether a result has the member {@code line}. It is set before the stream starts. */
    volatile boolean numbersResults = true;

    /** Set by any thread once the work is to stop. */
    volatile boolean isAbandoned;

    StreamFacts(Peer peer, KeptStores stores) {
        this.peer = peer;
        client = peer::client;
        keptStore = stores.of(client);
    }
}
