package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Field;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.formats.words.Folding;
import dev.gridflux.internal.formats.words.SavedPuzzle;
import dev.gridflux.internal.formats.words.Words;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.problems.wordsearch.search.WordFinder;
import dev.gridflux.spi.Deadline;

/** The operation {@code find}. */
abstract sealed class FindTask implements Task<FindAnswer> permits FindTask.OfFields, TextFindTask {
    private static final int MAX_LIMIT = 100;

    /** For each byte of a list: a third of a word's string, or the spans of a candidate in arrays that double. */
    private static final int BYTES_PER_WORD_READ = 24;

    /** Its places' array, and its place in the answer. */
    private static final int BYTES_PER_WORD = 40;

    final Grid grid;
    final Options options;

    /** How to search, and how to name the places. */
    record Options(Origin origin, int limit, Folding folding) {
        static Options read(Fields fields) {
            Field limit = fields.optional("limit");
            Field ignoreAccents = fields.optional("ignoreAccents");
            return new Options(
                    Origin.read(fields),
                    limit == null ? 1 : limit.integer(1, MAX_LIMIT),
                    ignoreAccents != null && ignoreAccents.bool() ? Folding.WITHOUT_ACCENTS : Folding.WITH_ACCENTS);
        }
    }

    FindTask(Grid grid, Options options) {
        this.grid = grid;
        this.options = options;
    }

    static FindTask read(Fields fields, Limits limits) {
        Options options = Options.read(fields);
        Field input = fields.inputInPlaceOf("grid", "words");
        if (input != null) {
            return new TextFindTask(SavedPuzzle.read(input.string(), fields, limits), input.name(), options, fields);
        }
        Field grid = fields.required("grid");
        Field words = fields.required("words");
        if (words.value().isString()) {
            return new TextFindTask(
                    SavedPuzzle.of(Grid.read(grid, fields, limits), words, fields), words.name(), options, fields);
        }
        Words list = Words.read(words);
        FindTask task = new OfFields(Grid.read(grid, fields, limits), options, list);
        task.claimSearch(fields, list, options.limit);
        return task;
    }

    /** For reading the grid and the list. The search is claimed once the words are counted. */
    static long workingBytes(Fields fields) {
        long input = fields.sizeBytes("input");
        long words = fields.sizeBytes("words");
        return Grid.workingBytes(fields.sizeBytes("grid") + input)
                + 6 * words
                + BYTES_PER_WORD_READ * Math.min(words, Words.MAX_COUNT);
    }

    final void claimSearch(Fields fields, Words words, int limit) {
        fields.claim((long) BYTES_PER_WORD * words.count() + WordFinder.workingBytes(grid, words, limit));
    }

    @Override
    public String draw(FindAnswer answer) {
        WordSearchPicture picture = new WordSearchPicture(grid, options.origin);
        answer.drawOn(picture);
        return picture.toSvg();
    }

    /** A job whose words are given one by one. */
    static final class OfFields extends FindTask {
        private final Words words;

        private OfFields(Grid grid, Options options, Words words) {
            super(grid, options);
            this.words = words;
        }

        @Override
        public FindAnswer solve(Deadline deadline) {
            long[][] places = WordFinder.run(grid, words, options.folding, options.limit, deadline);
            return new FindAnswer(words, places, grid.rows(), grid.columns(), options.origin);
        }
    }
}
