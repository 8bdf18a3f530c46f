package dev.gridflux.internal.engine;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * How long a server bears with its clients, and they with it.
 *
 * @param stallTimeout how long a client may be too slow while others wait for the memory that it holds
 * @param idleTimeout how long it may move nothing at all
 * @param maxWait how long a job may wait to start; null for as long as it takes
 */
public record ClientLimits(
        Duration stallTimeout,
        Duration idleTimeout,
        @Nullable Duration maxWait) {
    /** For streams within the process, whose client is the program itself. */
    public static final ClientLimits NONE =
            new ClientLimits(ChronoUnit.CENTURIES.getDuration(), ChronoUnit.CENTURIES.getDuration(), null);
}
