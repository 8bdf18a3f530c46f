package dev.gridflux.internal.formats.words;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Errors;
import java.util.List;

/**
 * A second reading of some lines of a saved puzzle. Their shape cannot rule it out, but the search can: words are in
 * the grid, while titles and stray rows are not.
 *
 * @param message what to say if the search does not rule it out
 */
public record Ambiguity(Doubt kind, List<TextLine> lines, String message) {
    public enum Doubt {
        /** Read as words or a title, but they may be rows. It stands if the grid holds none of them. */
        MAY_BE_ROWS,
        /** Read as a title, but it may be words. It stands if the grid holds most of them. */
        MAY_BE_WORDS,
        /** Read as a row, but it may be a word. It stands if the grid holds it in another place. */
        MAY_BE_A_WORD,
        /** The list may be a title or the grid. It stands if no word is found. */
        MAY_BE_NO_LIST,
        /** The list may be a grid in a shape, and the grid its list. It stands if few words are found. */
        MAY_BE_A_SHAPE
    }

    public JobException refusal() {
        return Errors.invalid("input", message);
    }
}
