package dev.gridflux.internal.engine;

/**
 * A stream at one moment, as an operator sees it.
 *
 * @param jobs how many it has admitted
 * @param answered how many results have begun to be sent
 * @param errors how many of those are errors
 * @param waitingFor {@code client_read}, {@code memory}, {@code solver} or {@code client_send}: the first that applies
 */
public record StreamStatus(long jobs, long answered, long errors, long bytesHeld, String waitingFor) {}
