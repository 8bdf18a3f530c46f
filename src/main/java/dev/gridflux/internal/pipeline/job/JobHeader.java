package dev.gridflux.internal.pipeline.job;

import dev.gridflux.internal.protocol.Labels;

/**
 * What is known of a job in every state.
 *
 * @param lineBytes the memory reserved for its line
 * @param workingBytes the memory reserved to validate and solve it
 */
public record JobHeader(Labels labels, String problem, long lineBytes, long workingBytes) {
    /** Stands for the problem of a job that failed before naming one. */
    public static final String NO_PROBLEM = "unknown";
}
