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

    static @Nullable SizeLine of(TextLine line) {
        Matcher size = match(line);
        if (size == null) {
            return null;
        }
        TextLine next = line.below();
        Matcher second = next == null ? null : match(next);
        int one = Integer.parseInt(size.group(1));
        if (next != null && second != null && size.group(2) == null && second.group(2) == null) {
            SizeLine both = new SizeLine(line, next, one, Integer.parseInt(second.group(1)));
            TextLine row = next.below();
            if (row != null && both.rowsFor(row.width()) > 0 && match(row) == null) {
                return both;
            }
        }
        if (next != null && second != null && next.isShapedLike(line)) {
            return null;
        }
        return new SizeLine(line, line, one, size.group(2) == null ? one : Integer.parseInt(size.group(2)));
    }

    private static @Nullable Matcher match(TextLine line) {
        Matcher size = line.text.length() > 40 || Character.isLetter(line.text.charAt(line.text.length() - 1))
                ? null
                : SIZE.matcher(line.text);
        return size != null && size.matches() ? size : null;
    }

    boolean covers(TextLine any) {
        return any.equals(line) || any.equals(last);
    }

    /** How many rows it promises a grid of this width; 0 if it promises another width. */
    int rowsFor(int columns) {
        return columns == other ? one : columns == one ? other : 0;
    }

    boolean fits(Block block) {
        return block.rows() == rowsFor(block.columns());
    }
}
