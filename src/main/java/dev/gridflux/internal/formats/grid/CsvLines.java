package dev.gridflux.internal.formats.grid;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.gridflux.internal.formats.NumberScanner;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Recognizes the lines that are CSV, among others in which a quote is just a character, and has them unquoted. */
final class CsvLines {
    private static final Pattern LINE_BREAK = Pattern.compile("\\R");

    private final String text;
    private final StringBuilder plain;
    private final CellKind kind;
    private final Map<String, Pattern> wellFormed = new HashMap<>();

    CsvLines(String text, StringBuilder plain, CellKind kind) {
        this.text = text;
        this.plain = plain;
        this.kind = kind;
    }

    /** Appends a line's fields if some are quoted. An apostrophe is a quote only where it starts the line. */
    boolean appendIfQuoted(int from, int to) {
        int quote = firstQuote(from, to);
        boolean quoted = quote < to && (text.charAt(quote) == '"' || quote == skipSpace(from, to));
        // No letter is blank, so a quote before a separator is a cell.
        boolean isCell = kind == CellKind.LETTERS && quote + 1 < to && Characters.isSeparator(text.charAt(quote + 1));
        return quoted && !isCell && append(from, to);
    }

    /** Appends the fields of {@code [from, to)}, unless it is no well-formed record. */
    boolean append(int from, int to) {
        int start = skipSpace(from, to);
        int quote = firstQuote(start, to);
        char mark = quote < to ? text.charAt(quote) : '"';
        char delimiter = delimiter(start, to, mark);
        if (!wellFormed
                .computeIfAbsent("" + mark + delimiter, CsvLines::record)
                .matcher(text)
                .region(start, to)
                .matches()) {
            return false;
        }
        // A printed row may wrap.
        String line = LINE_BREAK.matcher(text.substring(start, to)).replaceAll(" ");
        CsvReader.builder()
                .quoteCharacter(mark)
                .fieldSeparator(delimiter)
                .trimWhitespacesAroundQuotes(true)
                .build(new CsvHandler(delimiter), line)
                .forEach(read -> {});
        return true;
    }

    /** {@code marks} are the quote and the delimiter. */
    private static Pattern record(String marks) {
        String field = "(?:[\\s&&[^D]]*+(?:Q[^Q]*+Q)++[\\s&&[^D]]*+|[^QD]*+)";
        return Pattern.compile(
                (field + "(?:D" + field + ")*+").replace('Q', marks.charAt(0)).replace('D', marks.charAt(1)));
    }

    private int firstQuote(int from, int to) {
        int at = from;
        while (at < to
                && text.charAt(at) != '"'
                && (text.charAt(at) != '\'' || (at > from && !Characters.isSeparator(text.charAt(at - 1))))) {
            at++;
        }
        return at;
    }

    /** The first comma, semicolon or tab outside quotes, or else a space. */
    private char delimiter(int from, int to, char quote) {
        boolean inside = false;
        for (int at = from; at < to; at++) {
            char c = text.charAt(at);
            inside ^= c == quote;
            if (!inside && (c == ',' || c == ';' || c == '\t')) {
                return c;
            }
        }
        return ' ';
    }

    /** Leaves tabs, which may follow empty cells. */
    private int skipSpace(int from, int to) {
        int at = from;
        while (at < to && text.charAt(at) != '\t' && NumberScanner.isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** Appends each field as the library reads it. */
    private final class CsvHandler extends AbstractBaseCsvCallbackHandler<Boolean> {
        private final char delimiter;
        private int lastCellEnd = plain.length();

        CsvHandler(char delimiter) {
            this.delimiter = delimiter;
        }

        @Override
        protected void handleField(int index, char[] chars, int offset, int length, boolean quoted) {
            String cell = new String(chars, offset, length);
            if (length > 0 || quoted || delimiter != ' ') {
                plain.append(index > 0 ? String.valueOf(Characters.CELL_BREAK) : "");
                plain.append(
                        quoted && cell.equals(" ") && kind != CellKind.LETTERS ? String.valueOf(CellKind.BLANK) : cell);
                lastCellEnd = (quoted ? cell.isEmpty() : cell.isBlank()) ? lastCellEnd : plain.length();
            }
        }

        @Override
        protected Boolean buildRecord() {
            // Spreadsheets pad short lines with empty fields.
            plain.setLength(lastCellEnd);
            return true;
        }
    }
}
