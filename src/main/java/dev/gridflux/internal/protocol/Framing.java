package dev.gridflux.internal.protocol;

import dev.gridflux.internal.json.Bytes;

/** How a stream's bytes divide into jobs. */
public enum Framing {
    /** NDJSON: a job a line, with blank lines and control lines. */
    LINES,
    /** All the bytes are one job, in any JSON layout. */
    DOCUMENT,
    /** Each chunk is one job, and has no line number. */
    RECORDS;

    /** The index at which a line ends in {@code [from, to)}, or -1. */
    int lineEnd(byte[] bytes, int from, int to) {
        return switch (this) {
            case LINES -> Bytes.indexOfLineFeed(bytes, from, to);
            case DOCUMENT -> -1;
            case RECORDS -> to;
        };
    }
}
