package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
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
    static ReadTask read(JobMembers members, Limits limits) {
        FindTask.Options options = FindTask.Options.read(members);
        JobMember input = members.inputInPlaceOf("grid", "words", "from", "to");
        if (input != null) {
            return ofText(input.string(), members, options, limits);
        }
        FindTask find = members.optional("words") == null ? null : FindTask.read(members, limits);
        Grid grid = find != null ? find.grid : Grid.read(members.required("grid"), members, limits);
        if (members.optional("from") == null && members.optional("to") == null) {
            return new ReadTask(grid, find, null);
        }
        Point from = Point.of(members.required("from"));
        Point to = Point.of(members.required("to"));
        return new ReadTask(grid, find, WordTask.of(grid, options.origin(), from, "from", to, "to"));
    }

    private static ReadTask ofText(String text, JobMembers members, FindTask.Options options, Limits limits) {
        try {
            WordTask word = WordTask.read(members, limits);
            return new ReadTask(word.grid(), null, word);
        } catch (JobException fault) {
            if (WordText.endsWithCoordinates(text, members)) {
                throw fault;
            }
        }
        SavedPuzzle puzzle = SavedPuzzle.read(text, members, limits).evenIfNoWordIsFound();
        return new ReadTask(
                puzzle.grid(), puzzle.hasList() ? new TextFindTask(puzzle, "input", options, members) : null, null);
    }

    @Override
    public PuzzleAsRead solve(Deadline deadline) {
        return new PuzzleAsRead(grid, find == null ? null : find.solve(deadline).words(), word);
    }
}
