package dev.gridflux.api;

import dev.gridflux.internal.json.Members;
import java.util.List;

/**
 * Finds words in a word search, in all eight directions. Matching ignores letter case, Unicode normal form, and spaces
 * and hyphens in a word, and its punctuation where the grid has no such cell. Accents count by default.
 *
 * <pre>{@code
 * FindJob job = FindJob.of(List.of("C A T", "O W L"), List.of("cat", "dog"));
 * }</pre>
 */
public final class FindJob extends AbstractJob<FindJob, Matches> {
    private static final Members FIND = Members.of("wordsearch").with("op", "find");

    private FindJob(Members members) {
        super(members);
    }

    /** A job from the grid's rows, as for {@link WordJob#of}, and from 1 to 100,000 words. */
    public static FindJob of(List<String> rows, List<String> words) {
        return new FindJob(FIND.with("grid", rows).with("words", words));
    }

    /**
     * A job from a puzzle as people save it: the grid with its word list above or below, perhaps under a title or a
     * size line. Its answer has an {@link Matches#output}.
     */
    public static FindJob ofText(String text) {
        return new FindJob(FIND.with("input", text));
    }

    /** Asks for up to this many places of each word, from 1 (the default) to 100. */
    public FindJob withLimit(int placesPerWord) {
        return with("limit", placesPerWord);
    }

    /** Lets {@code MACA} match <i>maçã</i>, and the other way round. */
    public FindJob withIgnoreAccents() {
        return with("ignoreAccents", true);
    }

    /** Makes {@code (0, 0)} the top left cell in place of the bottom left one. */
    public FindJob withOriginTopLeft() {
        return with("origin", "top-left");
    }

    @Override
    FindJob copy(Members changed) {
        return new FindJob(changed);
    }

    @Override
    Matches readAnswer(Reading result) {
        return new Matches(result);
    }
}
