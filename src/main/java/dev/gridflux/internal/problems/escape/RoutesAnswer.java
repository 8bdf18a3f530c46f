package dev.gridflux.internal.problems.escape;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.internal.problems.escape.route.Cost;
import dev.gridflux.internal.problems.escape.route.NoRoute;
import dev.gridflux.internal.problems.escape.route.PackedWalk;
import dev.gridflux.internal.problems.escape.route.RouteFormat;
import dev.gridflux.internal.problems.escape.route.Walk;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A shortest route for each query of a job. Several threads fill it, each with routes of its own; it is not changed
 * once they have ended.
 */
final class RoutesAnswer implements Answer {
    /** What the moves of all routes may take together. */
    private static final int MOST_WALK_BYTES = 12 << 20;

    /** A length and references. */
    private static final int BYTES_PER_ROUTE = 16;

    /** A packed walk, and the header of its array. */
    private static final int BYTES_PER_WALK = 56;

    private static final int BYTES_PER_COST = 32;

    private final RouteFormat format;
    private final boolean keepsWalks;
    private final int[] lengths;
    private final @Nullable Cost[] costs;
    private final @Nullable NoRoute[] reasons;
    private final @Nullable PackedWalk[] walks;
    private final AtomicLong walkBytes = new AtomicLong();

    RoutesAnswer(int count, RouteFormat format, boolean keepsWalks) {
        this.format = format;
        this.keepsWalks = keepsWalks;
        lengths = new int[count];
        costs = new Cost[count];
        reasons = new NoRoute[count];
        walks = new PackedWalk[count];
    }

    /** What it takes for each query, besides the moves. */
    static int bytesPerRoute(boolean keepsWalks, boolean hasCosts) {
        return BYTES_PER_ROUTE + (keepsWalks ? BYTES_PER_WALK : 0) + (hasCosts ? BYTES_PER_COST : 0);
    }

    /** Takes the outcome of a query, and has the thread claim its moves. */
    void set(int index, Router.Found found, @Nullable Cost cost, TaskThread thread) {
        Walk walk = found.walk();
        reasons[index] = found.reason();
        costs[index] = cost;
        lengths[index] = walk == null ? 0 : walk.length();
        if (walk != null && keepsWalks && walks[index] == null) {
            PackedWalk packed = new PackedWalk(walk);
            walks[index] = packed;
            if (walkBytes.addAndGet(packed.bytes()) > MOST_WALK_BYTES) {
                throw Errors.tooLarge(
                        "queries",
                        "the routes take more than " + MOST_WALK_BYTES
                                + " bytes together, which is the most that one job may hold; send fewer queries in a job, or ask for the lengths alone with a grid and \"path\":false");
            }
            thread.claim(packed.bytes());
        }
    }

    /** The number of cells of a route; 0 if there is none. */
    int length(int index) {
        return lengths[index];
    }

    @Nullable
    Cost cost(int index) {
        return costs[index];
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
                        format.json(lengths[index], costs[index], walk(index), reasons[index]),
                        PieceWriter.whole(out -> out.raw('}')))),
                PieceWriter.whole(out -> out.raw(']')));
    }

    @Override
    public PieceWriter text() {
        return each(index -> format.text(lengths[index], costs[index], walk(index)));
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
                    if (next == lengths.length) {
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
        return format.maxWrittenBytes(
                lengths.length + 1,
                keepsWalks ? Arrays.stream(lengths).asLongStream().sum() : 0);
    }

    @Override
    public long heldBytes() {
        int unpacked = keepsWalks ? Arrays.stream(lengths).max().orElse(0) : 0;
        return 320
                + (long) bytesPerRoute(keepsWalks, false) * lengths.length
                + walkBytes.get()
                + unpacked
                + BYTES_PER_COST * Arrays.stream(costs).filter(Objects::nonNull).count();
    }
}
