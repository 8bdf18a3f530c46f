package dev.gridflux.internal.problems.wordsearch.search;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;

/**
 * Runs one automaton along the rows, the columns and both diagonals.
 *
 * <p>Each pass visits the cells row by row, keeping a state for each line that it follows, so matches turn up nearly in
 * the order in which results list them. A word whose first places are settled is then unlinked from the chains of words
 * that end together. That keeps {@code a, aa, aaa, ...} in a grid of {@code a} from costing their product.
 */
final class GridScan {
    private static final int WORK_BETWEEN_CHECKS = 1 << 15;
    private static final int CELLS_AT_A_TIME = 1 << 10;

    private final Grid grid;
    private final Alphabet alphabet;
    private final Target[] targets;
    private final boolean backwards;
    private final Deadline deadline;
    private final Automaton automaton;

    /** For each key: itself while it is wanted in this pass, and afterwards some shorter key of its chain. */
    private final int[] wanted;

    private int placesLeft;
    private int work;

    /** If {@code backwards}, the targets are reversed, and a match starts at the cell where the scan sees it end. */
    GridScan(Grid grid, Alphabet alphabet, Target[] targets, boolean backwards, Deadline deadline) {
        this.grid = grid;
        this.alphabet = alphabet;
        this.targets = targets;
        this.backwards = backwards;
        this.deadline = deadline;
        Arrays.sort(targets, (one, other) -> Arrays.compare(one.letters, other.letters));
        char[][] keys = Arrays.stream(targets).map(target -> target.letters).toArray(char[][]::new);
        automaton = new Automaton(keys, alphabet.size(), deadline);
        wanted = new int[targets.length];
    }

    /** Offers the targets their matches. Returns how many of {@code mostPlaces} they have not taken. */
    int run(int mostPlaces) {
        placesLeft = mostPlaces;
        alongRows();
        if (grid.rows() > 1) {
            downwards(0);
            if (grid.columns() > 1) {
                downwards(1);
                downwards(-1);
            }
        }
        return placesLeft;
    }

    private void alongRows() {
        Arrays.setAll(wanted, key -> key);
        for (int row = 0, cell = 0; row < grid.rows(); row++) {
            int state = Automaton.ROOT;
            for (int column = 0; column < grid.columns(); column++) {
                state = visit(state, cell++, 1);
            }
        }
    }

    /** Follows the lines that move {@code drift} columns to the right with each row. */
    private void downwards(int drift) {
        Arrays.setAll(wanted, key -> key);
        int columns = grid.columns();
        int[] states = new int[columns + 1];
        for (int row = 0, cell = 0; row < grid.rows(); row++) {
            int aboveLeft = Automaton.ROOT;
            for (int column = 0; column < columns; column++) {
                int state = drift > 0 ? aboveLeft : states[column - drift];
                aboveLeft = states[column];
                states[column] = visit(state, cell++, columns + drift);
            }
        }
    }

    /** Reads a cell that lies {@code stride} cells after the one before it on its line. */
    private int visit(int from, int cell, int stride) {
        int symbol = grid.symbolAt(cell);
        int state =
                alphabet.lettersAreCells() ? automaton.next(from, alphabet.letter(symbol)) : readLetters(from, symbol);
        int key = automaton.longestKey(state);
        if (key != Automaton.NONE) {
            report(key, cell, stride);
        }
        if ((cell & (CELLS_AT_A_TIME - 1)) == 0) {
            spend(CELLS_AT_A_TIME);
        }
        return state;
    }

    private int readLetters(int from, int symbol) {
        int length = alphabet.length(symbol);
        int state = from;
        for (int i = 0; i < length; i++) {
            state = automaton.next(state, alphabet.letter(symbol, backwards ? length - 1 - i : i));
        }
        spend(length);
        return state;
    }

    private void report(int longestKey, int cell, int stride) {
        for (int key = firstWanted(longestKey); key != Automaton.NONE; key = firstWanted(automaton.shorterKey(key))) {
            Target target = targets[key];
            long earliest = cell - (target.mostCells - 1L) * stride;
            if (target.isSettledBefore(backwards ? cell : earliest)) {
                wanted[key] = automaton.shorterKey(key);
                continue;
            }
            int other = alphabet.lettersAreCells() ? (int) earliest : walkBack(cell, stride, target.letters.length);
            if (other >= 0
                    && target.offer(backwards ? Place.of(cell, other) : Place.of(other, cell))
                    && --placesLeft < 0) {
                throw Errors.tooLarge(
                        "limit", "there are more than " + WordFinder.MAX_PLACES + " matches, the limit; ask for fewer");
            }
            spend(8);
        }
    }

    /** The cell at whose border {@code letters} letters run out, or -1 if they run out inside one. */
    private int walkBack(int from, int stride, int letters) {
        int cell = from;
        int left = letters - alphabet.length(grid.symbolAt(cell));
        while (left > 0) {
            cell -= stride;
            left -= alphabet.length(grid.symbolAt(cell));
        }
        spend(letters);
        return left == 0 ? cell : -1;
    }

    private int firstWanted(int from) {
        int found = from;
        while (found != Automaton.NONE && wanted[found] != found) {
            found = wanted[found];
        }
        for (int key = from; key != found; ) {
            int next = wanted[key];
            wanted[key] = found;
            key = next;
        }
        return found;
    }

    private void spend(int steps) {
        work += steps;
        if (work > WORK_BETWEEN_CHECKS) {
            work = 0;
            deadline.check();
        }
    }
}
