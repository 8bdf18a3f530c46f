package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.api.FindJob;
import dev.gridflux.internal.formats.words.SavedPuzzle;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.PuzzleProblem;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.problems.puzzle.Sample;
import java.util.List;
import java.util.random.RandomGenerator;

/** The problem {@code wordsearch}: {@code solve} reads from one cell to another, and {@code find} looks for words. */
public final class WordSearchProblem implements PuzzleProblem {
    private static final Operation<WordTask> SOLVE = new Operation<>(
            "solve", List.of("grid", "from", "to", "origin", "input"), WordTask::workingBytes, WordTask::read);

    private static final Operation<FindTask> FIND = new Operation<>(
            "find",
            List.of("grid", "words", "limit", "origin", "ignoreAccents", "input"),
            FindTask::workingBytes,
            FindTask::read);

    private static final Operation<ReadTask> READ = new Operation<>(
            "read",
            List.of("grid", "words", "from", "to", "origin", "ignoreAccents", "input"),
            FindTask::workingBytes,
            ReadTask::read);

    /**
     * The job that finds a saved word list in a saved puzzle. The puzzle may have a title or a size line, and a list of
     * its own, which is ignored. The job is text, so its result has {@code output}.
     */
    public static FindJob findJob(String puzzleText, String wordListText) {
        return FindJob.ofText(puzzleText + "\n" + SavedPuzzle.MARKER + "\n" + wordListText);
    }

    @Override
    public String name() {
        return "wordsearch";
    }

    @Override
    public List<String> aliases() {
        return List.of();
    }

    @Override
    public Operation<? extends Puzzle<?>> solve() {
        return SOLVE;
    }

    @Override
    public List<Operation<?>> moreOperations() {
        return List.of(FIND, READ);
    }

    @Override
    public List<String> features() {
        return List.of("read");
    }

    @Override
    public Sample generate(Recipe recipe, RandomGenerator random) {
        return WordSearchGenerator.generate(recipe, random);
    }
}
