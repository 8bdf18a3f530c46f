package dev.gridflux.internal.formats.words;

import dev.gridflux.internal.formats.grid.Characters;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a printed puzzle says to its reader: instructions, and an answer key. They are neither grid nor list wherever
 * they stand, so they are taken out before the layout is read. Every other line keeps its number.
 */
final class Remarks {
    private static final int LONGEST_SENTENCE = 300;
    private static final int MOST_KEY_HEADINGS = 4;

    private static final String DIRECTION =
            "(?:direction|(?:for|back|up|down)ward|h?ori[zs]{1,2}ontal|verti[ck]a|diagona"
                    + "|reverse|(?:across|up|down|left|right|north|south|east|west|(?-i:[NS][EW]?|[EW]))\\b|[\u2190-\u2199])";

    private static final String SENTENCE = "[^.!:]*+(?::\\h*+" + DIRECTION + "[^.!:]*+)?(?:[.!]++|$)";

    /** Each alternative starts with several words in a row, or a label, which a list divided by commas does not. */
    private static final Pattern INSTRUCTION = pattern("[*#_(\u2022\\h-]*+(?:"
            + "(?:directions?|instructions?|how to play):\\h*+\\S.*"
            + "|(?:"
            + "(?=(?:\\p{L}++ ){0,4}(?:words?|they) (?:can|may|might|will|are|go|run|read|appear)\\b[^:]*?(?<!\\p{L})"
            + DIRECTION + ")"
            + "|(?=(?:can you )?(?:find|circle|locate|(?:look|search) for) (?:the|these|all|each|every)\\b[^.!:,]*?\\bwords?\\b[^.!:]*+(?:[.!]|(?<=\\p{L}{3})\\??$))"
            + "|(?=(?:[\\p{L}'-]++ ){4})(?=[^.!:]*?(?:h?ori[zs]{1,2}ontal|verti[ck]a|diagona)[^.!:]*+[.!])"
            + ")" + SENTENCE + ")[*_)]*+");

    private static final Pattern KEY_HEADING =
            pattern("[*#_=\\h-]*+(?:answer key|answers?|solutions?|key)[*_]*+(?:(\\h*+:)[*_]*+|[=\\h-]*+$)");

    private static final Pattern WORD = Pattern.compile("\\p{L}{2,64}+");
    private static final Pattern COORDINATES = Pattern.compile("\\p{L}.*\\d");

    private final String text;
    private final Characters characters;
    private final TextLines lines;

    private Remarks(String text) {
        this.text = text;
        characters = new Characters(text);
        lines = new TextLines(text, 0, text.length());
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    /** The text itself if it has none. */
    static String remove(String text) {
        return new Remarks(text).remove();
    }

    private String remove() {
        Matcher instruction = INSTRUCTION.matcher(text);
        Matcher keyHeading = KEY_HEADING.matcher(text);
        StringBuilder kept = new StringBuilder();
        int copied = 0;
        int textEnd = text.length();
        int keyHeadings = 0;
        for (int start = characters.skipSeparators(0, textEnd); start < textEnd; ) {
            int end = characters.skipSeparatorsBack(start, characters.lineEnd(start, textEnd));
            if (keyHeading.region(start, end).lookingAt()
                    && keyHeadings++ < MOST_KEY_HEADINGS
                    && isKey(start, keyHeading.end(), keyHeading.group(1) != null)) {
                textEnd = start;
                break;
            }
            int at = start;
            while (end - at <= LONGEST_SENTENCE
                    && hasSpace(at, end)
                    && instruction.region(at, end).lookingAt()) {
                at = instruction.end();
            }
            if (at > start) {
                kept.append(text, copied, start);
                copied = at;
            }
            start = characters.skipSeparators(end, textEnd);
        }
        return copied == 0
                ? text.substring(0, textEnd)
                : kept.append(text, copied, textEnd).toString();
    }

    private boolean hasSpace(int from, int to) {
        return characters.partEnd(from, to) < to;
    }

    /** {@code Answers:} may also head the list, and {@code key} be in it. A key gives places, or repeats what is above. */
    private boolean isKey(int headingStart, int headingEnd, boolean hasColon) {
        TextLines above = new TextLines(text, 0, headingStart);
        TextLine first = firstOfKey(new TextLines(text, headingEnd, text.length()));
        if (first == null || above.first() == null) {
            return false;
        }
        if (first.isSpaced() || lines.holds(first, '.') || lines.holds(first, '-') || lines.holds(first, '*')) {
            if (first.width() > 2 && above.stream().filter(first::isShapedLike).count() > 2) {
                return first.isSpaced() || hasColon;
            }
        }
        int end = Math.min(first.end(), first.start() + LONGEST_SENTENCE);
        Matcher word = WORD.matcher(text).region(first.start(), end);
        if (!word.find()) {
            return false;
        }
        Pattern again = Pattern.compile(
                "(?<!\\p{L})" + word.group() + "(?!\\p{L})", Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        return again.matcher(text).region(0, headingStart).find()
                || (hasColon
                        && COORDINATES.matcher(text).region(word.start(), end).lookingAt());
    }

    private static @Nullable TextLine firstOfKey(TextLines below) {
        TextLine first = below.first();
        return first != null && first.isPacked() && below.isRule(first) ? below.after(first) : first;
    }
}
