package dev.gridflux.load.textbook;

import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Simulated annealing for queens and pawns. The pieces move at random until no two queens attack each other; then a
 * pawn is taken away, and it goes on.
 */
public final class Annealing {
    private static final char EMPTY = '.';
    private static final char QUEEN = 'r';
    private static final char PAWN = 'p';
    private static final double TEMPERATURE = 0.12;
    private static final int MOVES_BETWEEN_CLOCK_READINGS = 1024;

    private final int size;
    private final int width;
    private final char[] cells;
    private final int[] lines;
    private int attacks;

    private Annealing(int size) {
        this.size = size;
        width = size + 2;
        cells = new char[width * width];
        lines = new int[] {1, width - 1, width, width + 1};
        for (int i = 0; i < size * size; i++) {
            cells[cell(i)] = EMPTY;
        }
    }

    /** The fewest pawns on a legal board that it finds in that time. The queens must fit. */
    public static int fewestPawns(int queens, int size, Duration time, RandomGenerator random) {
        long end = System.nanoTime() + time.toNanos();
        Annealing board = new Annealing(size);
        // The queens come first, and then the pawns. A full board with the queens two cells apart is legal.
        int[] pieces = new int[size * size];
        int placed = 0;
        int count = queens;
        for (int i = 0; i < size * size; i++) {
            boolean queen = placed < queens && i / size % 2 == 0 && i % size % 2 == 0;
            pieces[queen ? placed++ : count++] = board.cell(i);
            board.put(board.cell(i), queen ? QUEEN : PAWN);
        }
        for (long move = 0; move % MOVES_BETWEEN_CLOCK_READINGS != 0 || System.nanoTime() - end < 0; move++) {
            if (board.attacks > 0) {
                int piece = random.nextInt(count);
                pieces[piece] = board.tryMove(pieces[piece], random);
            } else if (count > queens) {
                board.put(pieces[--count], EMPTY);
            } else {
                return 0;
            }
        }
        return count - queens + (board.attacks > 0 ? 1 : 0);
    }

    /** Whether these rows are a board of that size with so many queens, none of them attacked. */
    public static boolean isLegal(List<String> rows, int queens, int size) {
        if (rows.size() != size || !rows.stream().allMatch(row -> row.matches("[.rp]{" + size + "}"))) {
            return false;
        }
        String pieces = String.join("", rows);
        Annealing board = new Annealing(size);
        for (int i = 0; i < pieces.length(); i++) {
            board.put(board.cell(i), pieces.charAt(i));
        }
        return board.attacks == 0
                && pieces.chars().filter(piece -> piece == QUEEN).count() == queens;
    }

    private int cell(int index) {
        return (index / size + 1) * width + index % size + 1;
    }

    /** Returns where the piece stands afterwards. */
    private int tryMove(int from, RandomGenerator random) {
        int to = cell(random.nextInt(size * size));
        if (cells[to] != EMPTY) {
            return from;
        }
        char piece = cells[from];
        int before = attacks;
        put(from, EMPTY);
        put(to, piece);
        if (attacks <= before || random.nextDouble() < Math.exp((before - attacks) / TEMPERATURE)) {
            return to;
        }
        cells[to] = EMPTY;
        cells[from] = piece;
        attacks = before;
        return from;
    }

    private void put(int cell, char piece) {
        for (int step : lines) {
            int queensSeen = queensSeen(cell, step) + queensSeen(cell, -step);
            attacks += attacksAlongLine(piece, queensSeen) - attacksAlongLine(cells[cell], queensSeen);
        }
        cells[cell] = piece;
    }

    private int queensSeen(int from, int step) {
        int cell = from + step;
        while (cells[cell] == EMPTY) {
            cell += step;
        }
        return cells[cell] == QUEEN ? 1 : 0;
    }

    /** A queen attacks those that it sees, and an empty cell lets two attack each other. */
    private static int attacksAlongLine(char piece, int queensSeen) {
        return piece == QUEEN ? queensSeen : piece == EMPTY ? queensSeen / 2 : 0;
    }
}
