package dev.gridflux.internal.problems.escape;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.EscapeJob;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.field.TextFormat;
import dev.gridflux.internal.notation.Move;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.problems.puzzle.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;

/** Makes fields of the kinds that the manual lists. */
final class FieldGenerator {
    private static final byte FREE = 'O';
    private static final byte BLOCKED = 'X';
    private static final int MOST_CELLS = 1 << 27;
    private static final int ROOM_PITCH = 8;
    private static final List<String> KINDS = List.of("random", "maze", "serpentine", "rooms", "unsolvable");
    private static final List<String> USUAL_MOVES = List.of("2S 1V", "2S 1E");

    private final int rows;
    private final int columns;
    private final byte[] cells;
    private final RandomGenerator random;

    private FieldGenerator(int rows, int columns, RandomGenerator random) {
        if (rows < 1 || columns < 1 || (long) rows * columns > MOST_CELLS) {
            throw new IllegalArgumentException("--rows and --columns must be at least 1 and give at most " + MOST_CELLS
                    + " cells, not " + rows + "x" + columns);
        }
        this.rows = rows;
        this.columns = columns;
        this.random = random;
        cells = new byte[rows * columns];
        Arrays.fill(cells, BLOCKED);
    }

    static Sample generate(Recipe recipe, RandomGenerator random) {
        recipe.allowOnly("escape", "kind", "density", "moves");
        String kind = requireNonNullElse(recipe.kind(), "random").toLowerCase(Locale.ROOT);
        if (!KINDS.contains(kind)) {
            throw new IllegalArgumentException(
                    "--kind must be one of " + String.join(", ", KINDS) + ", not " + Errors.quote(kind));
        }
        boolean scattered = kind.equals("random") || kind.equals("unsolvable");
        if (!scattered) {
            recipe.allowOnly("the kind " + kind, "kind", "moves");
        }
        List<Move> moves = moves(requireNonNullElse(recipe.moves(), scattered ? USUAL_MOVES : List.of()));
        FieldGenerator field = new FieldGenerator(
                requireNonNullElse(recipe.rows(), 20), requireNonNullElse(recipe.columns(), 40), random);
        switch (kind) {
            case "maze" -> field.maze();
            case "serpentine" -> field.serpentine();
            case "rooms" -> field.rooms();
            default -> field.scatter(requireNonNullElse(recipe.density(), 0.2));
        }
        if (kind.equals("unsolvable")) {
            field.seal(moves);
        }
        List<String> rows = field.lines();
        return new Sample(
                EscapeJob.of(rows).withMoves(moves.stream().map(Move::toString).toList()),
                () -> TextFormat.write(rows, moves));
    }

    private static List<Move> moves(List<String> texts) {
        if (texts.size() > Move.MOST_JUMPS) {
            throw new IllegalArgumentException("--moves takes at most " + Move.MOST_JUMPS + ", not " + texts.size());
        }
        List<Move> moves = new ArrayList<>();
        for (String text : texts) {
            Move move = Move.parse(text);
            if (move == null) {
                throw new IllegalArgumentException("one of --moves is " + Move.complaint(Errors.quote(text)));
            }
            moves.add(move);
        }
        return moves;
    }

    private void scatter(double density) {
        if (!(density >= 0 && density <= 1)) {
            throw new IllegalArgumentException("--density must be from 0 to 1, not " + density);
        }
        for (int cell = 0; cell < cells.length; cell++) {
            cells[cell] = random.nextDouble() < density ? BLOCKED : FREE;
        }
    }

    /** A wall that no move clears, as far down as it goes, so that a search has the whole field to cover. */
    private void seal(List<Move> moves) {
        int thickness = moves.stream()
                .mapToInt(Move::south)
                .filter(south -> south < rows)
                .reduce(1, Math::max);
        int below = Math.max(1, rows - 1);
        Arrays.fill(cells, (below - thickness) * columns, below * columns, BLOCKED);
    }

    /** Chambers in odd rows and even columns, joined into one tree by a depth-first walk. */
    private void maze() {
        int entrance = anyEvenColumn();
        cells[entrance] = FREE;
        if (rows == 1) {
            return;
        }
        int[] stack = new int[rows / 2 * ((columns + 1) / 2)];
        int[] ways = new int[Move.STEPS.size()];
        stack[0] = columns + entrance;
        cells[stack[0]] = FREE;
        for (int top = 0; top >= 0; ) {
            int cell = stack[top];
            int count = 0;
            for (Move step : Move.STEPS) {
                int row = cell / columns + 2 * step.south();
                int column = cell % columns + 2 * step.east();
                if (row >= 0 && row < rows && column >= 0 && column < columns && cells[at(row, column)] == BLOCKED) {
                    ways[count++] = at(step.south(), step.east());
                }
            }
            if (count == 0) {
                top--;
            } else {
                int way = ways[random.nextInt(count)];
                cells[cell + way] = FREE;
                cells[cell + 2 * way] = FREE;
                stack[++top] = cell + 2 * way;
            }
        }
        cells[at(rows - 1, anyEvenColumn())] = FREE;
    }

    private int anyEvenColumn() {
        return 2 * random.nextInt((columns + 1) / 2);
    }

    /** Every other row is a wall, open at alternate ends. */
    private void serpentine() {
        int side = random.nextInt(2);
        for (int row = 0; row < rows; row++) {
            if (row % 2 == 0) {
                Arrays.fill(cells, at(row, 0), at(row, columns), FREE);
            } else {
                cells[at(row, (row / 2 + side) % 2 * (columns - 1))] = FREE;
            }
        }
    }

    /** Square rooms, each with a door south and most with one east. */
    private void rooms() {
        for (int top = 0; top < rows; top += ROOM_PITCH) {
            for (int left = 0; left < columns; left += ROOM_PITCH) {
                int bottom = Math.min(rows, top + ROOM_PITCH - 1);
                int right = Math.min(columns, left + ROOM_PITCH - 1);
                for (int row = top; row < bottom; row++) {
                    Arrays.fill(cells, at(row, left), at(row, right), FREE);
                }
                if (bottom < rows) {
                    cells[at(bottom, random.nextInt(left, right))] = FREE;
                }
                if (right < columns && random.nextInt(4) > 0) {
                    cells[at(random.nextInt(top, bottom), right)] = FREE;
                }
            }
        }
    }

    private int at(int row, int column) {
        return row * columns + column;
    }

    private List<String> lines() {
        List<String> lines = new ArrayList<>(rows);
        for (int row = 0; row < rows; row++) {
            lines.add(new String(cells, at(row, 0), columns, US_ASCII));
        }
        return lines;
    }
}
