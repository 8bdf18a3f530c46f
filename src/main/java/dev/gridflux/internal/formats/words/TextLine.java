package dev.gridflux.internal.formats.words;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Decorations;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.formats.grid.RowShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A line of a saved puzzle that is not blank, and its shape. */
public final class TextLine extends RowShape {
    /** The gap beyond the first line and the last. */
    static final int EDGE = Integer.MAX_VALUE;

    /** Four words in a row, which no list divided by commas starts with. */
    static final String SENTENCE_START = "(?=\\P{L}{0,3}\\p{L})(?!\\d)(?:[^\\h,;\\x1F]++ ){3}[^\\h,;\\x1F]";

    /** Each word of a name starts with a capital. */
    private static final String NO_NAME = "(?=.* [^\\p{Lu} ]|\\P{Ll}*+$)";

    private static final Pattern SENTENCE =
            Pattern.compile("(?![^:]*+:.*[,;])" + NO_NAME + SENTENCE_START + ".*[.!?][*_)]*+");
    private static final Pattern MARKDOWN_HEADING = Pattern.compile("#++ .*");
    private static final Pattern CREDIT =
            Pattern.compile("(?=[^,;]*+$).*(?:://|www\\.|\u00a9| \\w++\\.[a-z]{2,3}\\b).*");
    private static final Pattern RULE =
            Pattern.compile("([-=_*~#+.\u2013\u2014\u2500\u2501\u2550])(?:[\\h,;\\x1F]*+\\1){2,}+");

    private static final int LONGEST_HEADING = 80;
    private static final int LONGEST_SENTENCE = 300;

    /** Where its indentation starts in the whole text, and where its {@link #text} ends. */
    final int start;

    final int end;

    final LetterCase letterCase;
    private final String whole;
    private final int number;
    private List<TextLine> all = List.of();
    private int index;

    enum LetterCase {
        NONE,
        UPPER,
        LOWER,
        CAPITALIZED,
        MIXED;

        LetterCase then(char c) {
            if (Character.isUpperCase(c)) {
                return this == NONE || this == UPPER ? UPPER : MIXED;
            }
            // German grids in capitals keep this letter small.
            if (!Character.isLowerCase(c) || c == 'ß') {
                return this;
            }
            return this == NONE ? LOWER : this == UPPER ? CAPITALIZED : this;
        }

        boolean suits(LetterCase other) {
            return this == other || this == NONE || other == NONE || this == MIXED || other == MIXED;
        }
    }

    private TextLine(String whole, int number, int start, int end) {
        super(whole.substring(start, end));
        this.whole = whole;
        this.number = number;
        this.start = start;
        this.end = end;
        LetterCase soFar = LetterCase.NONE;
        for (int at = start; at < end; at++) {
            soFar = soFar.then(whole.charAt(at));
        }
        letterCase = soFar;
    }

    static List<TextLine> allOf(String text, JobMembers members) {
        Characters scanner = new Characters(text);
        List<TextLine> lines = new ArrayList<>();
        for (int start = 0, number = 1; start < text.length(); number++) {
            int lineEnd = scanner.lineEnd(start, text.length());
            int end = scanner.skipSeparatorsBack(start, lineEnd);
            if (end > start) {
                members.claim(Decorations.BYTES_PER_LINE + 2L * (end - start));
                lines.add(new TextLine(text, number, start, end));
            }
            start = Characters.nextLine(text, lineEnd);
        }
        return alone(lines);
    }

    /** Makes these lines forget all others. */
    static List<TextLine> alone(List<TextLine> lines) {
        for (int i = 0; i < lines.size(); i++) {
            lines.get(i).all = lines;
            lines.get(i).index = i;
        }
        return lines;
    }

    int index() {
        return index;
    }

    @Nullable
    TextLine above() {
        return index == 0 ? null : all.get(index - 1);
    }

    @Nullable
    TextLine below() {
        return index + 1 == all.size() ? null : all.get(index + 1);
    }

    @Nullable
    TextLine beside(boolean isAbove) {
        return isAbove ? above() : below();
    }

    /** The other lines on one side, the nearest first. */
    Stream<TextLine> outwards(boolean isAbove) {
        return Stream.iterate(beside(isAbove), Objects::nonNull, line -> line.beside(isAbove));
    }

    int gap(boolean isAbove) {
        return isAbove ? gapAbove() : gapBelow();
    }

    List<TextLine> allAbove() {
        return all.subList(0, index);
    }

    List<TextLine> allBelow() {
        return all.subList(index + 1, all.size());
    }

    /** This line, that one, and all between, from the top. */
    List<TextLine> through(TextLine other) {
        return all.subList(Math.min(index, other.index), Math.max(index, other.index) + 1);
    }

    /** 1 if the two lines touch. */
    int gapAbove() {
        return index == 0 ? EDGE : number - all.get(index - 1).number;
    }

    int gapBelow() {
        return index + 1 == all.size() ? EDGE : all.get(index + 1).number - number;
    }

    int indent() {
        return end - start - text.length();
    }

    Grid gridDownTo(TextLine last, Limits limits) {
        return Grid.parse(whole, start, last.end, "input", limits);
    }

    boolean isShapedLike(TextLine other) {
        return width() == other.width() && (isPacked() ? other.isPacked() : isSpaced() && other.isSpaced());
    }

    /** One mark, repeated: an underline, or a row of filler cells. */
    boolean isRule() {
        return letterCase == LetterCase.NONE && RULE.matcher(text).matches();
    }

    /** Whether it introduces what follows, as {@code Words:} does. */
    boolean isHeading() {
        return text.endsWith(":") && !isSpaced() && characters <= LONGEST_HEADING;
    }

    /** By a rule under it, or as Markdown has it. */
    boolean isMarkedAsTitle() {
        TextLine next = below();
        return !isSpaced() && text.indexOf(',') < 0 && (matches(MARKDOWN_HEADING) || (next != null && next.isRule()));
    }

    boolean isSentence() {
        return parts > 3
                && text.length() <= LONGEST_SENTENCE
                && !isSpaced()
                && letterCase != LetterCase.LOWER
                && SENTENCE.matcher(text).matches();
    }

    /** A web address or a copyright, and no list divided by commas. */
    boolean isCredit() {
        return matches(CREDIT);
    }

    boolean matches(Pattern pattern) {
        return text.length() <= LONGEST_HEADING && pattern.matcher(text).matches();
    }

    /** For a message. */
    @Override
    public String toString() {
        String shown = text.substring(0, Math.min(text.length(), LONGEST_HEADING));
        return "line " + number + " " + Errors.quote(shown.replace(Characters.CELL_BREAK, ','));
    }
}
