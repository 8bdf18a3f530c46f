package dev.gridflux.internal.problems.escape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.Cell;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Limits;
import dev.gridflux.api.Route;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.EscapeReader;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import dev.gridflux.internal.problems.escape.route.Ends;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A job together with the textbook's view of it: a queue search, and the rules of a route. Ends may be null. */
public record Case(List<String> rows, List<Move> jumps, Cell start, Cell goal) {
    public static final String STATEMENT =
            "14 10 XXXXXXOXXX OXOOOXOOOO OOXXOOXOXO OXOOOOXXXX OOOOXXOXOX OXOXOXXOOO XOXOOOOXOO"
                    + "\nOXXXOXOOOX XOOXOXOXOO OXOXOXOXOO OOOOXXOOXO XOOOXOXOOX OXOOOOOOOO XOXXXOXXXX 2S 1V 2S 1E";

    public static Case random(SplittableRandom random) {
        int height = pick(random, 1, 2, 3, 9, 20, 70);
        int width = pick(random, 1, 2, 3, 7, 8, 31, 55, 56, 57, 63, 64, 65, 119, 120, 127, 128, 129, 200, 256, 312);
        return random(random, height, width);
    }

    public static Case random(SplittableRandom random, int height, int width) {
        int percent = pick(random, 0, 15, 30, 42, 55, 70, 85);
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < height; row++) {
            StringBuilder cells = new StringBuilder();
            random.ints(width, 0, 100).forEach(roll -> cells.append(roll < percent ? 'X' : 'O'));
            rows.add(cells.toString());
        }
        List<Move> jumps = new ArrayList<>();
        for (int left = pick(random, 0, 0, 1, 2, 2, 3, 5, 16); left > 0; left--) {
            int south = pick(random, 0, 1, 2, 3, random.nextInt(height + 1));
            int east = pick(random, 0, 1, 2, 8, 9, 63, 64, 65, width - 1, random.nextInt(width + 1));
            jumps.add(new Move(south * pick(random, -1, 1, 1), east * pick(random, -1, 1)));
        }
        return new Case(rows, jumps, perhapsCell(random, height, width), perhapsCell(random, height, width));
    }

    private static Cell perhapsCell(SplittableRandom random, int height, int width) {
        return random.nextInt(4) > 0 ? null : Cell.of(1 + random.nextInt(height), 1 + random.nextInt(width));
    }

    public static int pick(SplittableRandom random, int... choices) {
        return choices[random.nextInt(choices.length)];
    }

    public EscapeJob job() {
        EscapeJob job =
                EscapeJob.of(rows).withMoves(jumps.stream().map(Move::toString).toList());
        job = start == null ? job : job.withStart(start.row(), start.column());
        return goal == null ? job : job.withGoal(goal.row(), goal.column());
    }

    public Route solve() {
        return Trials.solve(EscapeProblem.SOLVE, job());
    }

    public void assertSolvedRightly() {
        assertIsShortest(solve());
    }

    public void assertIsShortest(Route route) {
        assertThat(route.length()).as(this::toString).isEqualTo(shortest());
        assertThat(isLegal(route.path())).as(this::toString).isEqualTo(route.isSolvable());
    }

    /** The cells of a shortest route, or 0. */
    public int shortest() {
        int width = rows.get(0).length();
        int[] lengths = new int[rows.size() * width];
        int[] queue = new int[lengths.length];
        int tail = 0;
        for (int cell = 0; cell < lengths.length; cell++) {
            Cell place = Cell.of(cell / width + 1, cell % width + 1);
            if (isStart(place) && isFree(place)) {
                lengths[cell] = 1;
                queue[tail++] = cell;
            }
        }
        List<Move> moves = moves();
        for (int head = 0; head < tail; head++) {
            Cell here = Cell.of(queue[head] / width + 1, queue[head] % width + 1);
            if (isGoal(here)) {
                return lengths[queue[head]];
            }
            for (Move move : moves) {
                Cell there = Cell.of(here.row() + move.south(), here.column() + move.east());
                int cell = (there.row() - 1) * width + there.column() - 1;
                if (isFree(there) && lengths[cell] == 0) {
                    lengths[cell] = lengths[queue[head]] + 1;
                    queue[tail++] = cell;
                }
            }
        }
        return 0;
    }

    public boolean isLegal(List<Cell> path) {
        List<Move> moves = moves();
        for (int i = 1; i < path.size(); i++) {
            Cell from = path.get(i - 1);
            Cell to = path.get(i);
            if (!moves.contains(new Move(to.row() - from.row(), to.column() - from.column()))) {
                return false;
            }
        }
        return !path.isEmpty()
                && path.stream().allMatch(this::isFree)
                && isStart(path.get(0))
                && isGoal(path.get(path.size() - 1));
    }

    private List<Move> moves() {
        List<Move> moves = new ArrayList<>(List.of(new Move(0, 1), new Move(0, -1), new Move(1, 0), new Move(-1, 0)));
        moves.addAll(jumps);
        return moves;
    }

    private boolean isStart(Cell cell) {
        return start == null ? cell.row() == 1 : cell.equals(start);
    }

    private boolean isGoal(Cell cell) {
        return goal == null ? cell.row() == rows.size() : cell.equals(goal);
    }

    private boolean isFree(Cell cell) {
        return cell.row() >= 1
                && cell.row() <= rows.size()
                && cell.column() >= 1
                && cell.column() <= rows.get(0).length()
                && rows.get(cell.row() - 1).charAt(cell.column() - 1) == 'O';
    }

    public EscapeInput field() {
        return EscapeReader.read(Trials.fields(new String(job().toJson(), UTF_8)), Limits.defaults());
    }

    public Ends ends() {
        return CellMembers.ends(Trials.fields(new String(job().toJson(), UTF_8)), RouteMap.of(field()));
    }
}
