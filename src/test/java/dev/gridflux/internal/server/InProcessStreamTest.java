package dev.gridflux.internal.server;

import dev.gridflux.internal.engine.JobStream;
import dev.gridflux.internal.engine.Piece;
import dev.gridflux.internal.wire.Order;
import dev.gridflux.testing.Lines;
import java.util.List;
import tools.jackson.databind.JsonNode;

class InProcessStreamTest extends StreamContract {
    @Override
    List<JsonNode> exchange(String ndjson) {
        JobStream stream = server.engine().open(Order.INPUT);
        return Lines.replies(stream.run(Lines.chunks(ndjson, 50_000)).map(Piece::take))
                .collectList()
                .block();
    }
}
