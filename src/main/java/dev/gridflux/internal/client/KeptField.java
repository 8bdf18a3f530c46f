package dev.gridflux.internal.client;

import dev.gridflux.internal.wire.Line;

/**
 * A field that jobs name in place of sending it.
 *
 * @param keepJob gives it to a solver that lacks it
 */
public record KeptField(String name, Line keepJob) {}
