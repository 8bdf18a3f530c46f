package dev.gridflux.internal.problems.wordsearch;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.words.Ambiguity;
import dev.gridflux.internal.formats.words.SavedPuzzle;
import dev.gridflux.internal.formats.words.TextLine;
import dev.gridflux.internal.formats.words.WordList;
import dev.gridflux.internal.formats.words.Words;
import dev.gridflux.internal.problems.wordsearch.search.Place;
import dev.gridflux.internal.problems.wordsearch.search.WordFinder;
import dev.gridflux.spi.Deadline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** {@code find} in a saved puzzle. One search finds the words, splits the list and settles the ambiguities. */
final class TextFindTask extends FindTask {
    /** A row is at its own place, perhaps both ways round; a third place is somewhere else. */
    private static final int PLACES_OF_A_PROBE = 3;

    /** Room for the most words that a job may have, each of them of three parts. */
    private static final int MOST_CANDIDATES = 4 * Words.MAX_COUNT;

    /** Its string, twice, and its entries in a list and a map. */
    private static final int BYTES_PER_CANDIDATE = 160;

    private final List<TextLine> list;
    private final String listMember;
    private final List<Ambiguity> ambiguities;

    /** Every text that may be an entry, or that may settle an ambiguity. */
    private final Words candidates;

    TextFindTask(SavedPuzzle puzzle, String listMember, Options options, JobMembers members) {
        super(puzzle.grid(), options);
        this.listMember = listMember;
        list = puzzle.requireList();
        ambiguities = puzzle.ambiguities();
        List<String> asked = new ArrayList<>();
        Predicate<String> note = word -> {
            if (word.length() > Words.MAX_CHARS) {
                throw Words.tooLong(listMember, word);
            }
            requireAtMost(MOST_CANDIDATES, asked.size() + 1);
            members.claim(BYTES_PER_CANDIDATE + 6L * word.length());
            asked.add(word);
            return false;
        };
        WordList.entries(list, note);
        requireAtMost(MOST_CANDIDATES, asked.size());
        ambiguities.forEach(ambiguity -> WordList.pieces(ambiguity.lines(), note));
        candidates = Words.of(asked);
        claimSearch(members, candidates, Math.max(options.limit(), PLACES_OF_A_PROBE));
    }

    private void requireAtMost(int most, int count) {
        if (count == 0 || count > most) {
            throw Errors.invalid(
                    listMember,
                    count == 0
                            ? "the word list is empty"
                            : "the list has more than " + Words.MAX_COUNT + " words, which is the most allowed");
        }
    }

    @Override
    public FindAnswer solve(Deadline deadline) {
        int limit = options.limit();
        long[][] found =
                WordFinder.run(grid, candidates, options.folding(), Math.max(limit, PLACES_OF_A_PROBE), deadline);
        Map<String, long[]> byWord = new HashMap<>();
        for (int i = 0; i < found.length; i++) {
            byWord.put(candidates.get(i), found[i]);
        }
        Predicate<String> isFound = word -> requireNonNull(byWord.get(word)).length > 0;
        List<String> entries = WordList.entries(list, isFound);
        List<long[]> places = entries.stream().map(byWord::get).toList();
        for (Ambiguity ambiguity : ambiguities) {
            List<long[]> suspects = WordList.pieces(ambiguity.lines(), isFound).stream()
                    .map(byWord::get)
                    .toList();
            if (stands(ambiguity, suspects, places)) {
                throw ambiguity.refusal();
            }
        }
        requireAtMost(Words.MAX_COUNT, entries.size());
        long[][] kept = places.stream()
                .map(all -> all.length <= limit ? all : Arrays.copyOf(all, limit))
                .toArray(long[][]::new);
        return new FindAnswer(Words.of(entries), kept, grid.rows(), grid.columns(), options.origin());
    }

    /** It takes the places of each suspect and of each entry. */
    private boolean stands(Ambiguity ambiguity, List<long[]> suspects, List<long[]> entries) {
        long[] listed = firstPlaces(entries);
        return switch (ambiguity.kind()) {
            case MAY_BE_ROWS -> firstPlaces(suspects).length == 0;
            case MAY_BE_NO_LIST -> listed.length == 0;
            // One letter is found in almost any grid.
            case MAY_BE_A_SHAPE ->
                4
                                * Arrays.stream(listed)
                                        .filter(place -> Place.firstCell(place) != Place.lastCell(place))
                                        .count()
                        <= entries.size();
            case MAY_BE_A_WORD ->
                suspects.stream()
                        .anyMatch(places -> Arrays.stream(places)
                                .anyMatch(place -> rowOf(Place.firstCell(place)) != rowOf(Place.lastCell(place))
                                        || rowOf(Place.firstCell(place)) != rowOf(Place.firstCell(places[0]))));
            case MAY_BE_WORDS -> {
                // A title may well repeat a word of the list.
                long unlisted = Arrays.stream(firstPlaces(suspects))
                        .filter(place -> Arrays.binarySearch(listed, place) < 0)
                        .count();
                yield 2 * unlisted > suspects.size()
                        || (listed.length == 0
                                && (unlisted > 0 || ambiguity.lines().size() > 1));
            }
        };
    }

    private int rowOf(int cell) {
        return cell / grid.columns();
    }

    private static long[] firstPlaces(List<long[]> words) {
        return words.stream()
                .filter(places -> places.length > 0)
                .mapToLong(places -> places[0])
                .sorted()
                .toArray();
    }
}
