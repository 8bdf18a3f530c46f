package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.formats.words.Folding;
import dev.gridflux.internal.formats.words.SavedPuzzle;
import dev.gridflux.internal.formats.words.Words;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.problems.wordsearch.search.WordFinder;
import dev.gridflux.spi.Deadline;

/** The operation {@code find}. */
abstract sealed class FindTask implements Task<FindAnswer> permits FindTask.OfMembers, TextFindTask {
    private static final int MAX_LIMIT = 100;

    /** For each byte of a list: a third of a word's string, or the spans of a candidate in arrays that double. */
    private static final int BYTES_PER_WORD_READ = 24;

    /** Its places' array, and its place in the answer. */
    private static final int BYTES_PER_WORD = 40;

    final Grid grid;
    final Options options;

    /** How to search, and how to name the places. */
    record Options(Origin origin, int limit, Folding folding) {
        static Options read(JobMembers members) {
            JobMember limit = members.optional("limit");
            JobMember ignoreAccents = members.optional("ignoreAccents");
            return new Options(
                    Origin.read(members),
                    limit == null ? 1 : limit.integer(1, MAX_LIMIT),
                    ignoreAccents != null && ignoreAccents.bool() ? Folding.WITHOUT_ACCENTS : Folding.WITH_ACCENTS);
        }
    }

    FindTask(Grid grid, Options options) {
        this.grid = grid;
        this.options = options;
    }

    static FindTask read(JobMembers members, Limits limits) {
        Options options = Options.read(members);
        JobMember input = members.inputInPlaceOf("grid", "words");
        if (input != null) {
            return new TextFindTask(SavedPuzzle.read(input.string(), members, limits), input.name(), options, members);
        }
        JobMember grid = members.required("grid");
        JobMember words = members.required("words");
        if (words.value().isString()) {
            return new TextFindTask(
                    SavedPuzzle.of(Grid.read(grid, members, limits), words, members), words.name(), options, members);
        }
        Words list = Words.read(words);
        FindTask task = new OfMembers(Grid.read(grid, members, limits), options, list);
        task.claimSearch(members, list, options.limit);
        return task;
    }

    /** For reading the grid and the list. The search is claimed once the words are counted. */
    static long workingBytes(JobMembers members) {
        long input = members.sizeBytes("input");
        long words = members.sizeBytes("words");
        return Grid.workingBytes(members.sizeBytes("grid") + input)
                + 6 * words
                + BYTES_PER_WORD_READ * Math.min(words, Words.MAX_COUNT);
    }

    final void claimSearch(JobMembers members, Words words, int limit) {
        members.claim((long) BYTES_PER_WORD * words.count() + WordFinder.workingBytes(grid, words, limit));
    }

    @Override
    public String draw(FindAnswer answer) {
        WordSearchPicture picture = new WordSearchPicture(grid, options.origin);
        answer.drawOn(picture);
        return picture.toSvg();
    }

    /** A job whose words are given one by one. */
    static final class OfMembers extends FindTask {
        private final Words words;

        private OfMembers(Grid grid, Options options, Words words) {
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
