package dev.gridflux.internal.problems.escape;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.EscapeReader;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.problems.escape.route.FieldAsRead;
import dev.gridflux.internal.problems.escape.route.PathForm;
import dev.gridflux.internal.problems.escape.route.RouteFormat;
import dev.gridflux.internal.problems.escape.search.RouteSearch;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.Submission;
import dev.gridflux.spi.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A valid job that asks for one route. */
public record EscapeQuery(BitGrid grid, List<Move> specialMoves, Span start, Span goal, PathForm form)
        implements Puzzle<EscapeAnswer> {

    static EscapeQuery read(Fields fields, Limits limits) {
        return onField(fields, limits, RouteSearch::workingBytes)
                .withEnds(fields.optional("start"), fields.optional("goal"));
    }

    /** The query that a job's field and moves make, whatever ends the job names. */
    static EscapeQuery onField(Fields fields, Limits limits, EscapeReader.Work work) {
        PathForm form = PathForm.read(fields);
        EscapeInput input = EscapeReader.read(fields, limits, work);
        BitGrid grid = input.grid();
        Span start = requireNonNullElse(input.start(), grid.row(0));
        Span goal = requireNonNullElse(input.goal(), grid.row(grid.rows() - 1));
        return new EscapeQuery(grid, input.specialMoves(), start, goal, form);
    }

    /** The operation {@code read}. */
    static Task<FieldAsRead> readOnly(Fields fields, Limits limits) {
        EscapeInput input = EscapeReader.read(fields, limits, RouteSearch::workingBytes);
        BitGrid grid = input.grid();
        Field start = fields.optional("start");
        Field goal = fields.optional("goal");
        EscapeInput whole = new EscapeInput(
                grid,
                input.specialMoves(),
                start == null ? input.start() : cell(grid, start),
                goal == null ? input.goal() : cell(grid, goal));
        return deadline -> new FieldAsRead(whole);
    }

    /** The same query from and to these cells, as far as they are given. */
    EscapeQuery withEnds(@Nullable Field startCell, @Nullable Field goalCell) {
        return between(
                startCell == null ? start : cell(grid, startCell), goalCell == null ? goal : cell(grid, goalCell));
    }

    EscapeQuery between(Span from, Span to) {
        return new EscapeQuery(grid, specialMoves, from, to, form);
    }

    private static Span cell(BitGrid grid, Field cell) {
        int[] place = cell.pair("[row, column]");
        if (!grid.contains(place[0] - 1, place[1] - 1)) {
            throw cell.invalid(cell.name() + " (" + place[0] + "," + place[1] + ") is outside the " + grid.rows() + "x"
                    + grid.columns() + " field; it is [row, column], counted from 1");
        }
        int number = grid.cell(place[0] - 1, place[1] - 1);
        return new Span(number, number + 1);
    }

    @Override
    public EscapeAnswer solve(Deadline deadline) {
        return new EscapeAnswer(RouteSearch.shortest(grid, usableMoves(), start, goal, deadline), format());
    }

    RouteFormat format() {
        return new RouteFormat(form, specialMoves, grid.rows(), grid.columns());
    }

    /** The steps, then each jump once. */
    public List<Move> usableMoves() {
        List<Move> moves = new ArrayList<>(Move.STEPS);
        for (Move move : specialMoves) {
            if (move.isJumpWithin(grid.rows(), grid.columns()) && !moves.contains(move)) {
                moves.add(move);
            }
        }
        return moves;
    }

    @Override
    public void judge(Submission submission, Supplier<EscapeAnswer> best) {
        RouteChecker checker = new RouteChecker(this);
        int length = submission.read(checker::readText, RouteChecker.MEMBERS, checker::readObject);
        checker.requireLegal(length);
        RouteChecker.requireShortest(length, best.get().length());
    }

    @Override
    public String draw(EscapeAnswer answer) {
        return RoutePicture.draw(grid, answer.walk());
    }
}
