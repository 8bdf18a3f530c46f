package dev.gridflux.internal.formats.words;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Grid;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines of a part of a text that are not blank, measured on demand: there may be millions. */
public final class TextLines {
    private static final String RULE_CHARACTERS = "-=_*~#+.\u2013\u2014\u2500\u2501\u2550";
    private static final int LONGEST_HEADING = 80;

    private final String text;
    private final int from;
    private final int to;
    private final Characters characters;

    /** Up or down. */
    interface Direction {
        @Nullable
        TextLine next(TextLine line);
    }

    TextLines(String text, int from, int to) {
        this.text = text;
        this.from = from;
        this.to = to;
        characters = new Characters(text);
    }

    public String text() {
        return text;
    }

    TextLines below(TextLine line) {
        return new TextLines(text, line.end(), to);
    }

    TextLines above(TextLine line) {
        return new TextLines(text, from, line.lineStart());
    }

    TextLines between(TextLine first, TextLine last) {
        return new TextLines(text, first.lineStart(), last.end());
    }

    Grid toGrid(Limits limits) {
        Grid grid = Grid.parse(text, from, to, "input", limits);
        TextLine holed = rowWithBlankCell();
        if (holed != null) {
            throw Errors.invalid(
                    "input",
                    describe(holed)
                            + " has a gap as wide as a cell, which may be a blank cell; write - in each blank cell");
        }
        return grid;
    }

    /** In a grid whose cells all stand in every second column, a row with a wider gap than other rows have. */
    private @Nullable TextLine rowWithBlankCell() {
        Predicate<TextLine> isHoled = row -> row.end() - row.start() > 2 * row.parts() - 1;
        Predicate<TextLine> isInColumns = row -> row.isSpaced()
                && row.characters() == row.parts()
                && IntStream.iterate(row.start() + 1, at -> at < row.end(), at -> at + 2)
                        .allMatch(at -> text.charAt(at) == ' ');
        boolean uneven = stream().allMatch(isInColumns)
                && stream()
                        .map(row -> row.end() - row.start())
                        .distinct()
                        .skip(1)
                        .findAny()
                        .isPresent();
        return uneven ? stream().filter(isHoled).findFirst().orElse(null) : null;
    }

    @Nullable
    TextLine first() {
        return firstFrom(from);
    }

    @Nullable
    TextLine last() {
        return lastBefore(to);
    }

    @Nullable
    TextLine after(TextLine line) {
        return firstFrom(line.end());
    }

    @Nullable
    TextLine before(TextLine line) {
        return lastBefore(line.lineStart());
    }

    /** The lines from the top, lazily. */
    Stream<TextLine> stream() {
        return Stream.iterate(first(), Objects::nonNull, this::after);
    }

    /** Whether the line is one mark, repeated: an underline, or a row of filler cells. */
    boolean isRule(TextLine line) {
        char mark = text.charAt(line.start());
        return line.characters() >= 3
                && RULE_CHARACTERS.indexOf(mark) >= 0
                && IntStream.range(line.start(), line.end())
                        .allMatch(at -> text.charAt(at) == mark || Characters.isSeparator(text.charAt(at)));
    }

    /** Whether the line introduces what follows, as {@code Words:} does. */
    boolean isHeading(TextLine line) {
        return text.charAt(line.end() - 1) == ':' && !line.isSpaced() && line.characters() <= LONGEST_HEADING;
    }

    boolean matches(TextLine line, Pattern pattern) {
        return line.end() - line.start() <= LONGEST_HEADING
                && pattern.matcher(text).region(line.start(), line.end()).matches();
    }

    boolean holds(TextLine line, char wanted) {
        return IntStream.range(line.start(), line.end()).anyMatch(at -> text.charAt(at) == wanted);
    }

    boolean holdsDigit(TextLine line) {
        return IntStream.range(line.start(), line.end()).anyMatch(at -> Character.isDigit(text.charAt(at)));
    }

    /** The line's number and its start, for a message. */
    String describe(TextLine line) {
        String start = text.substring(line.start(), Math.min(line.end(), line.start() + LONGEST_HEADING + 2));
        return "line " + (breaks(0, line.start()) + 1) + " " + Errors.quote(start.replace(Characters.CELL_BREAK, ','));
    }

    private @Nullable TextLine firstFrom(int index) {
        int start = characters.skipSeparators(index, to);
        return start == to ? null : measure(start);
    }

    private @Nullable TextLine lastBefore(int index) {
        int end = skipSeparatorsBack(index);
        return end == from ? null : measure(characters.skipSeparators(lineStart(end), end));
    }

    private TextLine measure(int start) {
        int end = skipSeparatorsBack(characters.lineEnd(start, to));
        int parts = 0;
        int count = 0;
        TextLine.Case letterCase = TextLine.Case.NONE;
        for (int at = start; at < end; at = characters.skipSeparators(at, end)) {
            parts++;
            for (int partEnd = characters.partEnd(at, end); at < partEnd; at = characters.characterEnd(at, partEnd)) {
                count++;
                letterCase = letterCase.then(text.charAt(at));
            }
        }
        int previous = skipSeparatorsBack(start);
        int next = characters.skipSeparators(end, to);
        return new TextLine(
                lineStart(start),
                start,
                end,
                previous == from ? TextLine.EDGE : breaks(previous, start),
                next == to ? TextLine.EDGE : breaks(end, next),
                parts,
                count,
                letterCase);
    }

    private int lineStart(int index) {
        int at = index;
        while (at > from && !Characters.isLineBreak(text.charAt(at - 1))) {
            at--;
        }
        return at;
    }

    private int skipSeparatorsBack(int index) {
        int at = index;
        while (at > from && Characters.isSeparator(text.charAt(at - 1))) {
            at--;
        }
        return at;
    }

    private int breaks(int start, int end) {
        int breaks = 0;
        for (int at = start; at < end; at++) {
            if (Characters.isLineBreak(text.charAt(at)) && !text.startsWith("\r\n", at)) {
                breaks++;
            }
        }
        return breaks;
    }
}
