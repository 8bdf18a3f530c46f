package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.api.FindJob;
import dev.gridflux.api.Limits;
import dev.gridflux.api.WordJob;
import dev.gridflux.internal.formats.words.SavedPuzzle;
import dev.gridflux.internal.formats.words.Words;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.problems.puzzle.Sample;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.random.RandomGenerator;

/** Makes grids of random capitals with pronounceable nonsense hidden in them. */
final class WordSearchGenerator {
    private static final int DEFAULT_SIDE = 12;
    private static final int WIDEST_SPACED = 100;
    private static final int LONGEST_WORD = 10;
    private static final int TRIES_PER_WORD = 200;
    private static final String VOWELS = "AEIOU";
    private static final String CONSONANTS = "BCDFGHKLMNPRSTVZ";

    private final int rows;
    private final int columns;
    private final byte[] cells;
    private final RandomGenerator random;

    private record Placement(int row, int column, int down, int right, int length) {}

    private WordSearchGenerator(int rows, int columns, RandomGenerator random) {
        int most = Limits.defaults().maxCells();
        if (rows < 1 || columns < 1 || (long) rows * columns > most) {
            throw new IllegalArgumentException(
                    "--rows and --columns must give from 1 to " + most + " cells, not " + rows + " by " + columns);
        }
        this.rows = rows;
        this.columns = columns;
        this.cells = new byte[rows * columns];
        this.random = random;
    }

    static Sample generate(Recipe recipe, RandomGenerator random) {
        recipe.allowOnly("wordsearch", "words");
        WordSearchGenerator generator = new WordSearchGenerator(
                Objects.requireNonNullElse(recipe.rows(), DEFAULT_SIDE),
                Objects.requireNonNullElse(recipe.columns(), DEFAULT_SIDE),
                random);
        return recipe.words() == null ? generator.lookup() : generator.findJob(recipe.words());
    }

    private Sample lookup() {
        Placement span = randomSpan();
        hide(span);
        int fromY = rows - 1 - span.row();
        int toX = span.column() + (span.length() - 1) * span.right();
        int toY = fromY - (span.length() - 1) * span.down();
        List<String> grid = finish();
        return new Sample(
                WordJob.of(grid, span.column(), fromY, toX, toY),
                () -> String.join("\n", grid) + "\n" + span.column() + " " + fromY + " " + toX + " " + toY + "\n");
    }

    private Sample findJob(int count) {
        if (count < 1 || count > Words.MAX_COUNT) {
            throw new IllegalArgumentException("--words must be from 1 to " + Words.MAX_COUNT + ", not " + count);
        }
        Set<String> words = new LinkedHashSet<>();
        for (int failures = 0; words.size() < count; ) {
            failures = words.add(hide(randomSpan()).toLowerCase(Locale.ROOT)) ? 0 : failures + 1;
            if (failures == TRIES_PER_WORD) {
                throw new IllegalArgumentException("--words " + count + " is more than a grid of " + rows + " by "
                        + columns + " can hide; ask for fewer, or for a larger grid");
            }
        }
        List<String> grid = finish();
        boolean plain = rows > 1 && columns > 1 && columns <= WIDEST_SPACED;
        return new Sample(
                FindJob.of(grid, List.copyOf(words)),
                () -> String.join("\n", grid) + "\n" + (plain ? "" : SavedPuzzle.MARKER) + "\n"
                        + String.join("\n", words) + "\n");
    }

    private Placement randomSpan() {
        int down;
        int right;
        do {
            down = rows == 1 ? 0 : random.nextInt(-1, 2);
            right = columns == 1 ? 0 : random.nextInt(-1, 2);
        } while (down == 0 && right == 0 && cells.length > 1);
        int room = Math.min(down == 0 ? cells.length : rows, right == 0 ? cells.length : columns);
        int length = Math.min(room, random.nextInt(4, LONGEST_WORD + 1));
        return new Placement(start(rows, down, length), start(columns, right, length), down, right, length);
    }

    private int start(int side, int step, int length) {
        int reach = step == 0 ? 0 : length - 1;
        return random.nextInt(side - reach) + (step < 0 ? reach : 0);
    }

    /** Writes a word along the span, through the letters that are there already. */
    private String hide(Placement span) {
        StringBuilder word = new StringBuilder();
        boolean vowel = random.nextBoolean();
        for (int i = 0; i < span.length(); i++) {
            int cell = (span.row() + i * span.down()) * columns + span.column() + i * span.right();
            if (cells[cell] == 0) {
                String choice = vowel ? VOWELS : CONSONANTS;
                cells[cell] = (byte) choice.charAt(random.nextInt(choice.length()));
            }
            word.append((char) cells[cell]);
            vowel = VOWELS.indexOf(cells[cell]) < 0;
        }
        return word.toString();
    }

    private List<String> finish() {
        List<String> grid = new ArrayList<>(rows);
        for (int row = 0; row < rows; row++) {
            StringBuilder line = new StringBuilder();
            for (int cell = row * columns; cell < (row + 1) * columns; cell++) {
                line.append(line.isEmpty() || columns > WIDEST_SPACED ? "" : " ");
                line.append((char) (cells[cell] == 0 ? random.nextInt('A', 'Z' + 1) : cells[cell]));
            }
            grid.add(line.toString());
        }
        return grid;
    }
}
