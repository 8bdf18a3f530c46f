package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.problems.puzzle.Rejection;
import dev.gridflux.internal.problems.puzzle.Submission;
import java.text.Normalizer;
import java.util.List;
import java.util.function.Supplier;

/** Judges a word. Letter case counts; whether an accent is composed with its letter does not. */
final class WordChecker {
    /** Text this much longer than the word, in any normal form, is no attempt at it. */
    private static final int SPARE_CHARS = 1024;

    private WordChecker() {}

    static void judge(Submission submission, boolean oneCell, Supplier<WordAnswer> best) {
        String given = submission.read(
                tokens -> tokens.hasNext() ? tokens.next("the word") : "",
                List.of("word"),
                members -> members.required("word").string());
        if (given.isEmpty()) {
            if (oneCell) {
                return;
            }
            throw Rejection.malformed("the answer is empty, but should be the word");
        }
        String word = best.get().word();
        if (!given.equals(word)) {
            checkReadable(given, word);
            compare(given, word);
        }
    }

    private static void checkReadable(String given, String word) {
        if (given.length() > 4L * word.length() + SPARE_CHARS) {
            throw Rejection.malformed("the answer has " + given.length() + " characters, far more than the word");
        }
        given.chars()
                .filter(c -> Character.isISOControl(c) || c == 0xFFFD)
                .distinct()
                .filter(c -> word.indexOf(c) < 0)
                .findFirst()
                .ifPresent(c -> {
                    throw Rejection.malformed(
                            "the answer is not text: it holds " + Errors.quote(Character.toString(c)));
                });
    }

    private static void compare(String given, String word) {
        Characters givenLetters = new Characters(given);
        Characters wordLetters = new Characters(word);
        int inGiven = 0;
        int inWord = 0;
        for (int letter = 1; inGiven < given.length() || inWord < word.length(); letter++) {
            if (inGiven == given.length()) {
                throw Rejection.wrong("letter " + letter + " is missing: the word is " + Errors.quote(word));
            }
            if (inWord == word.length()) {
                throw Rejection.wrong("letter " + letter + " is one too many: the word is " + Errors.quote(word));
            }
            String has = given.substring(inGiven, givenLetters.characterEnd(inGiven, given.length()));
            String wanted = word.substring(inWord, wordLetters.characterEnd(inWord, word.length()));
            if (!has.equals(wanted) && !composed(has).equals(composed(wanted))) {
                throw Rejection.wrong(
                        "letter " + letter + " is " + Errors.quote(has) + ", but should be " + Errors.quote(wanted));
            }
            inGiven += has.length();
            inWord += wanted.length();
        }
    }

    /** Normalizing takes quadratic time on a pile of accents, so a pile that no cell could hold stays as it is. */
    private static String composed(String letter) {
        return letter.length() > 4 * Grid.MAX_CELL_CHARS ? letter : Normalizer.normalize(letter, Normalizer.Form.NFC);
    }
}
