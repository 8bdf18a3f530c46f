package dev.gridflux.internal.pipeline;

import dev.gridflux.internal.protocol.Framing;
import dev.gridflux.internal.protocol.Order;
import dev.gridflux.internal.protocol.Token;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a transport wants its stream treated.
 *
 * @param order applies unless a {@code hello} asks otherwise
 * @param token if set, a {@code hello} must give it before any job
 * @param discardsRest whether input that comes after the stream's end is read and dropped rather than cancelled. A
 *     socket needs that: closing it with unread input sends a reset, which can erase the last results.
 */
public record StreamOptions(
        Framing framing, Order order, @Nullable Token token, boolean discardsRest, Supplier<String> client) {
    public static StreamOptions inProcess(Framing framing, Order order) {
        return new StreamOptions(framing, order, null, false, () -> "client=local");
    }
}
