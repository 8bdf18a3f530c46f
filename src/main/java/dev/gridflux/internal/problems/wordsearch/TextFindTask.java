package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.formats.words.Ambiguity;
import dev.gridflux.internal.formats.words.SavedPuzzle;
import dev.gridflux.internal.formats.words.TextLines;
import dev.gridflux.internal.formats.words.WordList;
import dev.gridflux.internal.formats.words.Words;
import dev.gridflux.internal.problems.wordsearch.search.Place;
import dev.gridflux.internal.problems.wordsearch.search.WordFinder;
import dev.gridflux.spi.Deadline;
import java.util.Arrays;
import java.util.List;

/** {@code find} in a saved puzzle. One search finds the words, splits the list and settles the ambiguities. */
final class TextFindTask extends FindTask {
    /** A row is at its own place, perhaps both ways round; a third place is somewhere else. */
    private static final int PLACES_OF_A_PROBE = 3;

    private final WordList list;
    private final List<Ambiguity> ambiguities;

    /** Where the candidates of each ambiguity start. Those before the first are the list's; the last entry ends them. */
    private final int[] probes;

    TextFindTask(SavedPuzzle puzzle, String listField, Options options, Fields fields) {
        super(puzzle.grid(), options);
        TextLines lines = puzzle.requireList();
        ambiguities = puzzle.ambiguities();
        list = new WordList(lines.text(), listField);
        list.addList(lines);
        if (list.count() == 0) {
            throw list.empty();
        }
        probes = new int[ambiguities.size() + 1];
        probes[0] = list.count();
        for (int i = 0; i < ambiguities.size(); i++) {
            if (ambiguities.get(i).kind() != Ambiguity.Doubt.MAY_BE_NO_LIST) {
                list.addProbes(ambiguities.get(i).lines());
            }
            probes[i + 1] = list.count();
        }
        claimSearch(fields, list.candidates(), Math.max(options.limit(), PLACES_OF_A_PROBE));
    }

    @Override
    public FindAnswer solve(Deadline deadline) {
        int limit = options.limit();
        Words candidates = list.candidates();
        long[][] places =
                WordFinder.run(grid, candidates, options.folding(), Math.max(limit, PLACES_OF_A_PROBE), deadline);
        int[] entries = list.choose(0, probes[0], places);
        for (int i = 0; i < ambiguities.size(); i++) {
            if (stands(ambiguities.get(i), list.choose(probes[i], probes[i + 1], places), entries, places)) {
                throw ambiguities.get(i).refusal();
            }
        }
        if (entries.length == 0 || entries.length > Words.MAX_COUNT) {
            throw entries.length == 0 ? list.empty() : list.tooMany();
        }
        long[][] kept = Arrays.stream(entries)
                .mapToObj(entry -> places[entry].length <= limit ? places[entry] : Arrays.copyOf(places[entry], limit))
                .toArray(long[][]::new);
        return new FindAnswer(candidates.select(entries), kept, grid.rows(), grid.columns(), options.origin());
    }

    private boolean stands(Ambiguity ambiguity, int[] suspects, int[] entries, long[][] places) {
        return switch (ambiguity.kind()) {
            case MAY_BE_ROWS -> firstPlaces(suspects, places).length == 0;
            case MAY_BE_NO_LIST -> firstPlaces(entries, places).length == 0;
            case MAY_BE_A_WORD ->
                Arrays.stream(suspects)
                        .anyMatch(row -> Arrays.stream(places[row])
                                .anyMatch(place -> rowOf(Place.firstCell(place)) != rowOf(Place.lastCell(place))
                                        || rowOf(Place.firstCell(place)) != rowOf(Place.firstCell(places[row][0]))));
            case MAY_BE_WORDS -> {
                // A title may well repeat a word of the list.
                long[] listed = firstPlaces(entries, places);
                long unlisted = Arrays.stream(firstPlaces(suspects, places))
                        .filter(place -> Arrays.binarySearch(listed, place) < 0)
                        .count();
                yield 2 * unlisted > suspects.length || (unlisted > 0 && listed.length == 0);
            }
        };
    }

    private int rowOf(int cell) {
        return cell / grid.columns();
    }

    private static long[] firstPlaces(int[] words, long[][] places) {
        return Arrays.stream(words)
                .filter(word -> places[word].length > 0)
                .mapToLong(word -> places[word][0])
                .sorted()
                .toArray();
    }
}
