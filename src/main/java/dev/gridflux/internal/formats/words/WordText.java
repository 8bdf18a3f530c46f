package dev.gridflux.internal.formats.words;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.grid.Grid;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text format of {@code solve}: a grid, with four coordinates on the one or two lines below or above it. */
public record WordText(Grid grid, List<Integer> coordinates) {
    private static final int COORDINATES = 4;

    public static WordText read(String text, Limits limits) {
        TextLines lines = new TextLines(text, 0, text.length());
        List<Integer> numbers = new ArrayList<>();
        TextLine last = lines.last();
        TextLine top = last == null ? null : coordinates(text, last, lines::before, numbers);
        if (top != null) {
            return of(text.substring(0, top.lineStart()), numbers, limits);
        }
        TextLine first = lines.first();
        TextLine bottom = first == null ? null : coordinates(text, first, lines::after, numbers);
        if (bottom != null) {
            return of(text.substring(bottom.end()), numbers, limits);
        }
        throw Errors.invalid(
                "input",
                "the grid must be followed by four coordinates on one or two lines, such as 0 4 4 0, but "
                        + (last == null ? "the text is empty" : "the text ends with " + lines.describe(last)));
    }

    public static boolean endsWithCoordinates(String text) {
        TextLines lines = new TextLines(text, 0, text.length());
        TextLine last = lines.last();
        return last != null && coordinates(text, last, lines::before, new ArrayList<>()) != null;
    }

    private static WordText of(String rest, List<Integer> numbers, Limits limits) {
        return new WordText(SavedPuzzle.gridAlone(rest, limits), numbers);
    }

    /** Reads coordinates from an end of the text into {@code numbers}; returns their innermost line, or null. */
    private static @Nullable TextLine coordinates(
            String text, TextLine outer, TextLines.Direction inwards, List<Integer> numbers) {
        numbers.clear();
        numbers.addAll(numbers(text, outer));
        if (numbers.size() != COORDINATES / 2) {
            return numbers.size() == COORDINATES ? outer : null;
        }
        TextLine inner = inwards.next(outer);
        if (inner == null) {
            return null;
        }
        numbers.addAll(inner.start() < outer.start() ? 0 : numbers.size(), numbers(text, inner));
        return numbers.size() == COORDINATES ? inner : null;
    }

    /** The numbers on a line of numbers and punctuation; none if it has a letter, or too many. */
    private static List<Integer> numbers(String text, TextLine line) {
        List<Integer> numbers = new ArrayList<>();
        for (int at = line.start(); at < line.end(); ) {
            int start = at;
            while (at < line.end() && isDigit(text.charAt(at))) {
                at++;
            }
            if (at == start) {
                if (Character.isLetterOrDigit(text.codePointAt(at++))) {
                    return List.of();
                }
            } else if (numbers.size() == COORDINATES) {
                return List.of();
            } else {
                try {
                    int number = Integer.parseInt(text, start, at, 10);
                    numbers.add(isNegative(text, line, start) ? -number : number);
                } catch (NumberFormatException overflow) {
                    return List.of();
                }
            }
        }
        return numbers;
    }

    /** A dash is a sign in {@code (-1, 4)}, and punctuation in {@code 0,4-4,0}. */
    private static boolean isNegative(String text, TextLine line, int digits) {
        if (digits == line.start() || "-\u2212".indexOf(text.charAt(digits - 1)) < 0) {
            return false;
        }
        char before = digits - 1 == line.start() ? ' ' : text.charAt(digits - 2);
        return !isDigit(before) && ")]-".indexOf(before) < 0;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
