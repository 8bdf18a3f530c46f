package dev.gridflux.internal.flow;

import java.util.function.LongSupplier;
import java.util.stream.Stream;
import reactor.core.scheduler.Scheduler;

/**
 * The memory and the threads that all streams share.
 *
 * <p>Small and large jobs draw on separate limiters and executors, so no pile of grids keeps a cheap job out. Each job
 * reserves its line first and its working memory second, and a stream reserves in job order. Nothing waits for the first
 * while holding the second, and no job waits for room that a later job of its stream holds, so no wait can be circular.
 */
public final class Budget {
    /** A longer line is large: it is reserved as it arrives, and parsed off the event loop. */
    public static final int SMALL_LINE_BYTES = 8192;

    /** A job that needs more working memory than this is large. */
    public static final int SMALL_WORK_BYTES = 256 * 1024;

    private static final long MIB = 1 << 20;

    final ByteLimiter smallLines;
    final ByteLimiter smallWork;
    final ByteLimiter largeLines;
    final ByteLimiter largeWork;
    final FairExecutor smallJobs;
    final FairExecutor largeJobs;

    /** Jobs that may run until their deadline however small they are. */
    final FairExecutor searches;

    final int parallelism;
    private final long totalBytes;

    /** Uses at most {@code maxThreads} of the scheduler's threads, which must be twelve or more for each slot. */
    public Budget(long totalBytes, int parallelism, Scheduler threads, int maxThreads, LongSupplier clock) {
        this.totalBytes = totalBytes;
        this.parallelism = parallelism;
        // With the two overdrafts, maxLineBytes and maxWorkingBytes, the parts add up to the whole.
        smallLines = new ByteLimiter(totalBytes / 16, parallelism * MIB);
        smallWork = new ByteLimiter(totalBytes / 16, 4 * MIB * parallelism);
        // A wider window gains no speed, and all that is in it must be read by its client before a drain can end.
        largeLines = new ByteLimiter(totalBytes / 32 * 9, 8 * MIB * parallelism);
        largeWork = new ByteLimiter(totalBytes / 32 * 3, Long.MAX_VALUE);
        smallJobs = new FairExecutor(threads, parallelism, maxThreads / 6, clock);
        largeJobs = new FairExecutor(threads, parallelism, maxThreads / 3, clock);
        searches = new FairExecutor(threads, parallelism, maxThreads / 2, clock);
    }

    public long totalBytes() {
        return totalBytes;
    }

    public long maxLineBytes() {
        return totalBytes / 4;
    }

    public long maxWorkingBytes() {
        return totalBytes / 4;
    }

    public long usedBytes() {
        return smallLines.usedBytes() + smallWork.usedBytes() + largeLines.usedBytes() + largeWork.usedBytes();
    }

    public Stream<FairExecutor> executors() {
        return Stream.of(smallJobs, largeJobs, searches);
    }
}
