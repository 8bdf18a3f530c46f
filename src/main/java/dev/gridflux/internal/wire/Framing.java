package dev.gridflux.internal.wire;

/** How a stream's bytes divide into jobs. */
public enum Framing {
    /** NDJSON: a job a line, with blank lines and control lines. */
    LINES,

    /** All the bytes are one job, in any JSON layout. */
    DOCUMENT
}
