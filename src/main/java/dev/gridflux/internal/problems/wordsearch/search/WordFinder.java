package dev.gridflux.internal.problems.wordsearch.search;

import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.formats.words.Folding;
import dev.gridflux.internal.formats.words.Words;
import dev.gridflux.spi.Deadline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first places of many words, in time that grows with the grid plus the list.
 *
 * <p>Words are taken in batches, so that the automaton's memory is bounded whatever the list. A batch holds at least an
 * eighth as many letters as the grid has cells, which keeps the cost of scanning once for each batch linear. Each batch
 * is scanned for forwards, then reversed and scanned for again, which covers the eight directions.
 */
public final class WordFinder {
    /** More than a result line of the default size can hold. */
    public static final int MAX_PLACES = 1 << 22;

    private static final int LEAST_BATCH_LETTERS = 1 << 19;
    private static final int CELLS_PER_BATCH_LETTER = 8;

    /** A state, and the letter in a target and in its folded text. */
    private static final int BYTES_PER_LETTER = Automaton.BYTES_PER_STATE + 4;

    /** What a word's objects weigh in a batch. */
    private static final int LETTERS_PER_WORD = 10;

    /** Folding makes up to 18 letters of a character, which then takes 3 bytes. */
    private static final int MOST_LETTERS_PER_BYTE = 6;

    /** A folded cell, and its entry in the alphabet. */
    private static final int BYTES_PER_SYMBOL = 128;

    private final Grid grid;
    private final Folding folding;
    private final Alphabet alphabet;
    private final int limit;
    private final Deadline deadline;
    private int placesLeft = MAX_PLACES;

    private WordFinder(Grid grid, Folding folding, int limit, Deadline deadline) {
        this.grid = grid;
        this.folding = folding;
        this.alphabet = new Alphabet(grid, folding, deadline);
        this.limit = limit;
        this.deadline = deadline;
    }

    /** The first {@code limit} places of each word, in order. */
    public static long[][] run(Grid grid, Words words, Folding folding, int limit, Deadline deadline) {
        WordFinder search = new WordFinder(grid, folding, limit, deadline);
        long[][] places = new long[words.count()][];
        for (int word = 0; word < places.length; ) {
            word = search.batch(words, word, places);
        }
        return places;
    }

    /** An upper bound on the memory for a search and its places. */
    public static long workingBytes(Grid grid, Words words, long limit) {
        long cells = (long) grid.rows() * grid.columns();
        long wordBytes = 0;
        for (int word = 0; word < words.count(); word++) {
            wordBytes += words.escapedBytes(word);
        }
        long letters = Math.min(
                MOST_LETTERS_PER_BYTE * wordBytes + (long) LETTERS_PER_WORD * words.count(),
                batchLetters(cells) + 3L * MOST_LETTERS_PER_BYTE * Words.MAX_CHARS);
        long table = Math.min(Automaton.TABLE_ENTRIES_PER_STATE * letters, Automaton.MAX_TABLE_ENTRIES);
        long symbolChars = 0;
        for (int symbol = 0; symbol < grid.symbolCount(); symbol++) {
            symbolChars += grid.symbol(symbol).length();
        }
        long alphabet = 4 * Math.min(3 * MOST_LETTERS_PER_BYTE * symbolChars, Alphabet.MAX_CHARS)
                + (long) BYTES_PER_SYMBOL * grid.symbolCount();
        long places = Math.min(words.count() * limit, MAX_PLACES * 3L / 2);
        return BYTES_PER_LETTER * letters + 4 * table + alphabet + 8 * places;
    }

    private static long batchLetters(long cells) {
        return Math.max(LEAST_BATCH_LETTERS, cells / CELLS_PER_BATCH_LETTER);
    }

    /** Fills in the places of the words from {@code first} on that make one batch. Returns the next word. */
    private int batch(Words words, int first, long[][] places) {
        Map<String, Target> distinct = new HashMap<>();
        List<@Nullable Target> byWord = new ArrayList<>();
        long room = batchLetters((long) grid.rows() * grid.columns());
        for (int word = first; word < words.count() && room > 0; word++) {
            String folded = folding.word(words.get(word), alphabet::hasAll);
            Target target = distinct.get(folded);
            char[] letters = target != null ? null : alphabet.spell(folded, Math.max(grid.rows(), grid.columns()));
            if (letters != null) {
                target = new Target(letters, alphabet.mostCells(folded), limit);
                distinct.put(folded, target);
                room -= letters.length + LETTERS_PER_WORD;
            }
            byWord.add(target);
            if ((word & 0xFF) == 0xFF || folded.length() > 0xFF) {
                deadline.check();
            }
        }
        Target[] targets = distinct.values().toArray(new Target[0]);
        if (targets.length > 0) {
            placesLeft = new GridScan(grid, alphabet, targets, false, deadline).run(placesLeft);
            Arrays.stream(targets).forEach(Target::reverse);
            placesLeft = new GridScan(grid, alphabet, targets, true, deadline).run(placesLeft);
        }
        int word = first;
        for (Target target : byWord) {
            places[word++] = target == null ? Target.NOWHERE : target.places();
        }
        return word;
    }
}
