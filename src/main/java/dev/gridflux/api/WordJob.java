package dev.gridflux.api;

import dev.gridflux.internal.json.Members;
import java.util.List;

/**
 * Reads the letters of a word search from one cell to another, both included, along a row, a column or a diagonal.
 *
 * <pre>{@code
 * WordJob job = WordJob.of(List.of("C A T", "O W L"), 0, 1, 2, 1); // CAT
 * }</pre>
 */
public final class WordJob extends AbstractJob<WordJob, Word> {
    private WordJob(Members members) {
        super(members);
    }

    /**
     * A job from the grid's rows, the top one first, and two cells. {@code (0, 0)} is the bottom left cell. A row's
     * cells are packed ({@code CAT}) or separated by spaces, tabs, commas or semicolons.
     */
    public static WordJob of(List<String> rows, int fromX, int fromY, int toX, int toY) {
        return new WordJob(Members.of("wordsearch")
                .with("grid", rows)
                .with("from", List.of(fromX, fromY))
                .with("to", List.of(toX, toY)));
    }

    /** A job from the text format: the grid, then four coordinates. Its answer has an {@link Word#output}. */
    public static WordJob ofText(String text) {
        return new WordJob(Members.of("wordsearch").with("input", text));
    }

    /** Makes {@code (0, 0)} the top left cell. */
    public WordJob withOriginTopLeft() {
        return with("origin", "top-left");
    }

    /** The job that judges {@code submission}, a word on a line, as an answer to this one. */
    public CheckJob check(String submission) {
        return CheckJob.of(members(), submission);
    }

    @Override
    WordJob copy(Members changed) {
        return new WordJob(changed);
    }

    @Override
    Word readAnswer(Reading result) {
        return new Word(result);
    }
}
