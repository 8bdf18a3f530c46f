package dev.gridflux.internal.formats.words;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line such as {@code 12}, {@code 10 12} or {@code Size: 10x12}, or two lines of one number each. Rows and columns may
 * come in either order.
 */
record SizeLine(TextLine line, TextLine last, int one, int other) {
    private static final Pattern SIZE = Pattern.compile(
            "(?i)(?:(?:grid\\s*)?size\\s*[:=]?\\s*)?\\(?(\\d{1,8})(?:(?:\\s*(?:[x\u00d7*,;\\x1F]|by)\\s*|\\s+)(\\d{1,8}))?\\)?");

    static @Nullable SizeLine of(TextLines lines, TextLine line) {
        Matcher size = match(lines, line);
        if (size == null) {
            return null;
        }
        TextLine next = lines.after(line);
        Matcher second = next == null ? null : match(lines, next);
        int one = Integer.parseInt(size.group(1));
        if (next != null && second != null && size.group(2) == null && second.group(2) == null) {
            SizeLine both = new SizeLine(line, next, one, Integer.parseInt(second.group(1)));
            TextLine row = lines.after(next);
            if (row != null && both.rowsFor(row.width()) > 0 && match(lines, row) == null) {
                return both;
            }
        }
        if (next != null && second != null && next.isShapedLike(line)) {
            return null;
        }
        return new SizeLine(line, line, one, size.group(2) == null ? one : Integer.parseInt(size.group(2)));
    }

    private static @Nullable Matcher match(TextLines lines, TextLine line) {
        char last = lines.text().charAt(line.end() - 1);
        if (line.end() - line.start() > 40 || !(last == ')' || Character.isDigit(last))) {
            return null;
        }
        Matcher size = SIZE.matcher(lines.text()).region(line.start(), line.end());
        return size.matches() ? size : null;
    }

    boolean covers(TextLine other) {
        return other.start() == line.start() || other.start() == last.start();
    }

    /** How many rows it promises a grid of this width; 0 if it promises another width. */
    int rowsFor(int columns) {
        return columns == other ? one : columns == one ? other : 0;
    }
}
