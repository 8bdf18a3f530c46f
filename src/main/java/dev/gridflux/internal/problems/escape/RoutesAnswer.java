package dev.gridflux.internal.problems.escape;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.internal.problems.escape.route.PackedWalk;
import dev.gridflux.internal.problems.escape.route.RouteFormat;
import dev.gridflux.internal.problems.escape.route.RouteSummary;
import dev.gridflux.internal.problems.escape.route.Walk;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A shortest route for each query of a job. Several threads fill it, each with routes of its own; it is not changed
 * once they have ended.
 */
final class RoutesAnswer implements Answer {
    /** What the moves of all routes may take together. */
    private static final int MOST_WALK_BYTES = 12 << 20;

    /** A summary and references. */
    private static final int BYTES_PER_ROUTE = 48;

    /** A packed walk, and the header of its array. */
    private static final int BYTES_PER_WALK = 56;

    private static final int BYTES_PER_COST = 32;

    private final RouteFormat format;
    private final boolean keepsWalks;
    private final RouteSummary[] summaries;
    private final @Nullable PackedWalk[] walks;
    private final AtomicLong walkBytes = new AtomicLong();

    RoutesAnswer(int count, RouteFormat format, boolean keepsWalks) {
        this.format = format;
        this.keepsWalks = keepsWalks;
        summaries = new RouteSummary[count];
        walks = new PackedWalk[count];
    }

    /** What it takes for each query, besides the moves. */
    static int bytesPerRoute(boolean keepsWalks, boolean hasCosts) {
        return BYTES_PER_ROUTE + (keepsWalks ? BYTES_PER_WALK : 0) + (hasCosts ? BYTES_PER_COST : 0);
    }

    /** Takes the outcome of a query, and has the thread claim its moves. */
    void set(int index, RouteSummary summary, @Nullable Walk walk, TaskThread thread) {
        summaries[index] = summary;
        if (walk != null && keepsWalks && walks[index] == null) {
            PackedWalk packed = new PackedWalk(walk);
            walks[index] = packed;
            if (walkBytes.addAndGet(packed.bytes() + summary.waypointBytes()) > MOST_WALK_BYTES) {
                throw Errors.tooLarge(
                        "queries",
                        "the routes take more than " + MOST_WALK_BYTES
                                + " bytes together, which is the most that one job may hold; send fewer queries in a job, or ask for the lengths alone with a grid and \"path\":false");
            }
            thread.claim(packed.bytes() + summary.waypointBytes());
        }
    }

    RouteSummary summary(int index) {
        return summaries[index];
    }

    /** Null if there is no route, or if only lengths are kept. */
    @Nullable
    Walk walk(int index) {
        PackedWalk packed = walks[index];
        return packed == null ? null : packed.unpack();
    }

    @Override
    public PieceWriter json() {
        return PieceWriter.sequence(
                PieceWriter.whole(out -> out.raw("\"routes\":[")),
                each(index -> PieceWriter.sequence(
                        PieceWriter.whole(out -> out.raw(index == 0 ? "{" : ",{")),
                        format.json(summaries[index], walk(index)),
                        PieceWriter.whole(out -> out.raw('}')))),
                PieceWriter.whole(out -> out.raw(']')));
    }

    @Override
    public PieceWriter text() {
        return each(index -> format.text(summaries[index], walk(index)));
    }

    /** Makes each route's writer only when its turn comes, so that one route at a time is unpacked. */
    private PieceWriter each(IntFunction<PieceWriter> writerOf) {
        return new PieceWriter() {
            private int next;
            private PieceWriter current = out -> true;

            @Override
            public boolean writeTo(Output out) {
                while (current.writeTo(out)) {
                    current = done -> true;
                    if (next == summaries.length) {
                        return true;
                    }
                    if (out.isFull()) {
                        return false;
                    }
                    current = writerOf.apply(next++);
                }
                return false;
            }
        };
    }

    @Override
    public long maxWrittenBytes() {
        long cells = keepsWalks
                ? Stream.of(summaries).mapToLong(RouteSummary::length).sum()
                : 0;
        return format.maxWrittenBytes(summaries.length + 1, cells);
    }

    @Override
    public long heldBytes() {
        int unpacked = keepsWalks
                ? Stream.of(summaries).mapToInt(RouteSummary::length).max().orElse(0)
                : 0;
        return 320
                + (long) bytesPerRoute(keepsWalks, false) * summaries.length
                + walkBytes.get()
                + unpacked
                + BYTES_PER_COST
                        * Stream.of(summaries)
                                .filter(route -> route.cost() != null)
                                .count();
    }
}
