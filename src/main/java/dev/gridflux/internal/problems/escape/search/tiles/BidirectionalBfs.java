package dev.gridflux.internal.problems.escape.search.tiles;

import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.spi.Deadline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Searches from both ends until they meet. The smaller frontier moves, so an end that is walled in is soon found out.
 * Takes any moves. Used by one thread, for any number of queries.
 */
public final class BidirectionalBfs {
    private final TileBfs forward;
    private final TileBfs backward;

    /** {@code moves} are the steps, then the jumps. */
    public BidirectionalBfs(TileGrid grid, List<Move> moves) {
        forward = new TileBfs(grid, moves);
        backward = new TileBfs(grid, Move.opposites(moves));
    }

    /** How many times the bytes of its grid a search takes. */
    public static int planes(int jumps) {
        return 2 * TileBfs.planes(jumps);
    }

    /** Null if there is no route. */
    public @Nullable Walk shortest(Span start, Span goal, Deadline deadline) {
        return shortest(start, goal, TileGrid.NO_CELLS, deadline);
    }

    @Nullable
    Walk shortest(Span start, Span goal, int[] avoided, Deadline deadline) {
        forward.clear();
        backward.clear();
        for (int cell : avoided) {
            forward.block(cell);
            backward.block(cell);
        }
        forward.start(start);
        backward.start(goal);
        int meeting = meeting(forward, backward);
        while (meeting < 0) {
            TileBfs smaller = forward.size() <= backward.size() ? forward : backward;
            if (smaller.size() == 0) {
                return null;
            }
            smaller.advance(deadline);
            meeting = meeting(smaller, smaller == forward ? backward : forward);
        }
        // The first cell that both reach is in both frontiers: otherwise they would have met a move sooner.
        return forward.walkTo(meeting, forward.distance())
                .then(backward.walkTo(meeting, backward.distance()).reversed());
    }

    /** A cell of one search's frontier that the other has reached, or -1. */
    private static int meeting(TileBfs one, TileBfs other) {
        for (int i = 0; i < one.size(); i++) {
            long both = one.cells(i) & ~other.open(one.tile(i));
            if (both != 0) {
                return (one.tile(i) << 6) + Long.numberOfTrailingZeros(both);
            }
        }
        return -1;
    }
}
