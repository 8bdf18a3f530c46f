package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.formats.words.SavedPuzzle;
import dev.gridflux.internal.formats.words.WordText;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.spi.Deadline;
import org.jspecify.annotations.Nullable;

/**
 * The operation {@code read}: a grid, with the list that {@code find} would look for and the cells that {@code solve}
 * would read between, as far as the job has them. Only a search can split a saved list.
 */
record ReadTask(
        Grid grid, @Nullable FindTask find, @Nullable WordTask word) implements Task<PuzzleAsRead> {
    static ReadTask read(Fields fields, Limits limits) {
        FindTask.Options options = FindTask.Options.read(fields);
        Field input = fields.inputInPlaceOf("grid", "words", "from", "to");
        if (input != null) {
            return ofText(input.string(), fields, options, limits);
        }
        FindTask find = fields.optional("words") == null ? null : FindTask.read(fields, limits);
        Grid grid = find != null ? find.grid : Grid.read(fields.required("grid"), fields, limits);
        if (fields.optional("from") == null && fields.optional("to") == null) {
            return new ReadTask(grid, find, null);
        }
        Point from = Point.of(fields.required("from"));
        Point to = Point.of(fields.required("to"));
        return new ReadTask(grid, find, WordTask.of(grid, options.origin(), from, "from", to, "to"));
    }

    private static ReadTask ofText(String text, Fields fields, FindTask.Options options, Limits limits) {
        try {
            WordTask word = WordTask.read(fields, limits);
            return new ReadTask(word.grid(), null, word);
        } catch (JobException fault) {
            if (WordText.endsWithCoordinates(text, fields)) {
                throw fault;
            }
        }
        SavedPuzzle puzzle = SavedPuzzle.read(text, fields, limits).evenIfNoWordIsFound();
        return new ReadTask(
                puzzle.grid(), puzzle.hasList() ? new TextFindTask(puzzle, "input", options, fields) : null, null);
    }

    @Override
    public PuzzleAsRead solve(Deadline deadline) {
        return new PuzzleAsRead(grid, find == null ? null : find.solve(deadline).words(), word);
    }
}
