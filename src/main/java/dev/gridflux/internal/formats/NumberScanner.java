package dev.gridflux.internal.formats;

import java.util.function.Function;
import java.util.function.Supplier;

/** Reads text whose parts are separated by any white space. A BOM, and DOS's end-of-file mark, count as white space. */
public final class NumberScanner {
    private final String text;
    private final Function<String, RuntimeException> fault;
    private int at;

    /** {@code fault} makes the exception for a message about unreadable text. */
    public NumberScanner(String text, Function<String, RuntimeException> fault) {
        this.text = text;
        this.fault = fault;
    }

    public static boolean isSpace(char c) {
        if (c < 0x80) {
            return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x1A;
        }
        return Character.isSpaceChar(c) || c == 0x85 || c == 0xFEFF;
    }

    public boolean hasNext() {
        while (at < text.length() && isSpace(text.charAt(at))) {
            at++;
        }
        return at < text.length();
    }

    /** The next part. {@code what} names it for the message if there is none, as in "the number of pawns". */
    public String next(String what) {
        return next(() -> what);
    }

    public String next(Supplier<String> what) {
        if (!hasNext()) {
            throw fault.apply("the text ends where " + what.get() + " should be");
        }
        int start = at;
        while (at < text.length() && !isSpace(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at);
    }

    /** The next part as an int in ASCII digits, perhaps signed. */
    public int nextInt(String what) {
        return nextInt(() -> what);
    }

    public int nextInt(Supplier<String> what) {
        String token = next(what);
        int firstDigit = token.charAt(0) == '-' || token.charAt(0) == '+' ? 1 : 0;
        boolean digits = token.length() > firstDigit;
        for (int i = firstDigit; digits && i < token.length(); i++) {
            digits = token.charAt(i) >= '0' && token.charAt(i) <= '9';
        }
        if (!digits) {
            throw fault.apply(what.get() + " must be a whole number, not " + Errors.quote(token));
        }
        try {
            return Integer.parseInt(token);
        } catch (NumberFormatException overflow) {
            throw fault.apply(what.get() + " is out of range: " + Errors.quote(token));
        }
    }

    public void expectEnd() {
        if (hasNext()) {
            throw fault.apply("text is left over: " + Errors.quote(next("")));
        }
    }
}
