package dev.gridflux.internal.formats.words;

import dev.gridflux.internal.formats.NumberScanner;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Grid;
import java.text.Normalizer;
import java.util.Locale;
import java.util.function.Predicate;

/** Brings words and cells to the form in which they are compared: small letters, with any accents after them. */
public enum Folding {
    WITH_ACCENTS,
    WITHOUT_ACCENTS;

    /** Each is followed in Unicode by its usual form. */
    private static final String HEBREW_FINALS = "\u05da\u05dd\u05df\u05e3\u05e5";

    /** Spaces and hyphens, which do not count in a word. */
    public static boolean isIgnored(char c) {
        return c == '-' || NumberScanner.isSpace(c) || c == 0xAD || (c >= 0x2010 && c <= 0x2014) || c == 0xFF0D;
    }

    /** Also the accents that people type for an apostrophe. */
    private static boolean isPunctuation(char c) {
        return switch (Character.getType(c)) {
            case Character.CONNECTOR_PUNCTUATION,
                    Character.DASH_PUNCTUATION,
                    Character.START_PUNCTUATION,
                    Character.END_PUNCTUATION,
                    Character.INITIAL_QUOTE_PUNCTUATION,
                    Character.FINAL_QUOTE_PUNCTUATION,
                    Character.OTHER_PUNCTUATION -> true;
            default -> c == '`' || c == '\u00b4' || c == '\u02bc';
        };
    }

    /** Leaves out the punctuation that no cell of the grid holds. */
    public String word(String word, Predicate<String> isInGrid) {
        StringBuilder letters = new StringBuilder(word.length());
        for (int at = 0; at < word.length(); at++) {
            char c = word.charAt(at);
            if (!isIgnored(c) && (!isPunctuation(c) || isInGrid.test(cell(String.valueOf(c))))) {
                letters.append(c);
            }
        }
        return cell(letters.toString());
    }

    public String cell(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        Characters characters = new Characters(text);
        for (int at = 0; at < text.length(); ) {
            int end = characters.characterEnd(at, text.length());
            if (end - at == 1 && text.charAt(at) < 0x80) {
                folded.append(Character.toLowerCase(text.charAt(at)));
            } else if (end - at > 4 * Grid.MAX_CELL_CHARS) {
                // No cell holds such a pile of accents, and normalizing it takes quadratic time.
                folded.append(text, at, end);
            } else {
                String character = character(text.substring(at, end));
                folded.append(this == WITH_ACCENTS ? character : withoutAccents(character));
            }
            at = end;
        }
        return folded.toString();
    }

    /** Going through capitals makes one of ß and ss, and of σ and ς. The Turkish İ and ı both become i. */
    private static String character(String character) {
        String capital = decomposed(character).toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT);
        StringBuilder small = new StringBuilder(capital.length());
        capital.codePoints()
                .forEach(c -> small.appendCodePoint(HEBREW_FINALS.indexOf(c) >= 0 ? c + 1 : Character.toLowerCase(c)));
        return decomposed(small).replace("i\u0307", "i").replace('\u2019', '\'');
    }

    /**
     * Drops the accents of Latin, Greek and Cyrillic letters, Arabic vowel signs and hamza, and spells the letters that Unicode does not take apart.
     * The marks of other scripts, such as the vowels of Devanagari, are no accents.
     */
    private static String withoutAccents(String character) {
        StringBuilder plain = new StringBuilder(character.length());
        for (int at = 0; at < character.length(); at++) {
            char c = character.charAt(at);
            switch (c) {
                case 'ø' -> plain.append('o');
                case 'ł' -> plain.append('l');
                case 'đ' -> plain.append('d');
                case 'ħ' -> plain.append('h');
                case 'æ' -> plain.append("ae");
                case 'œ' -> plain.append("oe");
                default -> {
                    if (at == 0 || !((c >= 0x300 && c <= 0x36F) || (c >= 0x64B && c <= 0x655))) {
                        plain.append(c);
                    }
                }
            }
        }
        return plain.toString();
    }

    private static String decomposed(CharSequence text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKD);
    }
}
