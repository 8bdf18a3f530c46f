package dev.gridflux.internal.problems.escape;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.EscapeReader;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.problems.escape.route.Cost;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.FieldAsRead;
import dev.gridflux.internal.problems.escape.route.NoRoute;
import dev.gridflux.internal.problems.escape.route.PathForm;
import dev.gridflux.internal.problems.escape.route.RouteFormat;
import dev.gridflux.internal.problems.escape.route.TerrainAsRead;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.escape.search.RouteFinder;
import dev.gridflux.internal.problems.escape.search.RouteSearch;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.Submission;
import dev.gridflux.spi.Deadline;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A valid job that asks for one route.
 *
 * @param avoided the cells that are blocked for this job alone
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record EscapeQuery(RouteFinder finder, Ends ends, int[] avoided, PathForm form) implements Puzzle<EscapeAnswer> {
    private static final int[] NO_CELLS = {};

    static EscapeQuery read(Fields fields, Limits limits) {
        boolean hasGoals = Places.goals(fields) != null;
        boolean keptCells =
                fields.optional("kept") != null && fields.optional("start") != null && fields.optional("goal") != null;
        return read(
                fields,
                limits,
                hasGoals,
                (weighs, hasCosts) -> (rows, columns, jumps) -> weighs || keptCells
                        ? RouteFinder.searchBytes(rows, columns, jumps, weighs, hasCosts)
                        : RouteSearch.workingBytes(rows, columns, jumps));
    }

    /** The memory of a job's searches, by whether they go by cost, and whether the field has costs. */
    @FunctionalInterface
    interface SearchMemory {
        EscapeReader.Work of(boolean weighs, boolean hasCosts);
    }

    static EscapeQuery read(Fields fields, Limits limits, boolean hasGoals, SearchMemory memory) {
        PathForm form = PathForm.read(fields);
        Field avoid = fields.optional("avoid");
        fields.claim((long) Places.BYTES_PER_LISTED_BYTE * (fields.sizeBytes("avoid") + fields.sizeBytes("goals")));
        Field kept = fields.optional("kept");
        RouteFinder finder =
                kept != null ? findKept(kept, fields, hasGoals, memory) : readField(fields, limits, hasGoals, memory);
        BitGrid grid = finder.field().grid();
        requireWeighable(grid, hasGoals || finder.field().isWeighted());
        fields.claim(avoid == null ? 0 : grid.bytes());
        return new EscapeQuery(
                finder,
                Places.ends(fields, finder.field()),
                avoid == null ? NO_CELLS : Places.cells(avoid, grid),
                form);
    }

    private static RouteFinder readField(Fields fields, Limits limits, boolean hasGoals, SearchMemory memory) {
        boolean hasCosts = fields.optional("costs") != null;
        boolean weighs = hasGoals || hasCosts || EscapeReader.isDiagonal(fields);
        EscapeReader.Work searches = memory.of(weighs, hasCosts);
        return RouteFinder.forOneJob(EscapeReader.read(
                fields,
                limits,
                (rows, columns, jumps) -> searches.bytes(rows, columns, jumps)
                        + (hasCosts ? Byte.SIZE * BitGrid.bytesFor(rows, columns) : 0)));
    }

    /** The field is claimed too, since the job holds on to it even if it is dropped meanwhile. */
    private static RouteFinder findKept(Field kept, Fields fields, boolean hasGoals, SearchMemory memory) {
        RouteFinder finder = Keep.find(kept, fields);
        EscapeInput field = finder.field();
        fields.claim(Keep.keptBytes(field)
                + memory.of(hasGoals || field.isWeighted(), field.costs() != null)
                        .bytes(
                                field.grid().rows(),
                                field.grid().columns(),
                                field.specialMoves().size()));
        return finder;
    }

    static void requireWeighable(BitGrid grid, boolean weighs) {
        if (weighs && grid.cellCount() > Cost.MOST_CELLS) {
            throw Errors.tooLarge(
                    "grid", "with diagonal, costs or goals, a field may have " + Cost.MOST_CELLS + " cells");
        }
    }

    /** The operation {@code read}. */
    static Task<Answer> readOnly(Fields fields, Limits limits) {
        EscapeInput input = EscapeReader.read(fields, limits, RouteSearch::workingBytes);
        Field start = fields.optional("start");
        Field goal = fields.optional("goal");
        EscapeInput whole = input.withEnds(
                start == null ? input.start() : Places.cell(start, input.grid()),
                goal == null ? input.goal() : Places.cell(goal, input.grid()));
        return deadline -> whole.costs() == null ? new FieldAsRead(whole) : new TerrainAsRead(whole);
    }

    /** The field as this job sees it. It is a copy if cells are avoided. */
    EscapeInput openField() {
        return finder.field().without(avoided);
    }

    @Override
    public EscapeAnswer solve(Deadline deadline) {
        Walk walk = finder.route(ends, avoided, deadline);
        return walk == null
                ? new EscapeAnswer(null, null, whyNoRoute(), format())
                : new EscapeAnswer(walk, costOf(walk), null, format());
    }

    private NoRoute whyNoRoute() {
        BitGrid grid = finder.field().grid();
        // Two cells are not worth a copy of the field.
        return NoRoute.of(
                ends,
                ends.areCells()
                        ? cell -> grid.isFree(cell) && IntStream.of(avoided).noneMatch(other -> other == cell)
                        : grid.without(avoided)::isFree);
    }

    @Override
    public Optional<String> describe(EscapeAnswer answer) {
        return Optional.of(FieldReport.of(finder.field(), ends, answer.reason()));
    }

    /** Null unless the field is weighted. */
    @Nullable
    Cost costOf(Walk walk) {
        return finder.field().isWeighted() ? Cost.of(walk, finder.field()) : null;
    }

    RouteFormat format() {
        EscapeInput field = finder.field();
        return new RouteFormat(
                form, field.specialMoves(), field.grid().rows(), field.grid().columns());
    }

    @Override
    public void judge(Submission submission, Supplier<EscapeAnswer> best) {
        RouteChecker checker = new RouteChecker(openField(), ends, form);
        RouteChecker.Claim claim = submission.read(checker::readText, RouteChecker.MEMBERS, checker::readObject);
        checker.requireLegal(claim);
        EscapeAnswer answer = best.get();
        claim.requireBest(answer.length(), answer.cost());
    }

    @Override
    public String draw(EscapeAnswer answer) {
        return RoutePicture.draw(openField(), answer.walk());
    }
}
