package dev.gridflux.internal.engine.share;

/**
 * The memory that all streams share, in three lanes, so that no pile of grids keeps a cheap job out. A job holds its line
 * while it waits for working memory, and nothing that holds working memory waits for a line, so no wait is circular.
 *
 * @param small lines of up to {@link #SMALL_LINE_BYTES}, and their results
 * @param lines longer lines, from their first bytes on
 * @param work what jobs claim beyond {@link #SMALL_WORK_BYTES}, and their results
 */
public record Budget(long totalBytes, Lane small, Lane lines, Lane work) {
    public static final int SMALL_LINE_BYTES = 8192;
    public static final int SMALL_WORK_BYTES = 256 * 1024;

    public static Budget of(long bytes) {
        return new Budget(
                bytes,
                new Lane(bytes / 16, bytes / 16),
                new Lane(bytes / 4, bytes / 4),
                new Lane(bytes / 4, bytes / 8));
    }

    /** The longest line, and the most working memory of one job. */
    public long maxItemBytes() {
        return totalBytes / 4;
    }

    public long usedBytes() {
        return small.usedBytes() + lines.usedBytes() + work.usedBytes();
    }
}
